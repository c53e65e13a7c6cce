package tui

import (
	"bytes"
	"os"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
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

// creationOf finds the artifact with the title that was given, since a write may make other files beside it.
// Failing that, it takes the first new file.
func creationOf(state *workspace.State, plan workspace.Plan, title string) *creation {
	title = strings.Join(strings.Fields(title), " ")
	var made *creation
	for _, edit := range plan.Change.Edits {
		isNew := !edit.Before.Exists
		if isNew && made == nil {
			made = &creation{file: edit.Path}
		}
		for _, artifact := range state.ArtifactsAt(edit.Path) {
			isTitled := title != "" && strings.HasSuffix(artifact.Title, title) // a number may lead it
			found := &creation{file: edit.Path, line: artifact.Line, ref: &artifact.Ref}
			if isNew {
				found.line = headingLine(edit.After.Data)
			}
			switch {
			case isTitled && (isNew || artifact.Anchor != ""):
				return found
			case isNew && made.ref == nil && !artifact.Incidental:
				made = found
			}
		}
	}
	return made
}

// headingLine is the line of the H1, past the frontmatter, or 1.
func headingLine(text []byte) int {
	return bytes.Count(text[:bytes.Index(text, []byte("\n# "))+1], []byte("\n")) + 1
}

// visit selects what was made, and opens it if the person has chosen an editor.
func (d *dashboard) visit(made *creation) tea.Cmd {
	if made == nil {
		return nil
	}
	l := d.panes[d.active]
	l.movedTo = made.ref
	l.selectMoved()
	if strings.TrimSpace(os.Getenv("VISUAL")+os.Getenv("EDITOR")) == "" {
		return nil
	}
	return openEditor(made.file, made.line)
}
