package sandbox

import (
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
)

var (
	word           = regexp.MustCompile(`[\pL\pN]+`)
	saysItRemoves  = regexp.MustCompile(`\b(remove|drop)\b`)
	saysItOnlyAdds = regexp.MustCompile(`^(quote|add|list|put)\b`)
)

// WantWordsKept demands that no fix on offer drops a word unless its title says so. A title that says
// "remove" or "drop" does. One that replaces a value covers the words that its finding quotes, and no others.
func (b *Box) WantWordsKept(w *workspace.Workspace) {
	b.Helper()
	for _, finding := range w.State().Findings() {
		fix := w.State().Remedy(finding).Fix
		if fix == nil {
			continue
		}
		if fix.Removes && !saysItRemoves.MatchString(fix.Title) {
			b.Fatalf("the fix %q of %s removes text, and does not say so", fix.Title, finding.Code)
		}
		draft := checks.NewDraft(w.View(finding.Source, finding.Root), Epoch)
		if fix.Removes || fix.Apply(draft) != nil {
			continue
		}
		var named []string
		if !saysItOnlyAdds.MatchString(fix.Title) {
			named = word.FindAllString(strings.ToLower(finding.Message+" "+finding.Subject+" "+fix.Title), -1)
		}
		for _, edit := range draft.Change().Edits {
			if !edit.Before.Exists { // what moves to a new file is kept
				named = append(named, word.FindAllString(strings.ToLower(string(edit.After.Data)), -1)...)
			}
		}
		for _, edit := range draft.Change().Edits {
			for _, dropped := range droppedWords(edit) {
				if !slices.Contains(named, dropped) {
					b.Fatalf("the fix %q of %s (%s) drops %q:\n%s\nbecomes\n%s",
						fix.Title, finding.Code, finding.Message, dropped, edit.Before.Data, edit.After.Data)
				}
			}
		}
	}
}

func droppedWords(edit model.Edit) []string {
	left := map[string]int{}
	for _, kept := range word.FindAllString(strings.ToLower(string(edit.After.Data)), -1) {
		left[kept]++
	}
	var dropped []string
	for _, written := range word.FindAllString(strings.ToLower(string(edit.Before.Data)), -1) {
		left[written]--
		if left[written] < 0 {
			dropped = append(dropped, written)
		}
	}
	return dropped
}
