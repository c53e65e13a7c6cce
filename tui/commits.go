package tui

import (
	"fmt"

	tea "github.com/charmbracelet/bubbletea"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model/dates"
	"brainwatch/views"
	"brainwatch/views/screen"
)

func commitsHint(d *dashboard) hint {
	return hintIf(d.current().selected().artifact != nil && !d.inOverlay() && d.state.InGit(), "commits", rare)
}

func (d *dashboard) commits() tea.Cmd {
	return d.withArtifact(func(d *dashboard, artifact checks.Artifact) tea.Cmd { return d.open(commitList(artifact)) })
}

// commitList is `show --history`, with what each commit did to the artifact.
func commitList(artifact checks.Artifact) *list {
	build := func(r request) content {
		current, exists := r.state.Artifact(artifact.Ref)
		if !exists {
			return content{empty: "This " + artifact.Type + " has been moved or removed."}
		}
		lineage, err := r.workspace.Lineage(r.state, current)
		if err != nil {
			return content{empty: err.Error()}
		}
		built := content{empty: "No commit holds this " + artifact.Type + " yet."}
		for i := range lineage.Versions {
			built.items = append(built.items, commitItem(r.state, current, lineage, i))
		}
		return built
	}
	return &list{title: "Commits of " + artifact.ID, content: content{empty: "Reading the history…"}, build: build}
}

func commitItem(state *workspace.State, artifact checks.Artifact, lineage workspace.Lineage, at int) item {
	version, isOldest := lineage.Versions[at], at == len(lineage.Versions)-1
	var older workspace.Version
	if !isOldest {
		older = lineage.Versions[at+1]
	}
	row := screen.Row{
		Sign:  checks.Tag{Text: fmt.Sprintf("%.7s", version.Commit), Tone: checks.Quiet},
		Title: version.Subject, Age: dates.Age(state.Now, version.Time),
	}
	if status := version.Artifact.Status; status != "" {
		tag := checks.Tag{Text: status, Tone: checks.Active}
		if status == older.Artifact.Status {
			tag.Tone = checks.Quiet
		}
		row.Tags = []checks.Tag{tag}
	}
	return item{Row: row, key: version.Commit, detail: func(p *page) {
		p.title = row.Sign.Text + " at " + dates.Format(version.Time)
		p.say(checks.Plain, "%s", version.Subject)
		if isOldest && lineage.Shallow {
			p.say(checks.Attention, "%s", views.ShallowHistory)
		}
		if !isOldest && older.Path != version.Path {
			p.labelled(checks.Active, "was", older.Path)
		}
		p.gap()
		if artifact.Sealed {
			p.sealed()
		} else {
			p.diff(version.Path, older.Text, version.Text)
		}
	}}
}
