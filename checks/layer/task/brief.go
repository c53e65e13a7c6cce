package task

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// A BriefQuery says what is asked of a brief. The zero value gives the usual one.
type BriefQuery struct {
	// BudgetLines, unless 0, takes the place of the policy's.
	BudgetLines int
	// Prompt names a prompt to end with, and Provider narrows the context documents.
	Prompt, Provider string
}

// A Brief is what a worker needs now.
type Brief struct {
	Sections []BriefSection `json:"sections"`
	Excluded []Exclusion    `json:"excluded"`
	// Lines counts all of Text, which has the sections, the exclusions and that count.
	Lines  int    `json:"lines"`
	Budget int    `json:"budget"`
	Text   string `json:"text"`
}

// A BriefSection is one part of a Brief. Its text has no heading, and no newline at its end.
type BriefSection struct {
	ID   string `json:"id"`
	Text string `json:"text"`

	// stub is what stays of it when the budget takes its body.
	stub string
}

// An Exclusion says why a section is not in a Brief.
type Exclusion struct {
	ID     string `json:"id"`
	Reason string `json:"reason"`

	explanation string
}

// expendable are the sections that a budget may take, in that order.
var expendable = []string{"history", "files", "decisions", "checkpoint", "handover"}

// Brief gathers the sections that the task's profile asks for, and fits them to the budget as far as they allow.
func (c *Context) Brief(query BriefQuery) (Brief, error) {
	if query.BudgetLines < 0 {
		return Brief{}, fmt.Errorf("the budget must be at least 1 line, not %d", query.BudgetLines)
	}
	brief := Brief{Excluded: []Exclusion{}, Budget: cmp.Or(query.BudgetLines, c.Settings.BudgetLines)}
	for _, part := range c.briefParts(query) {
		if part.needsTask && !c.Active() {
			continue
		}
		if part.off && c.Active() {
			brief.Excluded = append(brief.Excluded, Exclusion{part.id, "profile", "the profile does not ask for it"})
			continue
		}
		section, err := part.gather()
		section.ID, section.Text = part.id, strings.TrimRight(section.Text, "\n")
		switch {
		case err != nil:
			return Brief{}, err
		case section.invalid != "":
			brief.Excluded = append(brief.Excluded, Exclusion{part.id, "invalid", section.invalid})
		case section.Text != "":
			brief.Sections = append(brief.Sections, section.BriefSection)
		}
	}
	brief.render()
	for _, id := range expendable {
		if brief.OverBudget() {
			brief.drop(id)
		}
	}
	return brief, nil
}

// OverBudget reports whether the brief is too long. A finished one then has nothing left that may be dropped.
func (b *Brief) OverBudget() bool { return b.Lines > b.Budget }

func (b *Brief) drop(id string) {
	at := slices.IndexFunc(b.Sections, func(section BriefSection) bool { return section.ID == id })
	if at < 0 {
		return
	}
	explanation := "it does not fit the budget"
	if stub := b.Sections[at].stub; stub != "" {
		b.Sections[at].Text, explanation = stub, "its body does not fit the budget"
	} else {
		b.Sections = slices.Delete(b.Sections, at, at+1)
	}
	b.Excluded = append(b.Excluded, Exclusion{id, "budget", explanation})
	b.render()
}

func (b *Brief) render() {
	var text strings.Builder
	for _, section := range b.Sections {
		fmt.Fprintf(&text, "## %s%s\n%s\n\n", strings.ToUpper(section.ID[:1]), section.ID[1:], section.Text)
	}
	for _, exclusion := range b.Excluded {
		fmt.Fprintf(&text, "Left out: %s, because %s.\n", exclusion.ID, exclusion.explanation)
	}
	b.Lines = strings.Count(text.String(), "\n") + 1
	fmt.Fprintf(&text, "%d lines, of a budget of %d.\n", b.Lines, b.Budget)
	b.Text = text.String()
}
