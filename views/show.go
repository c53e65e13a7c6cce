package views

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks/workspace"
	"brainwatch/model"
	"brainwatch/model/dates"
	"brainwatch/model/front"
)

// Shown is the answer of `show`.
type Shown struct {
	ID     string  `json:"id"`
	Source string  `json:"source"`
	Type   string  `json:"type"`
	Status *string `json:"status"`
	Title  *string `json:"title"`
	Path   string  `json:"path"`
	// Fields hold texts, lists, maps and nulls.
	Fields map[string]any `json:"fields"`
	Files  []string       `json:"files"`
	Body   *string        `json:"body"`
	// History is left out unless it was asked for.
	History []Version `json:"history,omitzero"`
	Shallow bool      `json:"shallow,omitempty"`

	contents workspace.Contents
}

// A Version is one commit of an artifact.
type Version struct {
	Commit  string  `json:"commit"`
	Date    string  `json:"date"`
	Status  *string `json:"status"`
	Subject string  `json:"subject"`
}

// SealedNotice stands in for the text of a sealed artifact.
const SealedNotice = "This exploration is sealed while its inquiry is open. Only its author can read it."

// ShallowHistory is said below a history that may be cut short.
const ShallowHistory = "This clone is shallow, so older commits may be missing. `git fetch --unshallow` gets them."

// NewShown describes an artifact.
func NewShown(state *workspace.State, contents workspace.Contents) Shown {
	shown := Shown{
		ID: contents.ID, Source: contents.Source, Type: contents.Type, Status: OrNull(contents.Status),
		Path: model.Relative(state.Dir, contents.Abs()), Fields: membersOf(contents.Fields),
		Files: append([]string{}, contents.Files...), contents: contents,
	}
	if !contents.Sealed {
		shown.Title, shown.Body = &contents.Title, &contents.Body
	}
	if lineage := contents.Lineage; lineage != nil {
		shown.Shallow = lineage.Shallow
		shown.History = Each(lineage.Versions, func(version workspace.Version) Version {
			return Version{version.Commit, dates.Format(version.Time), OrNull(version.Artifact.Status), version.Subject}
		})
	}
	return shown
}

func membersOf(values []front.Value) map[string]any {
	members := map[string]any{}
	for _, value := range values {
		members[value.Key] = plainOf(value)
	}
	return members
}

func plainOf(value front.Value) any {
	value = value.WithWikiLinks()
	switch value.Kind {
	case front.Scalar:
		return value.Text
	case front.List:
		return Each(value.List(), plainOf)
	case front.Map:
		return membersOf(value.Members())
	}
	return nil
}

// Human gives what the artifact is, and then its history if that was asked for, or else what it holds.
func (s Shown) Human() string {
	facts := slices.DeleteFunc([]string{s.ID, s.Type, orEmpty(s.Status)}, func(fact string) bool { return fact == "" })
	lines := []string{cmp.Or(TitleOf(s.contents.Artifact), s.ID), strings.Join(facts, " · "), s.Path}
	parts := []string{strings.Join(Each(lines, Clean), "\n") + "\n"}
	if s.History != nil {
		return strings.Join(append(parts, s.historyTable()), "\n")
	}
	if len(s.contents.Fields) > 0 && s.contents.Anchor == "" { // a record's body is its fields
		parts = append(parts, Table(nil, Each(s.contents.Fields, func(field front.Value) []string {
			return []string{field.Key, field.WithWikiLinks().Inline()}
		})))
	}
	if len(s.Files) > 0 {
		parts = append(parts, "Files\n"+Indent(strings.Join(Each(s.Files, Clean), "\n")+"\n", "  "))
	}
	if s.contents.Sealed {
		parts = append(parts, SealedNotice+"\n")
	} else if body := strings.Trim(strings.ReplaceAll(*s.Body, "\r\n", "\n"), "\n"); body != "" {
		parts = append(parts, CleanLines(body)+"\n")
	}
	return strings.Join(parts, "\n")
}

func (s Shown) historyTable() string {
	if len(s.History) == 0 {
		return "No commit holds it yet.\n"
	}
	table := Table([]string{"COMMIT", "DATE", "STATUS", "SUBJECT"}, Each(s.History, func(version Version) []string {
		day, _, _ := strings.Cut(version.Date, "T")
		return []string{version.Commit[:7], day, cmp.Or(orEmpty(version.Status), "-"), version.Subject}
	}))
	if s.Shallow {
		table += ShallowHistory + "\n"
	}
	return table
}
