package instructions

import (
	"fmt"
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model"
)

// report gives the finding the remedy for a target that was at one of the candidates, if anywhere.
func (s suspect) report(pass *checks.Pass, candidates []candidate, format string, args ...any) {
	remedy := func(view checks.View) checks.Remedy { return s.remedy(view, candidates) }
	pass.Reportf(s.Line, format, args...).About(s.Target).Remedy(remedy)
}

func (s suspect) remedy(view checks.View, candidates []candidate) checks.Remedy {
	for _, from := range onceHeld(view, candidates) {
		if to := history.MovedTo(view, from.path); to != "" {
			return checks.Remedy{Hint: fmt.Sprintf("It has moved to %s.", to), Fix: s.fix(view, from, to)}
		}
	}
	return checks.Remedy{Hint: s.namesakeHint(view)}
}

// mostNamesakes is how many files may share a name before it says nothing.
const mostNamesakes = 3

// namesakeHint is never a fix, since most files of the same name are other files. Directories' names say still less.
func (s suspect) namesakeHint(view checks.View) string {
	namesakes := pathsNamed(view, path.Base(s.Target))
	if path.Ext(s.Target) == "" || len(namesakes) == 0 || len(namesakes) > mostNamesakes {
		return ""
	}
	return fmt.Sprintf("Git shows no move. See whether %s is meant.", strings.Join(namesakes, " or "))
}

// fix respells each repeat from the same base. It is nil where the new path cannot be written in this form.
func (s suspect) fix(view checks.View, from candidate, to string) *checks.Fix {
	move := checks.Relocation{Moves: []model.Move{{From: view.Abs(from.path), To: view.Abs(to)}}}
	var fix *checks.Fix
	var splices []*checks.Splice
	for _, m := range append([]mention{s.mention}, s.repeats...) {
		reference := m.reference(view, from)
		text, safe := reference.Respell(move)
		if !safe || text == reference.Text {
			return nil
		}
		title := fmt.Sprintf("change the %s %q to %q", m.Kind, reference.Text, text)
		fix = checks.ReplaceFix(title, s.file.Path, reference.Span, text)
		splices = append(splices, fix.Splice)
	}
	if len(splices) == 1 {
		return fix
	}
	return &checks.Fix{Title: fix.Title, Apply: func(draft *checks.Draft) error {
		_, err := draft.Splice(s.file.Path, splices)
		return err
	}}
}
