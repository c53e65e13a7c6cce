package checks

import (
	"cmp"
	"path/filepath"
	"strings"
)

// A Finding is one cause, on the line that a person must edit.
type Finding struct {
	Code     string
	Severity Severity
	Source   string
	// Root is the absolute directory of the source, and File the path from there.
	Root string
	File string
	// Line is 0 for a whole file.
	Line       int
	Message    string
	ArtifactID string
	// Subject tells findings of one code in one file apart without their lines:
	// the key, the link or the name that is at fault.
	Subject string

	rule     *Rule
	unit     unit
	remedy   func(View) Remedy
	unparsed bool
}

// A Remedy is what to do about a finding. It is worked out only when someone looks.
type Remedy struct {
	Hint string
	// Fix is nil unless exactly one mechanical repair fits.
	Fix *Fix
}

// A Fix repairs a finding. Apply sees the files as they were when the finding
// was made, so the lines and offsets in its documents hold.
type Fix struct {
	// Title is one line, such as `set maturity to "locking"`.
	Title string
	// Removes is set when the fix deletes something that a person wrote.
	Removes bool
	// Last is set for a fix that is made from other files, and so waits for their fixes.
	Last  bool
	Apply func(draft *Draft) error
	// Splice, if set, is all that Apply does.
	Splice *Splice
}

// Abs is the absolute path of the finding's file.
func (f Finding) Abs() string {
	return filepath.Join(f.Root, filepath.FromSlash(f.File))
}

// Identity is what stays the same about a finding while lines move.
type Identity struct {
	Code, Path, Subject string
}

// Identity returns the finding's code, absolute path and subject.
func (f Finding) Identity() Identity {
	return Identity{Code: f.Code, Path: f.Abs(), Subject: f.Subject}
}

// Masks reports whether the finding may be hiding others.
func (f Finding) Masks() bool {
	return f.Severity == Error && f.rule != nil && f.rule.Masks
}

// FixOnRequest reports whether fixing everything leaves this finding out.
func (f Finding) FixOnRequest() bool { return f.rule != nil && f.rule.FixOnRequest }

// OfCheckout reports whether the finding is about this checkout, and not about the files that a commit holds.
func (f Finding) OfCheckout() bool { return f.rule != nil && f.rule.OfCheckout }

// CompareFindings orders the findings of one root by file, line and code.
func CompareFindings(a, b *Finding) int {
	if order := strings.Compare(a.File, b.File); order != 0 {
		return order
	}
	return cmp.Or(
		cmp.Compare(a.Line, b.Line),
		strings.Compare(a.Code, b.Code),
		strings.Compare(a.Message, b.Message),
		strings.Compare(a.Subject, b.Subject),
	)
}
