package tui

import (
	"bytes"
	"os"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
)

// create lists what can be made: first what fits the selected row. Where nothing can, it offers to start a source.
func (d *dashboard) create() tea.Cmd {
	keys, commands := d.keys, d.commands()
	title, label := "Create", "Create:"
	if len(d.state.Results) == 0 {
		title, label = "There is no source here yet", "Start:"
	}
	return d.menu(title, label, func(state *workspace.State, artifact *checks.Artifact) []entry {
		entries := named(checks.NewKind, actionEntries(state, artifact, keys))
		for i := range entries {
			entries[i].key = ""
		}
		if len(entries) > 0 {
			return entries
		}
		return append(initEntries(state), named(checks.InitKind, commandEntries(commands, state, artifact))...)
	})
}

func named(kind string, entries []entry) []entry {
	return slices.DeleteFunc(entries, func(e entry) bool { return !strings.HasPrefix(e.name, kind+" ") })
}

// A creation is where a new artifact lies.
type creation struct {
	file string
	line int
	// ref is nil for a file that is no artifact.
	ref *checks.Ref
}

// creationOf takes the first new file, as `new` prints it. A record is added to a file that exists.
func creationOf(state *workspace.State, plan workspace.Plan) *creation {
	edits := plan.Change.Edits
	if len(edits) == 0 {
		return nil
	}
	edit := edits[max(0, slices.IndexFunc(edits, func(edit model.Edit) bool { return !edit.Before.Exists }))]
	before, after := edit.Before.Data, edit.After.Data
	same := 0
	for same < min(len(before), len(after)) && before[same] == after[same] {
		same++
	}
	if !edit.Before.Exists {
		same = bytes.Index(after, []byte("\n# ")) + 1 // past the frontmatter
	}
	made := &creation{file: edit.Path, line: bytes.Count(after[:same], []byte("\n")) + 1}
	for _, artifact := range state.ArtifactsAt(edit.Path) {
		if made.ref == nil || edit.Before.Exists && artifact.Line <= made.line+1 && !artifact.Incidental {
			made.ref = &artifact.Ref
		}
	}
	return made
}

// visit selects what was made, and opens it if the person has chosen an editor.
func (d *dashboard) visit(made *creation) tea.Cmd {
	if made == nil {
		return nil
	}
	l := d.panes[d.active]
	l.movedTo = made.ref
	l.selectMoved()
	getenv := d.options.Workspace.Getenv
	if getenv == nil {
		getenv = os.Getenv
	}
	if strings.TrimSpace(getenv("VISUAL")+getenv("EDITOR")) == "" {
		return nil
	}
	return openEditor(made.file, made.line)
}
