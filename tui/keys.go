package tui

import (
	"cmp"
	"slices"
	"strings"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/keymap"
)

func (d *dashboard) press(key tea.KeyMsg) tea.Cmd {
	switch {
	case key.Type == tea.KeyCtrlC:
		return tea.Quit
	case d.awaiting:
		d.typeAhead = append(d.typeAhead, key)
		return nil
	case d.form != nil:
		return d.form.press(d, key)
	case d.prompt != nil:
		return d.prompt.press(d, key)
	case key.Paste:
		return nil
	case key.Type == tea.KeyRunes && len(key.Runes) > 1:
		return d.pressSeveral(key.Runes)
	}
	return d.do(d.keys.Lookup(key.String()))
}

// pressSeveral takes characters that arrived together. That may be a paste, so only a held movement key
// or what starts a filter or the palette counts.
func (d *dashboard) pressSeveral(runes []rune) tea.Cmd {
	first := d.keys.Lookup(string(runes[0]))
	isHeld := strings.Trim(string(runes), string(runes[0])) == ""
	switch {
	case first == keymap.Filter || first == keymap.Palette:
		d.do(first)
		if d.prompt != nil {
			return d.prompt.press(d, tea.KeyMsg{Type: tea.KeyRunes, Runes: runes[1:]})
		}
	case isHeld && (first == keymap.Down || first == keymap.Up):
		for range runes {
			d.do(first)
		}
	}
	return nil
}

// do runs the binding of an action, or says why it cannot.
func (d *dashboard) do(action keymap.Action) tea.Cmd {
	at := slices.IndexFunc(d.bindings, func(b binding) bool { return b.action == action })
	if at < 0 || d.state == nil && !d.bindings[at].whileLoading {
		return nil
	}
	pressed := d.bindings[at]
	d.panes[d.active].movedTo = nil
	d.refusal = ""
	if !pressed.keepsStatus {
		d.status = checks.Tag{}
	}
	if pressed.guarded && d.isCoolingDown() {
		return d.refuse("The screen has just changed, so nothing was done. Look again, then press the key.")
	}
	if reason := pressed.whyNot(d); reason != "" {
		return d.refuse(reason)
	}
	return pressed.run(d)
}

// refuse says why a key did nothing. The reason stays up until the next key, since it holds for this row only.
func (d *dashboard) refuse(reason string) tea.Cmd {
	d.refusal = reason
	return nil
}

// await finishes a key's work off the loop. That gives the next step, or a reason to refuse, which leaves any
// prompt open. Keys pressed meanwhile are meant for the next step, so they wait for it, and are dropped without it.
func (d *dashboard) await(work func() (next event, refusal string)) tea.Cmd {
	d.awaiting = true
	return func() tea.Msg {
		next, refusal := work()
		return event(func(d *dashboard) tea.Cmd {
			keys := d.typeAhead
			d.typeAhead = nil
			d.awaiting = false
			if refusal != "" {
				return d.refuse(refusal)
			}
			d.prompt = nil
			commands := []tea.Cmd{next(d)}
			for _, key := range keys {
				commands = append(commands, d.press(key))
			}
			return tea.Batch(commands...)
		})
	}
}

// The conditions that several keys share. Each gives the reason that a key cannot be used, or "".

func needsRow(d *dashboard) string {
	if d.current().selected() == nil {
		return "No row is selected."
	}
	return ""
}

func needsList(d *dashboard) string {
	if d.current().isPage {
		return "This page has no list."
	}
	return ""
}

func needsFile(d *dashboard) string {
	if d.selectedOrZero().file == "" {
		return cmp.Or(needsRow(d), "This row has no file.")
	}
	return ""
}

// needsArtifact lets a finding pass, since withArtifact must look up whether it is about one.
func needsArtifact(d *dashboard) string {
	if selected := d.selectedOrZero(); selected.artifact == nil && selected.finding == nil {
		return d.noArtifact()
	}
	return ""
}

func (d *dashboard) noArtifact() string {
	return "This row is no artifact. " + d.keys.Key(keymap.GoTo) + " goes to one."
}

func (d *dashboard) selectedOrZero() item {
	if selected := d.current().selected(); selected != nil {
		return *selected
	}
	return item{}
}

// withArtifact hands over the artifact of the selected row. For a finding, that is looked up off the loop.
func (d *dashboard) withArtifact(use func(*dashboard, checks.Artifact) tea.Cmd) tea.Cmd {
	selected, state := d.current().selected(), d.state
	if selected.artifact != nil {
		return use(d, *selected.artifact)
	}
	refusal := d.noArtifact()
	return d.await(func() (event, string) {
		artifact, found := state.ArtifactOf(*selected.finding)
		if !found {
			return nil, refusal
		}
		return func(d *dashboard) tea.Cmd { return use(d, artifact) }, ""
	})
}
