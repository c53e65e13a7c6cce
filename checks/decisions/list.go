package decisions

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/decisions"
)

// A Listing is the answer of `decisions list`. Its paths are from the workspace.
type Listing struct {
	Logs []ListedLog `json:"logs"`
}

// A ListedLog is one directory of records.
type ListedLog struct {
	Path    string            `json:"path"`
	Dialect decisions.Dialect `json:"dialect"`
	Records []ListedRecord    `json:"records"`
}

// A ListedRecord has its supersessions whichever record states them.
type ListedRecord struct {
	ID           string            `json:"id"`
	Path         string            `json:"path"`
	Number       *int              `json:"number"`
	Title        string            `json:"title"`
	Status       *string           `json:"status"`
	State        *string           `json:"state"`
	Date         *string           `json:"date"`
	Dialect      decisions.Dialect `json:"dialect"`
	Supersedes   []string          `json:"supersedes"`
	SupersededBy []string          `json:"superseded_by"`
}

// List returns the records of some logs: all of them, or those in one state.
func List(logs []checks.View, state string) (Listing, error) {
	wanted := decisions.State(strings.ToLower(state))
	if state != "" && !slices.Contains(decisions.States(), wanted) {
		return Listing{}, fmt.Errorf("the state is %s, not %q", checks.OneOf(decisions.States()), state)
	}
	listing, lineage := Listing{Logs: []ListedLog{}}, lineageOf(logs...)
	for _, view := range logs {
		records := checks.All[*decisions.Record](view)
		log := ListedLog{Path: fromWorkspace(view, "."), Dialect: decisions.CommonDialect(records)}
		log.Records = []ListedRecord{}
		for _, record := range records {
			if state == "" || record.State() == wanted {
				log.Records = append(log.Records, listed(view, record, lineage))
			}
		}
		listing.Logs = append(listing.Logs, log)
	}
	slices.SortFunc(listing.Logs, func(a, b ListedLog) int { return cmp.Compare(a.Path, b.Path) })
	return listing, nil
}

func listed(view checks.View, record *decisions.Record, lineage lineage) ListedRecord {
	abs := view.Abs(record.Path)
	row := ListedRecord{
		ID: record.ID, Path: fromWorkspace(view, record.Path), Title: record.Title.Text, Dialect: record.Dialect(),
		Status: orNull(record.Status().Text), State: orNull(string(record.State())), Date: orNull(record.Date().Text),
		Supersedes: distinct(lineage.older[abs]), SupersededBy: distinct(lineage.newer[abs]),
	}
	if record.Numbered {
		row.Number = new(record.Number)
	}
	return row
}

// A lineage holds, by a record's absolute path, the ids of those that it supersedes and that supersede it.
type lineage struct{ older, newer map[string][]string }

func lineageOf(logs ...checks.View) lineage {
	all := lineage{older: map[string][]string{}, newer: map[string][]string{}}
	for _, view := range logs {
		for _, record := range checks.All[*decisions.Record](view) {
			for _, t := range tiesOf(view, record) {
				if newer, older := t.ends(); t.isSupersession() && t.to != nil && !t.leadsTo(record) {
					newPath, oldPath := view.Abs(newer.Path), view.Abs(older.Path)
					all.older[newPath] = append(all.older[newPath], older.ID)
					all.newer[oldPath] = append(all.newer[oldPath], newer.ID)
				}
			}
		}
	}
	return all
}

// distinct sorts ids, and is never nil.
func distinct(ids []string) []string {
	return append([]string{}, slices.Compact(slices.Sorted(slices.Values(ids)))...)
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// StateNames lists the states that List takes.
func StateNames() []string {
	var names []string
	for _, state := range decisions.States() {
		names = append(names, string(state))
	}
	return names
}
