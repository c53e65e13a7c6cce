package tui

import (
	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views/screen"
)

func rebuildPane() *list {
	return &list{
		title:     "Generated files",
		hasSource: anySource(func(source *checks.Source) bool { return source.Generated != nil }),
		build: func(r request) content {
			built := content{empty: "Nothing here is generated. Index files and projections would show here."}
			for _, file := range r.state.Generated() {
				built.items = append(built.items, generatedItem(r.state, file))
				if file.State != checks.Fresh {
					built.count++
				}
			}
			return built
		},
	}
}

func generatedItem(state *workspace.State, file workspace.Generated) item {
	job, jobVerb, ours := state.Regenerate(file)
	sign, verb := screen.SeverityMark(checks.Warning), jobVerb
	if file.State == checks.Fresh {
		sign, verb = checks.Tag{Text: "✓", Tone: checks.Good}, ""
	}
	tags := []checks.Tag{{Text: string(file.State), Tone: sign.Tone}}
	return item{
		Row: screen.Row{Sign: sign, Title: state.Show(file.Abs()), IsPath: true, Tags: tags},
		key: file.Abs(), file: file.Abs(), verb: verb,
		detail: func(p *page) {
			p.title = p.state.Show(file.Abs()) + " is " + string(file.State)
			p.say(checks.Quiet, "%s", file.Note)
			if !ours {
				p.labelled(checks.Active, "run", file.Command+" (another tool writes this file)")
				return
			}
			noteLines := len(p.lines)
			p.preview(job, jobVerb)
			if len(p.lines) == noteLines {
				p.say(checks.Good, "A rebuild would change nothing.")
			}
		},
	}
}
