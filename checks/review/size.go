package review

import (
	"bytes"
	"cmp"
	"encoding/json"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/git"
	"brainwatch/model/ignore"
	"brainwatch/model/markdown"
	"brainwatch/model/review"
)

const (
	ratioLimit = 20
	overLimit  = "root-review-required"
)

// A Size weighs the code of a unit against its spec.
type Size struct {
	MergeBase string  `json:"mergeBaseSha"`
	Candidate string  `json:"candidateSha"`
	SpecPath  *string `json:"specPath"`
	SpecBlob  *string `json:"specBlob"`
	SpecLines *int    `json:"specLines"`
	Counts
	Excluded []Exclusion `json:"excluded"`
	Ratio    *string     `json:"ratio"`
	Status   string      `json:"status"`
}

// Counts are the lines of a diff.
type Counts struct {
	CodeAdded   int `json:"codeAdded"`
	CodeDeleted int `json:"codeDeleted"`
	TestAdded   int `json:"testAdded"`
	TestDeleted int `json:"testDeleted"`
}

// An Exclusion is a changed file that is not counted.
type Exclusion struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// OverLimit reports whether a person must approve the size.
func (s Size) OverLimit() bool { return s.Status == overLimit }

func (s *Size) conclude() {
	s.Ratio, s.Status = nil, "not-applicable"
	if s.SpecLines == nil || *s.SpecLines == 0 {
		return
	}
	tenths := (20*s.CodeAdded + *s.SpecLines) / (2 * *s.SpecLines) // rounded half up
	s.Ratio = new(fmt.Sprintf("%d.%d:1", tenths/10, tenths%10))
	s.Status = "within-limit"
	if s.CodeAdded > ratioLimit*(*s.SpecLines) {
		s.Status = overLimit
	}
}

func (w *walk) measure(mergeBase string) (Size, error) {
	size := Size{MergeBase: mergeBase, Candidate: w.Snapshot, Excluded: []Exclusion{}}
	output, err := w.view.AskCommits(nil, "diff-tree", "-r", "-z", "--no-renames", "--numstat", mergeBase, w.Snapshot)
	if err != nil {
		return size, err
	}
	var changes [][]string
	var paths []string
	for _, line := range git.Names(output) {
		if fields := strings.SplitN(line, "\t", 3); len(fields) == 3 {
			changes = append(changes, fields)
			paths = append(paths, fields[2])
		}
	}
	attributes := w.commits.attributesOf(mergeBase, paths) // not the snapshot's, so that a change cannot exempt itself
	classes := w.classes()
	for _, change := range changes {
		added, _ := strconv.Atoi(change[0])
		deleted, _ := strconv.Atoi(change[1])
		switch class := classes.of(change[2], change[0] == "-", attributes.of(change[2])); class {
		case "code":
			size.CodeAdded += added
			size.CodeDeleted += deleted
		case "test":
			size.TestAdded += added
			size.TestDeleted += deleted
		default:
			size.Excluded = append(size.Excluded, Exclusion{change[2], class})
		}
	}
	if spec := w.unit.Get("spec"); spec.Exists() {
		data, _ := w.commits.file(w.Snapshot, spec.Text)
		// Without the blob there are no lines, which is R-17.
		blob, _ := w.view.AskCommits(nil, "rev-parse", "--quiet", "--verify", w.Snapshot+":"+spec.Text)
		size.SpecPath, size.SpecBlob, size.SpecLines = &spec.Text, new(strings.TrimSpace(string(blob))), new(0)
		for line := range markdown.Lines(data) {
			*size.SpecLines += min(1, len(bytes.TrimSpace(line.Text)))
		}
	}
	size.conclude()
	return size, nil
}

// classes sort the files of a change.
type classes struct {
	spec                                     string
	documentation, lockfile, generated, test func(at string) bool
}

func (w *walk) classes() classes {
	patterns := func(lines []string) ignore.Rules { return ignore.Rules{}.With("", []byte(strings.Join(lines, "\n"))) }
	// The built-in patterns name files. Those of the unit may also name directories, or take a built-in one back.
	in := func(class string, builtIn ...string) func(at string) bool {
		added := w.unit.Get("classes").Get(class).Texts()
		all, own := patterns(slices.Concat(builtIn, added)), patterns(added)
		return func(at string) bool { return all.Ignored(at, false) || own.Covers(at, false) }
	}
	return classes{
		spec:          path.Clean(w.unit.Get("spec").Text),
		documentation: in("documentation", "*.md"),
		lockfile:      in("lockfile", "*.lock", "*-lock.json", "*-lock.yaml", "go.sum"),
		generated:     in("generated"),
		test:          in("test"),
	}
}

func (c classes) of(at string, binary bool, attributes map[string]string) string {
	generated := attributes["linguist-generated"]
	marksTest := func(mark string) bool { return strings.Contains("/"+at, mark) }
	switch {
	case binary || attributes["diff"] == "-diff":
		return "binary"
	case at == c.spec || c.documentation(at):
		return "documentation"
	case c.lockfile(at):
		return "lockfile"
	case generated == "linguist-generated" || generated == "linguist-generated=true" || c.generated(at):
		return "generated"
	case c.test(at) || slices.ContainsFunc([]string{"/tests/", "/test/", ".test.", "_test."}, marksTest):
		return "test"
	}
	return "code"
}

func checkSize(file *visit) {
	w := file.walk
	file.wantCommit("candidateSha", w.Snapshot)
	var expected Size
	_ = json.Unmarshal(review.Encode(file.Node), &expected) // its shape has been checked
	if lines := expected.SpecLines; w.unit.Get("spec").Exists() != (lines != nil) || lines != nil && *lines == 0 {
		file.offend(wrongSize, file.Get("specLines"), "/specLines must be above 0 with a spec, and null without one")
		return
	}
	expected.conclude()
	if expected.Candidate == w.Snapshot && w.commits.has(expected.MergeBase, w.Snapshot) {
		if measured, err := w.measure(expected.MergeBase); err == nil {
			expected = measured
		}
	}
	right, _ := review.ParseObject(review.Encode(expected))
	for _, member := range right.Items {
		if given := file.Get(member.Key); member.Kind != review.Array && given.Text != member.Text {
			is, wanted := cmp.Or(given.Text, "null"), cmp.Or(member.Text, "null")
			file.offend(wrongSize, given, "%s is %s, and must be %s", given.Pointer, is, wanted)
		}
	}
}

// Measure returns the action that measures a unit's snapshot into size, and stores that if it is due.
func Measure(unit string, size *Size) checks.Action {
	plan := func(draft *checks.Draft, _ checks.Values) error {
		w, err := knownUnit(draft.View(), unit)
		if err != nil {
			return err
		}
		if broken := w.errors(fileOf(unit, 0, review.Unit)); len(broken) > 0 {
			return refusal("measuring", broken...)
		}
		mergeBase, err := git.MergeBase(w.view.Site().Workspace, cmp.Or(w.unit.Get("target").Text, w.base), w.Snapshot)
		if err == nil {
			*size, err = w.measure(mergeBase)
		}
		switch at := fileOf(unit, max(w.Round, 1), review.Size); {
		case err != nil:
			return err
		case size.SpecLines != nil && *size.SpecLines == 0:
			return refusal("the size", w.finding(wrongSize, at, 0, "the spec has no line in the snapshot"))
		case w.State == Sizing:
			return draft.Write(at, review.Encode(size))
		}
		return nil
	}
	return checks.Action{Kind: kindRecord, Title: "measured " + unit, Unjudged: true, Plan: plan}
}
