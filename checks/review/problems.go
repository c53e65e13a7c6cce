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
			known.line, known.offences = min(known.line, line), append(known.offences, offence)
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
	return checks.Finding{Code: code, Severity: checks.Error, Source: Name, Root: w.view.Dir(), File: file, Line: line, Message: message, ArtifactID: w.Unit}
}

func refusal(what string, findings ...checks.Finding) error {
	return &checks.Refusal{Message: what + " is refused, and nothing was stored", Findings: findings}
}

// A judged is a file under the checks of a walk.
type judged struct {
	walk *walk
	*review.Document
}

func (j *judged) offend(code string, at review.Node, format string, args ...any) {
	j.walk.complain(code, j.Path, max(at.Line, j.Line), fmt.Sprintf(format, args...))
}

// hasShape reports what hides all other findings of a file.
func (j *judged) hasShape() bool {
	if j.Fault != nil {
		j.walk.complain(notJSON, j.Path, j.Fault.Line, j.Fault.Message)
		return false
	}
	if version := j.Get("version"); j.Path == fileOf(j.walk.Unit, 0, review.Unit) && (version.Kind != review.Number || version.Text != "1") {
		j.offend(notJSON, version, "/version must be 1")
		return false
	}
	offences := review.ShapeOf(j.Stage()).Check(j.Node)
	for _, offence := range offences {
		j.walk.complain(badShape, j.Path, offence.Line, offence.Message)
	}
	return len(offences) == 0
}

// exactlyOnce demands that the values given in a list are the wanted ones, each once.
func (j *judged) exactlyOnce(code string, list review.Node, given []review.Node, wanted []string, noun string) {
	seen := map[string]bool{}
	for _, value := range given {
		if !slices.Contains(wanted, value.Text) {
			j.offend(code, value, "%s is %s, which is no %s (those are: %s)", value.Pointer, value.Text, noun, listed(wanted))
		} else if seen[value.Text] {
			j.offend(code, value, "%s repeats %s", value.Pointer, value.Text)
		}
		seen[value.Text] = true
	}
	if missing := slices.DeleteFunc(slices.Clone(wanted), func(name string) bool { return seen[name] }); len(missing) > 0 {
		j.offend(code, list, "each %s needs an entry, and these have none: %s", noun, listed(missing))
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
