package workspace

import (
	"fmt"
	"slices"
	"strings"
	"unicode"

	"brainwatch/model/nearest"
)

// remarkOnSimilar names the artifacts of a type whose title a new one would nearly repeat.
func (p *planner) remarkOnSimilar(source, kind, title string) {
	const most = 3
	state, words, found := p.w.State(), titleWords(title), 0
	for _, artifact := range state.Artifacts() {
		if artifact.Source != source || artifact.Type != kind || !areSimilar(words, titleWords(artifact.Title)) {
			continue
		}
		const remark = "%s has a similar title, %q, in %s"
		text := fmt.Sprintf(remark, artifact.ID, artifact.Title, state.Show(artifact.Abs()))
		p.plan.Remarks = append(p.plan.Remarks, text)
		found++
		if found == most {
			return
		}
	}
}

var fillers = []string{"a", "an", "and", "for", "in", "of", "on", "the", "to", "with"}

func titleWords(title string) []string {
	words := strings.FieldsFunc(strings.ToLower(title), func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !unicode.IsMark(r)
	})
	return slices.DeleteFunc(words, func(word string) bool { return slices.Contains(fillers, word) })
}

// areSimilar holds where two titles share two words in three, in any order.
func areSimilar(these, those []string) bool {
	shared := 0
	for _, word := range these {
		if slices.ContainsFunc(those, func(other string) bool { return isSameWord(word, other) }) {
			shared++
		}
	}
	return shared > 0 && 3*shared >= 2*(len(these)+len(those)-shared)
}

// isSameWord allows for a plural, and for one slip in a long word.
func isSameWord(a, b string) bool {
	const long = 6
	if strings.TrimSuffix(a, "s") == strings.TrimSuffix(b, "s") || stem(a) == stem(b) {
		return true
	}
	mayBeSlip := min(len(a), len(b)) >= long && a[0] == b[0] && max(len(a)-len(b), len(b)-len(a)) <= 1
	return mayBeSlip && len(nearest.NewIndex([]string{a}).Within(b, 1)) > 0
}

func stem(word string) string { return strings.TrimSuffix(strings.TrimSuffix(word, "ies"), "y") }
