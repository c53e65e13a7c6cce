package tui

import (
	"fmt"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
	"brainwatch/views/screen"
)

const (
	// backgroundDelay keeps the panes that are out of sight off the path from a save to its repaint.
	backgroundDelay = 200 * time.Millisecond
	progressEvery   = 100 * time.Millisecond
)

// A dashboard routes messages. The lists hold the state of each pane and overlay.
type dashboard struct {
	options  Options
	keys     keymap.Map
	bindings []binding
	theme    *screen.Theme
	// clock and after are time itself, which tests replace.
	clock func() time.Time
	after func(wait time.Duration, msg tea.Msg) tea.Cmd

	width, height int
	workspace     *workspace.Workspace
	state         *workspace.State
	headline      headline
	failure       error

	panes    []*list
	active   int
	overlays []*list
	graph    graph
	prompt   *prompt
	form     *filling
	detail   detail
	status   checks.Tag
	// refusal says why the last key did nothing.
	refusal string
	// awaiting is set while a key's work goes on off the loop. Later keys wait in typeAhead.
	awaiting  bool
	typeAhead []tea.KeyMsg
	writes    writes
}

// An event is a message that knows what to do with the dashboard.
type event func(d *dashboard) tea.Cmd

func newDashboard(options Options) *dashboard {
	d := &dashboard{
		options:  options,
		keys:     options.Settings.Keys,
		bindings: allBindings(),
		theme:    screen.NewTheme(options.Settings.Palette, options.Settings.Profile),
		status:   checks.Tag{Text: options.Greeting, Tone: checks.Quiet},
		clock:    time.Now,
		after: func(wait time.Duration, msg tea.Msg) tea.Cmd {
			return tea.Tick(wait, func(time.Time) tea.Msg { return msg })
		},
	}
	d.panes = []*list{
		violationsPane(),
		boardPane(checks.ThreadsPane),
		d.graph.pane(),
		proposalsPane(),
		rebuildPane(),
		boardPane(checks.PlanPane),
		boardPane(checks.ReviewPane),
		tasksPane(),
		changesPane(options.Since),
	}
	if options.Since != "" {
		d.active = changesIndex
	}
	return d
}

func (d *dashboard) Init() tea.Cmd {
	options := d.options
	return tea.Batch(d.showProgress(), func() tea.Msg {
		opened, err := workspace.Watch(options.Workspace, options.Poll)
		if err == nil && options.Since != "" {
			err = opened.KnowsRevision(options.Since)
		}
		return event(func(d *dashboard) tea.Cmd {
			d.workspace = opened
			if err != nil {
				return d.fail(err)
			}
			return d.awaitState()
		})
	})
}

func (d *dashboard) fail(err error) tea.Cmd {
	d.failure = err
	return tea.Quit
}

func (d *dashboard) showProgress() tea.Cmd {
	if d.state != nil {
		return nil
	}
	return d.after(progressEvery, event((*dashboard).showProgress))
}

func (d *dashboard) awaitState() tea.Cmd {
	w, baseline := d.workspace, d.options.Baseline
	return func() tea.Msg {
		select {
		case failure := <-w.Crashed():
			return event(func(d *dashboard) tea.Cmd { return d.fail(failure) })
		case <-w.Updated():
			state := w.State()
			headline := headlineOf(state, baseline)
			return event(func(d *dashboard) tea.Cmd { return tea.Batch(d.show(state, headline), d.awaitState()) })
		}
	}
}

// show takes over a new state. The list in sight follows at once, and the others once it is quiet.
func (d *dashboard) show(state *workspace.State, headline headline) tea.Cmd {
	wait := backgroundDelay
	if d.state == nil {
		wait = 0
	}
	if state.Mode.Reason != "" && (d.state == nil || d.state.Mode != state.Mode) {
		d.say(checks.Attention, "Polling, because %s.", state.Mode.Reason)
	}
	isOpening := d.state == nil || d.headline.sourceless
	if isOpening && d.active == 0 && headline.isClean() && headline.problem == "" {
		d.active = threadsIndex
	}
	isFirst := d.state == nil
	d.state = state
	if isFirst && len(state.Results) == 0 && d.options.Since == "" {
		d.create() // it offers init
	}
	d.headline = headline
	if !d.panes[d.active].hasSource(state) {
		d.active = 0
	}
	return d.after(wait, event(func(d *dashboard) tea.Cmd {
		var builds []tea.Cmd
		for _, pane := range d.panes {
			isWanted := !pane.lazy || pane.built.state != nil
			if d.state == state && isWanted && pane.hasSource(state) {
				builds = append(builds, d.build(pane))
			}
		}
		return tea.Batch(builds...)
	}))
}

func (d *dashboard) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var command tea.Cmd
	switch msg := msg.(type) {
	case event:
		command = msg(d)
	case tea.WindowSizeMsg:
		d.width, d.height = msg.Width, msg.Height
	case tea.KeyMsg:
		command = d.press(msg)
	case tea.MouseMsg:
		d.handleMouse(msg)
	case tea.ResumeMsg:
		command = d.resume()
	}
	if d.state == nil {
		return d, command
	}
	d.dropIdleOnward()
	d.current().scrollTo(d.layout().listRows())
	return d, tea.Batch(command, d.build(d.current()), d.refilter(d.current()), d.loadDetail(), d.checkForm())
}

// current is the list in sight.
func (d *dashboard) current() *list {
	if n := len(d.overlays); n > 0 {
		return d.overlays[n-1]
	}
	return d.panes[d.active]
}

func (d *dashboard) open(overlay *list) tea.Cmd {
	d.overlays = append(d.overlays, overlay)
	d.detail.blur()
	return nil
}

// openPage shows the detail of one item at full size.
func (d *dashboard) openPage(only item) tea.Cmd {
	return d.open(&list{isPage: true, build: func(request) content { return content{items: []item{only}} }})
}

func (d *dashboard) showPane(index int) {
	d.active = index
	d.overlays = nil
	d.detail.blur()
}

func (d *dashboard) say(tone checks.Tone, format string, args ...any) {
	d.status = checks.Tag{Text: fmt.Sprintf(format, args...), Tone: tone}
	d.refusal = ""
}

func (d *dashboard) rescanAndSay() tea.Cmd {
	if d.headline.problem == "" {
		d.say(checks.Quiet, "Read everything again.")
	}
	return d.rescan()
}

// resume follows a time in which another program had the terminal.
func (d *dashboard) resume() tea.Cmd { return tea.Batch(tea.EnableMouseCellMotion, d.rescan()) }

func (d *dashboard) rescan() tea.Cmd {
	w := d.workspace
	return func() tea.Msg {
		if w != nil {
			w.Rescan()
		}
		return nil
	}
}
