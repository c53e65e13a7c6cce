package checks

import "brainwatch/model"

// Severity is how much a finding matters. Only errors fail a run.
type Severity string

// The severities.
const (
	Error   Severity = "error"
	Warning Severity = "warning"
	Note    Severity = "note"
)

// A Rule is one check with all that is said about it: `explain`, the detail
// pane, SARIF and the manual are drawn from this value.
type Rule struct {
	Code     string
	Severity Severity
	// Summary is one line without a full stop.
	Summary string
	Why     string
	// Repair is also the hint of each finding that has none of its own.
	Repair string
	// Fix says what `brainwatch fix` does about it, if anything.
	Fix string
	// FixOnRequest is set for a fix that is made only when its code or its finding is named.
	FixOnRequest bool
	// Example is printed by `explain`, and run by a test.
	Example Example
	// Masks is set when an error of this rule keeps other rules from judging a
	// value. What comes to light by repairing it then does not block the repair.
	Masks bool
	// OfCheckout is set for a rule that judges this checkout, such as its hooks, and not the files that a commit
	// holds. It is left out of both sides of a comparison.
	OfCheckout bool
	Check      Check
}

// An Example shows the same few lines of a file twice: as they give the rule's finding, and as they do not.
type Example struct {
	// File is from the workspace. Where it is empty the rule is about names, and Wrong and Right are paths.
	File         string
	Wrong, Right string
}

// A Check is a rule's function with the subjects that it runs on. It must read
// only through its Pass, which is how the engine knows when to run it again.
type Check struct {
	documents   []func(*Pass, model.Document)
	directories []func(*Pass, string)
	roots       []func(*Pass)
	later       []func(*Pass)
	relations   []*relation
}

// OnDocuments runs check on each document of type D.
func OnDocuments[D model.Document](check func(pass *Pass, document D)) Check {
	return Check{documents: []func(*Pass, model.Document){func(pass *Pass, document model.Document) {
		if typed, ok := document.(D); ok {
			check(pass, typed)
		}
	}}}
}

// OnDirectories runs check on each directory that the snapshot entered, the root (".") included.
func OnDirectories(check func(pass *Pass, dir string)) Check {
	return Check{directories: []func(*Pass, string){check}}
}

// OnRoot runs check once for the root. If it reads every document, it runs again on every edit.
func OnRoot(check func(pass *Pass)) Check {
	return Check{roots: []func(*Pass){check}}
}

// Later runs check once for the root, off the edit path: its findings follow a
// moment after the others, and play no part in validating a Change.
func Later(check func(pass *Pass)) Check {
	return Check{later: []func(*Pass){check}}
}

// OnCycles calls report for each strongly connected group in the graph that
// links spans. A link from a document to itself is a cycle too.
func OnCycles[D model.Document](links func(view View, document D) []Link, report func(pass *Pass, cycle Cycle)) Check {
	return Check{relations: []*relation{{
		report: report,
		links: func(view View, document model.Document) []Link {
			if typed, ok := document.(D); ok {
				return links(view, typed)
			}
			return nil
		},
	}}}
}

// Together joins checks, for a rule with several kinds of subject.
func Together(checks ...Check) Check {
	var all Check
	for _, check := range checks {
		all.documents = append(all.documents, check.documents...)
		all.directories = append(all.directories, check.directories...)
		all.roots = append(all.roots, check.roots...)
		all.later = append(all.later, check.later...)
		all.relations = append(all.relations, check.relations...)
	}
	return all
}
