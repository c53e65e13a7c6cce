package state

import (
	"cmp"
	"regexp"
	"strings"
)

// A Decision is one entry of decisions.md. What was not given is empty.
type Decision struct {
	// Line is that of its heading.
	Line                                              int
	Date, Title                                       string
	TaskID, Head, Why, Rejected, Evidence, Supersedes string
	// SupersededBy is the title of the last later entry that replaces this one.
	SupersededBy string
	// Lacks names the required lines that it does not have, such as "Why:".
	Lacks []string
}

const notGiven = "-"

var decisionHeading = regexp.MustCompile(`^(\d{4}-\d\d-\d\d\S*) — (.*)$`)

// Lines is the entry as it is stored.
func (d Decision) Lines() []string {
	return []string{
		"## " + d.Date + " — " + d.Title,
		"Task: " + d.TaskID,
		"Head: " + d.Head,
		"Why: " + d.Why,
		"Rejected: " + cmp.Or(d.Rejected, notGiven),
		"Evidence: " + cmp.Or(d.Evidence, notGiven),
		"Supersedes: " + cmp.Or(d.Supersedes, notGiven),
	}
}

// ParseDecisions reads decisions.md, in the order of the file.
func ParseDecisions(data []byte) []Decision {
	type entry struct {
		line    int
		heading string
		values  map[string]string
	}
	var entries []entry
	for line := range uncommented(data) {
		if heading, starts := strings.CutPrefix(string(line.Text), "## "); starts {
			entries = append(entries, entry{line.Number, strings.TrimSpace(heading), map[string]string{}})
		} else if key, value, found := strings.Cut(string(line.Text), ":"); found && len(entries) > 0 {
			values := entries[len(entries)-1].values
			values[key] = cmp.Or(values[key], strings.TrimSpace(value))
		}
	}
	decisions := make([]Decision, len(entries))
	for i, entry := range entries {
		decisions[i] = decisionOf(entry.line, entry.heading, entry.values)
	}
	linkSuperseded(decisions)
	return decisions
}

func decisionOf(line int, heading string, values map[string]string) Decision {
	optional := func(key string) string {
		if values[key] == notGiven {
			return ""
		}
		return values[key]
	}
	decision := Decision{
		Line: line, Title: heading, TaskID: values["Task"], Head: values["Head"], Why: values["Why"],
		Rejected: optional("Rejected"), Evidence: optional("Evidence"), Supersedes: optional("Supersedes"),
	}
	if parts := decisionHeading.FindStringSubmatch(heading); parts != nil {
		decision.Date, decision.Title = parts[1], strings.TrimSpace(parts[2])
	}
	for _, key := range []string{"Task", "Head", "Why"} {
		if _, has := values[key]; !has {
			decision.Lacks = append(decision.Lacks, key+":")
		}
	}
	return decision
}

// linkSuperseded takes a value that equals no earlier title for a part of one, which is what other tools store.
func linkSuperseded(decisions []Decision) {
	titled := map[string][]int{}
	for i, later := range decisions {
		replaced := titled[later.Supersedes]
		if later.Supersedes == "" {
			replaced = nil
		} else if len(replaced) == 0 {
			replaced = DecisionsHolding(decisions[:i], later.Supersedes)
		}
		for _, earlier := range replaced {
			decisions[earlier].SupersededBy = later.Title
		}
		titled[later.Title] = append(titled[later.Title], i)
	}
}

// DecisionsHolding returns the indexes of the decisions with a text in their titles.
func DecisionsHolding(decisions []Decision, text string) []int {
	var found []int
	for i := range decisions {
		if strings.Contains(decisions[i].Title, text) {
			found = append(found, i)
		}
	}
	return found
}
