package tui

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
	"brainwatch/views"
	"brainwatch/views/screen"
)

func (c changeRows) showArtifactDiff(p *page, change workspace.ArtifactChange) {
	named := cmp.Or(change.After, change.Before)
	if change.Change == workspace.ArtifactMoved {
		p.labelled(checks.Active, "was", *change.From)
	}
	if named.Sealed {
		p.sealed()
		return
	}
	p.diff(c.After.Show(named.Abs()), textOf(c.Before, change.Before), textOf(c.After, change.After))
}

// textOf is an artifact's file, or its lines of that. A file that cannot be read has a finding.
func textOf(state *workspace.State, artifact *checks.Artifact) string {
	if artifact == nil {
		return ""
	}
	if artifact.EndLine > 0 {
		text, _ := state.Text(*artifact)
		return strings.TrimSpace(text) + "\n"
	}
	data, _ := model.ReadFile(state.Disk, artifact.Abs())
	return string(data)
}

// showFileDiff takes a file by its path on either side, and shows nothing if it is unchanged.
func (c changeRows) showFileDiff(p *page, abs string) {
	at := slices.IndexFunc(c.files, func(file checks.FileChange) bool { return file.To == abs || file.From == abs })
	if at < 0 {
		return
	}
	file := c.files[at]
	if c.After.Sealed(file.To) || c.Before.Sealed(file.From) {
		p.sealed()
		return
	}
	before, _ := model.ReadFile(c.Before.Disk, file.From) // a side that lacks the file is empty
	after, _ := model.ReadFile(c.After.Disk, file.To)
	p.diff(c.After.Show(cmp.Or(file.To, file.From)), string(before), string(after))
}

// diff shows two versions of a text under a title.
func (p *page) diff(title, before, after string) {
	p.lines = append(p.lines, p.theme.Bold(screen.Tail(views.Clean(title), p.width)))
	if strings.ContainsRune(before, 0) || strings.ContainsRune(after, 0) {
		p.say(checks.Quiet, "This is no text file.")
		return
	}
	lines := p.theme.Versions(before, after, p.width)
	if len(lines) == 0 {
		p.say(checks.Quiet, "The text is the same.")
	}
	p.lines = append(p.lines, lines...)
}
