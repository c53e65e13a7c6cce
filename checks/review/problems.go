package review

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/review"
)

// A problem is one code in one file: on the line of the first offender, and naming all of them.
type problem struct {
	code, file string
	line       int
	offences   []string
	subject    string
}

func (p *problem) message() string { return strings.Join(p.offences, "; ") }

func (w *walk) complain(code, file string, line int, offence string) {
	for _, known := range w.problems {
		if known.code == code && known.file == file {
			known.line = min(known.line, line)
			known.offences = append(known.offences, offence)
			return
		}
	}
	w.problems = append(w.problems, &problem{code: code, file: file, line: line, offences: []string{offence}})
}

func (w *walk) hasError(file string) bool { return len(w.errors(file)) > 0 }

// errors returns the errors of one file, or of all for "".
func (w *walk) errors(file string) []checks.Finding {
	var found []checks.Finding
	for _, problem := range w.problems {
		if severityOf(problem.code) == checks.Error && (file == "" || problem.file == file) {
			found = append(found, w.finding(problem.code, problem.file, problem.line, problem.message()))
		}
	}
	slices.SortFunc(found, func(a, b checks.Finding) int { return checks.CompareFindings(&a, &b) })
	return found
}

func (w *walk) finding(code, file string, line int, message string) checks.Finding {
	return checks.Finding{
		Code: code, Severity: checks.Error, Source: Name, Root: w.view.Dir(),
		File: file, Line: line, Message: message, ArtifactID: w.Unit,
	}
}

func refusal(what string, findings ...checks.Finding) error {
	return &checks.Refusal{Message: what + " is refused, and nothing was stored", Findings: findings}
}

// A visit is one file under the checks of a walk.
type visit struct {
	walk *walk
	*review.Document
}

func (v *visit) offend(code string, at review.Node, format string, args ...any) {
	v.walk.complain(code, v.Path, max(at.Line, v.Line), fmt.Sprintf(format, args...))
}

// hasShape reports what hides all other findings of a file.
func (v *visit) hasShape() bool {
	if v.Fault != nil {
		v.walk.complain(notJSON, v.Path, v.Fault.Line, v.Fault.Message)
		return false
	}
	isUnit := v.Path == fileOf(v.walk.Unit, 0, review.Unit)
	if version := v.Get("version"); isUnit && (version.Kind != review.Number || version.Text != "1") {
		v.offend(notJSON, version, "/version must be 1")
		return false
	}
	offences := review.ShapeOf(v.Stage()).Check(v.Node)
	for _, offence := range offences {
		v.walk.complain(badShape, v.Path, offence.Line, offence.Message)
	}
	return len(offences) == 0
}

// exactlyOnce demands that the values given in a list are the wanted ones, each once.
func (v *visit) exactlyOnce(code string, list review.Node, given []review.Node, wanted []string, noun string) {
	seen := map[string]bool{}
	for _, value := range given {
		if !slices.Contains(wanted, value.Text) {
			const why = "%s is %s, which is no %s (those are: %s)"
			v.offend(code, value, why, value.Pointer, value.Text, noun, listed(wanted))
		} else if seen[value.Text] {
			v.offend(code, value, "%s repeats %s", value.Pointer, value.Text)
		}
		seen[value.Text] = true
	}
	missing := slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return seen[name] })
	if len(missing) > 0 {
		v.offend(code, list, "each %s needs an entry, and these have none: %s", noun, listed(missing))
	}
}

func listed(names []string) string {
	if len(names) == 0 {
		return "none"
	}
	return strings.Join(names, ", ")
}

// each returns one member of every item of a list.
func each(list review.Node, key string) []review.Node {
	members := make([]review.Node, len(list.Items))
	for i, item := range list.Items {
		members[i] = item.Get(key)
	}
	return members
}

func collapsed(text string) string { return strings.Join(strings.Fields(text), " ") }
