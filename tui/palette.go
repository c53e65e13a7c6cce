package tui

import (
	"cmp"
	"slices"
	"sync"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
	"brainwatch/views"
	"brainwatch/views/screen"
)

// An entry is one thing that a menu offers to do.
type entry struct {
	name, help string
	// key does the same without the menu, and place says what the entry acts on.
	key, place string
	inputs     []checks.Input
	run        event
}

// A lister finds a menu's entries for the selected artifact, which may be nil. It runs off the loop.
type lister func(state *workspace.State, artifact *checks.Artifact) []entry

// palette lists all that can be done here: to the artifact, to the roots, to the workspace, and with a key.
func (d *dashboard) palette() tea.Cmd {
	keys, commands, bound := d.keys, d.commands(), d.keyEntries()
	return d.menu("Actions", "Do:", func(state *workspace.State, artifact *checks.Artifact) []entry {
		return slices.Concat(
			actionEntries(state, artifact, keys), commandEntries(commands, state, artifact), initEntries(state), bound)
	})
}

// keyEntries are the bindings that can be used now. One whose key went to another action is still there.
func (d *dashboard) keyEntries() []entry {
	var entries []entry
	shown := d.shownWrite()
	isDirect := shown != nil && len(d.current().marks) == 0 && d.selectedOrZero().act == nil
	for _, b := range d.bindings {
		if b.action != keymap.Palette && b.whyNot(d) == "" {
			run := func(d *dashboard) tea.Cmd { return d.do(b.action) }
			if b.action == keymap.Apply && isDirect { // the menu hides the diff, so that is shown again
				run = func(d *dashboard) tea.Cmd { return d.confirm(shown.job, "Apply this?") }
			}
			entries = append(entries, entry{name: b.name(), help: b.help, key: d.keys.Key(b.action), run: run})
		}
	}
	return entries
}

// menu opens a list that follows what is typed. Enter closes it and runs the selected entry.
func (d *dashboard) menu(title, label string, find lister) tea.Cmd {
	state, selected := d.state, d.selectedOrZero()
	entries := sync.OnceValue(func() []entry { return find(state, artifactBehind(state, selected)) })
	matches := func(query string) []entry { return matchingEntries(entries(), query) }
	overlay := &list{title: title, searches: true, build: func(r request) content {
		items := views.Each(matches(r.query), func(e entry) item { return e.item(r.query) })
		return content{items: items, empty: "Nothing of that name can be done here."}
	}}
	d.open(overlay)
	return d.ask(prompt{
		label: label,
		typed: func(text string) {
			if text != overlay.query {
				overlay.query, overlay.cursor = text, 0
			}
		},
		entered: func(d *dashboard, query string) tea.Cmd {
			at := overlay.cursor
			return d.await(func() (event, string) { // the list may not be that of the text yet
				if found := matches(query); at < len(found) {
					return found[at].chosen, ""
				}
				return nil, "Nothing of that name can be done here."
			})
		},
		cancelled: func(d *dashboard) { d.back() },
	}, "")
}

func artifactBehind(state *workspace.State, row item) *checks.Artifact {
	if row.artifact == nil && row.finding != nil {
		if artifact, found := state.ArtifactOf(*row.finding); found {
			return &artifact
		}
	}
	return row.artifact
}

// matchingEntries goes by the names, and by the help where no name fits.
func matchingEntries(entries []entry, query string) []entry {
	best := ranked(views.Each(entries, func(e entry) string { return e.name }), query)
	if len(best) == 0 {
		best = ranked(views.Each(entries, func(e entry) string { return e.name + " " + e.place + " " + e.help }), query)
	}
	found := views.Each(best, func(i int) entry { return entries[i] })
	isExact := func(e entry) bool { return e.name == query }
	exact := slices.DeleteFunc(slices.Clone(found), func(e entry) bool { return !isExact(e) })
	return append(exact, slices.DeleteFunc(found, isExact)...)
}

func (e entry) chosen(d *dashboard) tea.Cmd {
	d.back()
	return e.run(d)
}

func (e entry) item(query string) item {
	row := item{key: query + "\x00" + e.name + " " + e.place, Row: screen.Row{Title: e.name}}
	if e.place != "" {
		row.Tags = append(row.Tags, checks.Tag{Text: e.place, Tone: checks.Quiet})
	}
	row.Sign = checks.Tag{Text: screen.Fit(e.key, max(1, len(e.key))), Tone: checks.Active}
	if len(e.key) > 1 {
		row.Sign.Text = " "
		row.Tags = append(row.Tags, checks.Tag{Text: e.key, Tone: checks.Active})
	}
	row.detail = func(p *page) {
		p.title = e.name
		if e.help != "" {
			p.say(checks.Plain, "%s", e.help)
			p.gap()
		}
		if e.key != "" {
			p.labelled(checks.Active, "key", e.key)
		}
		for _, input := range e.inputs {
			label := "may take"
			if input.Required {
				label = "needs"
			}
			asked := cmp.Or(input.Prompt, input.Name)
			if input.Default != "" {
				asked += " [" + input.Default + "]"
			}
			p.labelled(checks.Quiet, label, asked)
		}
	}
	return row
}
