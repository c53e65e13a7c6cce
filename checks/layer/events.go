package layer

import (
	"cmp"
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/git"
	"brainwatch/model/layer/state"
	"brainwatch/model/markdown"
	"brainwatch/model/version"
)

// LedgerPath is where the layer keeps its events, from the root.
func LedgerPath(view checks.View) string {
	return path.Join(layoutOf(view).Local, "state", "ledger.jsonl")
}

// LedgerArchives lists the files that rotation has made, oldest first.
func LedgerArchives(view checks.View) []string {
	dir := path.Dir(LedgerPath(view))
	entries, _ := view.ReadDir(dir) // without the directory there are none
	var archives []string
	for _, entry := range entries {
		if strings.HasPrefix(entry.Name, "ledger.") && strings.HasSuffix(entry.Name, ".jsonl.archived") {
			archives = append(archives, path.Join(dir, entry.Name))
		}
	}
	return archives
}

// Events returns the well-formed events of the ledger, oldest first. Callers share the slice.
func Events(view checks.View) []state.Event {
	return checks.Memo(view, "ledger events", func(view checks.View) []state.Event {
		data, _ := view.Read(LedgerPath(view)) // L-01 reports one that cannot be read
		events, _ := state.ParseEvents(data)
		return events
	})
}

// AppendEvent adds an event to the ledger, which it creates if there is none.
func AppendEvent(draft *checks.Draft, payload state.Payload) error {
	view, line := draft.View(), eventLine(draft, payload)
	if !view.Exists(LedgerPath(view)) {
		return draft.Create(LedgerPath(view), []byte(line+"\n"))
	}
	// The ledger always ends in a newline, since other tools append without looking.
	return draft.Edit(LedgerPath(view), func(data []byte) ([]byte, error) {
		ending := markdown.LineEnding(data)
		if len(data) > 0 && data[len(data)-1] != '\n' {
			data = append(data, ending...)
		}
		return append(data, line+ending...), nil
	})
}

// appendEventIfKept is AppendEvent for the writes that start no ledger.
func appendEventIfKept(draft *checks.Draft, payload state.Payload) error {
	if view := draft.View(); !view.Exists(LedgerPath(view)) {
		return nil
	}
	return AppendEvent(draft, payload)
}

func eventLine(draft *checks.Draft, payload state.Payload) string {
	var head, branch string
	if repo, ok := git.Find(draft.View().Dir()); ok {
		name, _ := git.Run(repo.Top, "symbolic-ref", "--quiet", "HEAD") // it fails when detached
		head, branch = repo.Head(), strings.TrimPrefix(strings.TrimSpace(string(name)), "refs/heads/")
	}
	return state.Envelope{
		At: draft.Now(), Head: cmp.Or(head, "NONE"), Branch: cmp.Or(branch, "DETACHED"),
		By: "brainwatch/" + cmp.Or(version.String(), "(devel)"),
	}.Line(payload)
}
