package instructions

import (
	"fmt"
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/instructions"
)

var sections = []struct {
	kind  instructions.Kind
	title string
}{
	{instructions.Memory, "Memory"},
	{instructions.Rule, "Rules"},
	{instructions.Skill, "Skills"},
	{instructions.Subagent, "Subagents"},
	{instructions.Command, "Commands"},
	{instructions.Shipped, "Shipped skills"},
}

var fileBoard = checks.Board{
	Pane:  checks.ThreadsPane,
	Empty: "No agent finds instructions here. Write an AGENTS.md at the root.",
	Rows: func(view checks.View) []checks.Row {
		uses, shares := usesByPath(view), sharesByPath(view)
		byKind := map[instructions.Kind][]checks.Row{}
		for _, file := range rootFirst(checks.All[*instructions.Document](view)) {
			if !file.Kind.Listed() {
				continue
			}
			entry := boardEntry{view: view, file: file, uses: uses[file.Path]}
			if part, ok := shares[file.Path]; ok {
				entry.share = &part
			}
			byKind[file.Kind] = append(byKind[file.Kind], entry.row())
		}
		var rows []checks.Row
		for _, section := range sections {
			if members := byKind[section.kind]; len(members) > 0 {
				rows = append(rows, checks.Row{Key: "kind " + section.title, Heading: true, Title: section.title})
				rows = append(rows, members...)
			}
		}
		return rows
	},
}

func rootFirst(files []*instructions.Document) []*instructions.Document {
	var atRoot, nested []*instructions.Document
	for _, file := range files {
		if file.Base == "." {
			atRoot = append(atRoot, file)
		} else {
			nested = append(nested, file)
		}
	}
	return append(atRoot, nested...)
}

// A boardEntry is a file with all that its row and its detail say. It has a share if it counts against a budget.
type boardEntry struct {
	view  checks.View
	file  *instructions.Document
	uses  []use
	share *share
}

func (e boardEntry) row() checks.Row {
	row := checks.Row{Key: e.file.Path, Title: e.file.Path, Artifact: new(artifactOf(e.view, e.file)), Detail: e.detail}
	if ownsDirectory(e.file) {
		row.Title = path.Dir(e.file.Path)
	}
	if e.share != nil {
		row.Bar = &checks.Bar{Value: e.share.end(), Total: max(e.share.limit(), 1)}
		if e.share.lost() > 0 {
			row.Tags = append(row.Tags, checks.Tag{Text: e.cutLabel(), Tone: checks.Attention})
		}
	}
	if len(e.uses) > 0 {
		row.Tags = append(row.Tags, checks.Tag{Text: strings.Join(agentsOf(e.uses), " "), Tone: checks.Active})
	}
	row.Tags = append(row.Tags, checks.Tag{Text: shortSize(e.file.Bytes), Tone: checks.Quiet})
	return row
}

func (e boardEntry) cutLabel() string {
	if e.share.lost() == e.file.Bytes {
		return "all cut"
	}
	return fmt.Sprintf("cut at line %d", e.share.cut(e.view).line)
}

// shortSize keeps to one width, so that the tags before it line up.
func shortSize(bytes int) string {
	return fmt.Sprintf("%5.1f KiB", float64(bytes)/1024)
}

func (e boardEntry) detail() string {
	facts := []string{string(e.file.Kind), checks.Count(e.file.Bytes, "byte"), checks.Count(e.file.Lines, "line")}
	if len(e.file.Aliases) > 0 {
		facts = append(facts, "also "+plainText(checks.Some(e.file.Aliases)))
	}
	parts := []string{strings.Join(facts, " · ")}
	if e.share != nil {
		parts = append(parts, e.budgetDetail())
	}
	parts = append(parts, e.usesDetail())
	if description := e.file.Get("description").Text; description != "" {
		parts = append(parts, "Description: "+plainText(description))
	}
	data, _ := e.view.Read(e.file.Path) // A-01 says why it cannot be read
	return strings.Join(append(parts, "---", string(front.Body(data))), "\n\n")
}

func (e boardEntry) budgetDetail() string {
	const width = 20
	part := e.share
	limit := max(part.limit(), 1)
	filled := min(width, (part.end()*width+limit-1)/limit)
	bar := strings.Repeat("█", filled) + strings.Repeat("░", width-filled)
	text := fmt.Sprintf("%s %d of %s's %d bytes", bar, part.end(), part.agent.title, part.limit())
	if part.above > 0 {
		text += fmt.Sprintf(", with %d above", part.above)
	}
	if part.lost() == 0 {
		return text
	}
	cut := part.cut(e.view)
	text += fmt.Sprintf("\n\n**Cut at line %d:** %s lost", cut.line, checks.Count(part.lost(), "byte"))
	var headings []string
	for _, heading := range cut.headings {
		headings = append(headings, heading.Text)
	}
	if len(headings) > 0 {
		text += ", with " + plainText(checks.Some(headings))
	}
	return text
}

func (e boardEntry) usesDetail() string {
	switch {
	case e.file.Kind == instructions.Shipped:
		return "It is for other projects: no agent loads it here."
	case len(e.uses) == 0:
		return "brainwatch knows of no agent that loads this file."
	}
	var lines []string
	for _, use := range e.uses {
		lines = append(lines, fmt.Sprintf("- **%s** %s", use.agent.name, plainText(use.moment())))
	}
	return strings.Join(lines, "\n")
}

// moment says in words when the file is loaded, and through what.
func (u use) moment() string {
	text := "at the start"
	switch {
	case len(u.globs) > 0:
		text = "for " + checks.Some(u.globs)
	case u.when == OnDemand:
		text = "on demand"
	case u.when == OnPath:
		text = "when it works"
	}
	if u.dir != "." {
		text += " in " + u.dir + "/"
	}
	if u.via != "" {
		text += ", via " + u.via
	}
	return text
}

var markupEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "_", `\_`, "`", "\\`", "[", `\[`, "<", `\<`)

// plainText keeps a glob, a path or a heading from being read as Markdown.
func plainText(text string) string {
	return markupEscaper.Replace(strings.Join(strings.Fields(text), " "))
}
