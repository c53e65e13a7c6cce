package decisions

import (
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/decisions"
	"brainwatch/model/markdown"
)

// A wording is a new status.
type wording struct {
	state decisions.State
	// successor, if set, names the record that follows "superseded by". It is empty for a dialect that names none.
	successor func(dialect decisions.Dialect) string
}

func (w wording) in(style statusStyle) string {
	word := inCaseOf(style.sample, string(w.state))
	if w.successor == nil || w.successor(style.dialect) == "" {
		return word
	}
	return word + " by " + w.successor(style.dialect)
}

// withStatus writes a status in every place where the record has one, or else in the style of its log.
func (p page) withStatus(to wording, log statusStyle) (page, error) {
	var err error
	if len(p.Statuses) == 0 {
		p, err = p.addStatus(to.in(log), log)
	} else {
		// From the last to the first, since a place can gain lines.
		for i := len(p.Statuses) - 1; i >= 0 && err == nil; i-- {
			p, err = p.restate(p.Statuses[i], to)
		}
	}
	if err == nil && p.State() != to.state {
		err = checks.Refuse("its status would not be read as %s; look for a fence or a comment left open", to.state)
	}
	return p, err
}

var emphasised = regexp.MustCompile(`^([*_]+)[^*_]+([*_]+)$`)

func (p page) restate(status decisions.Status, to wording) (page, error) {
	text := to.in(styleOf(status))
	// The stretch of the old text that gives way.
	old := []int{0, len(status.Text)}
	switch marks := emphasised.FindStringSubmatch(status.Text); {
	case strings.HasPrefix(status.Text, "<<<<<<<"):
		return p, checks.Refuse("line %d starts a merge conflict; resolve it first", status.Line)
	case status.State == to.state:
		return p, nil
	case p.isOnlyRelation(status):
		return p.insertBlock(status.Line-1, text), nil
	case status.State != decisions.Other:
		old = firstWord.FindStringIndex(status.Text)
	case marks != nil:
		old = []int{len(marks[1]), len(status.Text) - len(marks[2])}
	}
	isPlaced, isWord := status.Span != markdown.Span{}, !strings.Contains(text, " ")
	if status.Dialect != decisions.InFrontmatter || isPlaced && isWord {
		return p.replace(markdown.Span{Start: status.Span.Start + old[0], End: status.Span.Start + old[1]}, text), nil
	}
	return p.setStatusKey(status.Text[:old[0]] + text + status.Text[old[1]:])
}

// isOnlyRelation is true of a "Supersedes …" that is taken for the status because nothing stands above it.
func (p page) isOnlyRelation(status decisions.Status) bool {
	isHere := func(relation decisions.Relation) bool {
		return relation.Line == status.Line && relation.Kind != decisions.SupersededBy
	}
	return status.Dialect == decisions.InSection && slices.ContainsFunc(p.Relations, isHere)
}

// setStatusKey puts a status of several words in quotes, as MADR does.
func (p page) setStatusKey(text string) (page, error) {
	p, err := p.edit(fields.Set(p.key("status"), text))
	span := p.Status().Span
	if err != nil || span == (markdown.Span{}) || !strings.Contains(text, " ") || strings.ContainsAny(text, `"\`) {
		return p, err
	}
	if strings.HasSuffix(strings.TrimSpace(p.Status().Lead), ":") {
		p = p.replace(span, `"`+text+`"`)
	}
	return p, nil
}

func (p page) addStatus(text string, style statusStyle) (page, error) {
	if filled, found := p.fillLabel("status", text); found {
		return filled, nil
	}
	switch {
	case p.StatusSection.Line > 0:
		return p.insertBlock(p.StatusSection.Line, text), nil
	case style.dialect == decisions.InFrontmatter:
		return p.setStatusKey(text)
	case style.dialect == decisions.InSection:
		return p.insertBlock(p.HeaderEnd, "## Status", "", text), nil
	}
	return p.addToHeader(style.label.line("status", text)), nil
}
