package tui

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views/screen"
)

func rebuildPane() *list {
	return &list{
		title: "Generated files",
		isFed: func(state *workspace.State) bool {
			return slices.ContainsFunc(state.Results, func(result *checks.Result) bool { return result.Source().Generated != nil })
		},
		build: func(r request) content {
			built := content{empty: "Nothing here is generated. Index files and projections would show here."}
			for _, file := range r.state.Generated() {
				if built.items = append(built.items, generatedItem(r.state, file)); file.State != checks.Fresh {
					built.count++
				}
			}
			return built
		},
	}
}

func generatedItem(state *workspace.State, file workspace.Generated) item {
	sign := screen.SeverityMark(checks.Warning)
	if file.State == checks.Fresh {
		sign = checks.Tag{Text: "✓", Tone: checks.Good}
	}
	return item{
		Row: screen.Row{Sign: sign, Title: state.Show(file.Abs()), IsPath: true, Tags: []checks.Tag{{Text: string(file.State), Tone: sign.Tone}}},
		key: file.Abs(), file: file.Abs(),
		detail: func(p *page) {
			p.title = p.state.Show(file.Abs()) + " is " + string(file.State)
			p.say(checks.Quiet, "%s", file.Note)
			if file.Command != "" {
				p.labelled(checks.Active, "run", file.Command+" (another tool writes this file)")
			} else if p.preview(workspace.Rebuild(file.Root), "rebuild"); len(p.lines) == 1 {
				p.say(checks.Good, "A rebuild would change nothing.")
			}
		},
	}
}
