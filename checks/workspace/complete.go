package workspace

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/markdown"
)

// maxCompletions is more than anyone scrolls through, and few enough to describe and send at each keystroke.
const maxCompletions = 50

// Completions are what may be written at one place, best first.
type Completions struct {
	// Span is what an item replaces. It lies on the cursor's line, and holds the cursor.
	Span  markdown.Span
	Items []Completion
	// Incomplete is set when more would match, so that the next keystroke must ask again.
	Incomplete bool
}

// A Completion is a status, or a name of an artifact.
type Completion struct {
	// Label is the status or the name, and Text the same with any space, quotes or brackets that it needs there.
	Label, Text string
	// Artifact is zero for a status.
	Artifact checks.Artifact
}

// Complete lists what may stand at an offset of a file, whose text is data. The first source that expects
// something there answers. Names that start with what is typed come before those that only contain it.
func (s *State) Complete(abs string, data []byte, offset int) Completions {
	at := cursorAt(abs, data, min(max(offset, 0), len(data)))
	for _, result := range s.Results {
		if result.Source().Complete == nil || !model.Within(result.Dir(), abs) {
			continue
		}
		at.Path = model.Relative(result.Dir(), abs)
		expected := result.Source().Complete(result.View(), at.Slot)
		if expected.Statuses != nil || expected.Names != nil {
			return at.complete(result, expected)
		}
	}
	return Completions{}
}

// bareLabel matches the end of a key, a marker or a label that no space follows yet.
var bareLabel = regexp.MustCompile(`:[*_]*$`)

func (c *cursor) complete(result *checks.Result, expected checks.Expected) Completions {
	found := Completions{Span: cmp.Or(expected.Span, c.word)}
	for _, status := range expected.Statuses {
		found.Items = append(found.Items, Completion{Label: status})
	}
	typed := string(c.Data[found.Span.Start:c.Offset])
	if expected.Names != nil {
		var best []match
		best, found.Incomplete = bestMatches(expected, typed)
		found.Items = append(found.Items, describeMatches(result, best)...)
	}
	space := ""
	if bareLabel.MatchString(strings.TrimSuffix(c.Before, typed)) {
		space = " "
	}
	for i, item := range found.Items {
		text := item.Label
		if expected.Span == (markdown.Span{}) {
			text = c.spell(text)
		}
		found.Items[i].Text = space + text
	}
	return found
}

// A match is a name that contains what is typed. Its rank is 0 if it starts with that, and else 1.
type match struct {
	name string
	ref  checks.Ref
	rank int
}

func compareMatches(a, b match) int {
	return cmp.Or(a.rank-b.rank, strings.Compare(a.name, b.name), strings.Compare(a.ref.Path, b.ref.Path))
}

// bestMatches keeps only as many as it returns, so that it never sorts a whole workspace.
func bestMatches(expected checks.Expected, typed string) (best []match, more bool) {
	typed = strings.ToLower(typed)
	for name, ref := range expected.Names {
		at := strings.Index(strings.ToLower(name), typed)
		if at < 0 {
			continue
		}
		next := match{name, ref, min(at, 1)}
		if len(best) == maxCompletions {
			more = true
			if compareMatches(next, best[len(best)-1]) >= 0 {
				continue
			}
			best = best[:len(best)-1]
		}
		i, _ := slices.BinarySearchFunc(best, next, compareMatches)
		best = slices.Insert(best, i, next)
	}
	return slices.CompactFunc(best, func(a, b match) bool { return a.name == b.name }), more
}

// describeMatches describes each file once, however many of its records match.
func describeMatches(result *checks.Result, matches []match) []Completion {
	var items []Completion
	inFile := map[string][]checks.Artifact{}
	for _, match := range matches {
		if inFile[match.ref.Path] == nil {
			inFile[match.ref.Path] = describe(result, match.ref.Path)
		}
		artifacts := inFile[match.ref.Path]
		if i := slices.IndexFunc(artifacts, func(a checks.Artifact) bool { return a.Ref == match.ref }); i >= 0 {
			items = append(items, Completion{Label: match.name, Artifact: artifacts[i]})
		}
	}
	return items
}
