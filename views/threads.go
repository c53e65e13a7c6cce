package views

import (
	"cmp"
	"strconv"
	"strings"

	"gopkg.in/yaml.v3"

	"brainwatch/checks"
	"brainwatch/checks/brain"
	"brainwatch/checks/workspace"
	"brainwatch/model/dates"
)

// A Thread is a thread in JSON and YAML.
type Thread struct {
	Slug         string   `json:"slug" yaml:"slug"`
	ID           string   `json:"id" yaml:"id"`
	Title        string   `json:"title" yaml:"title"`
	Status       string   `json:"status" yaml:"status"`
	Maturity     *string  `json:"maturity" yaml:"maturity"`
	Owner        string   `json:"owner" yaml:"owner"`
	AssignedTo   []string `json:"assigned_to" yaml:"assigned_to"`
	LastActivity *string  `json:"last_activity" yaml:"last_activity"`
	Path         string   `json:"path" yaml:"path"`
	Findings     int      `json:"findings" yaml:"findings"`
}

// Threads is the answer of threads.
type Threads struct {
	Threads []Thread `json:"threads" yaml:"threads"`
}

// NewThreads adds to each thread the number of errors and warnings in its directory.
func NewThreads(state *workspace.State, threads []brain.Thread) Threads {
	tally := state.Tally()
	return Threads{Each(threads, func(thread brain.Thread) Thread {
		shown := Thread{
			Slug:       thread.Slug,
			ID:         thread.ID,
			Title:      thread.Title,
			Status:     thread.Status,
			Maturity:   OrNull(thread.Maturity),
			Owner:      thread.Author,
			AssignedTo: append([]string{}, thread.AssignedTo...),
			Path:       state.Show(thread.Abs()),
		}
		if !thread.LastActivity.IsZero() {
			shown.LastActivity = new(dates.Format(thread.LastActivity))
		}
		counts := tally.Of(thread.Artifact)
		shown.Findings = counts[checks.Error] + counts[checks.Warning]
		return shown
	})}
}

// Table lists the threads for a person.
func (t Threads) Table() string {
	if len(t.Threads) == 0 {
		return "No thread fits.\n"
	}
	header := []string{"SLUG", "STATUS", "MATURITY", "LAST ACTIVITY", "OWNER", "FINDINGS", "TITLE"}
	return Table(header, Each(t.Threads, func(t Thread) []string {
		maturity := cmp.Or(orEmpty(t.Maturity), "—")
		return []string{t.Slug, t.Status, maturity, orEmpty(t.LastActivity), t.Owner, strconv.Itoa(t.Findings), t.Title}
	}))
}

// CSV lists the threads for a spreadsheet.
func (t Threads) CSV() string {
	header := strings.Fields("slug id title status maturity owner assigned_to last_activity path findings")
	return CSV(header, Each(t.Threads, func(t Thread) []string {
		return []string{
			t.Slug, t.ID, t.Title, t.Status, orEmpty(t.Maturity), t.Owner, strings.Join(t.AssignedTo, "; "),
			orEmpty(t.LastActivity), t.Path, strconv.Itoa(t.Findings),
		}
	}))
}

// YAML lists the threads with the members of the JSON.
func (t Threads) YAML() string {
	data, _ := yaml.Marshal(t) // texts and numbers always encode
	return CleanLines(string(data))
}

// Paths lists each thread's file on a line.
func (t Threads) Paths() string {
	return strings.Join(Each(t.Threads, func(t Thread) string { return Clean(t.Path) + "\n" }), "")
}
