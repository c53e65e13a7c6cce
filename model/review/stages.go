package review

import (
	"regexp"
	"slices"
	"strings"
)

// The names of a unit's files, without .json. Any other name in a round is a verdict seat or an added lens.
const (
	Unit      = "unit"
	GapFinder = "gap-finder"
	Soundness = "soundness"
	Implement = "implement"
	Answers   = "answers"

	Amend  = "amend"
	Verify = "verify"
	Fix    = "fix"
	Roast  = "roast"
	Size   = "size"

	Quality          = "quality"
	InverseSpec      = "inverse-spec"
	ProjectRules     = "project-rules"
	ColdAlternatives = "cold-alternatives"
	Correctness      = "correctness"
)

// The files in the order of the layout, and the seats in their default order.
var (
	UnitFiles     = []string{Unit, GapFinder, Soundness, Implement, Answers}
	AfterSeats    = []string{Verify, Fix, Roast, Size}
	RequiredSeats = []string{Correctness, "cleanliness", "spec-compliance", "duplicates", Quality}
	DefaultSeats  = slices.Concat(RequiredSeats, []string{InverseSpec, ProjectRules, ColdAlternatives})
	Classes       = []string{"test", "documentation", "lockfile", "generated"}
)

// The forms of names and hashes.
var (
	NamePattern = regexp.MustCompile(`^[a-z0-9][a-z0-9-]*$`)
	ShaPattern  = regexp.MustCompile(`^([0-9a-f]{40}|[0-9a-f]{64})$`)
	escapes     = regexp.MustCompile(`(^|/)\.\.(/|:\d+$|$)|[\r\n]`)
	notSeats    = slices.Concat(UnitFiles, AfterSeats, []string{Amend, "lens"})
	reserved    = regexp.MustCompile(`^(` + strings.Join(notSeats, "|") + `)$`)
)

// IsSeatName reports whether a seat may have a name.
func IsSeatName(name string) bool {
	return NamePattern.MatchString(name) && !reserved.MatchString(name)
}

func object(members ...member) Shape      { return Shape{kind: Object, members: members} }
func list(item Shape) Shape               { return Shape{kind: Array, item: &item} }
func some(item Shape) Shape               { return Shape{kind: Array, item: &item, least: 1} }
func from(least int) Shape                { return Shape{kind: Number, least: least} }
func among(values string) Shape           { return Shape{kind: String, oneOf: strings.Fields(values)} }
func formed(of form) Shape                { return Shape{kind: String, form: &of} }
func has(name string, shape Shape) member { return member{name: name, Shape: shape} }
func mayHave(name string, shape Shape) member {
	return member{name: name, optional: true, Shape: shape}
}

func orNull(shape Shape) Shape {
	shape.nullable = true
	return shape
}

var (
	text    = Shape{kind: String}
	boolean = Shape{kind: Bool}
	sha     = formed(form{
		meaning: "a commit's hash (record also takes a tag or a short hash, but never HEAD or a branch, which move)",
		pattern: ShaPattern, loose: "a commit's hash, a short hash or a tag; not HEAD or a branch",
	})
	file = formed(form{
		meaning: "a path from the top of the repository, without ..",
		pattern: regexp.MustCompile(`^[^/]`), never: escapes,
	})
	receipt = formed(form{
		meaning: "file:line, with the path from the top of the repository",
		pattern: regexp.MustCompile(`^[^/].*:[1-9][0-9]*$`), never: escapes,
	})
	seat = formed(form{
		meaning: "a name in lower case that is not that of another stage",
		pattern: NamePattern, never: reserved,
	})
	severity = among("must-fix should-fix nit CRITICAL")
	lane     = among("fixer-actionable orchestrator-only later-phase not-a-defect")
)

func findings(laneRequired bool) member {
	return has("findings", list(object(
		has("file", file), mayHave("line", from(1)), has("severity", severity), has("claim", text),
		member{"lane", !laneRequired, lane},
	)))
}

func result(members ...member) Shape {
	common := []member{has("by", text), has("report", text), mayHave("family", text), mayHave("at", text)}
	return object(append(common, members...)...)
}

var (
	snapshot = has("snapshotSha", sha)
	writer   = []member{
		has("startSha", sha), snapshot, has("clean", boolean), has("proofPassed", boolean), has("proof", text),
	}
	action    = among("approve-fix reject needs-decision root-action cleanup record")
	authority = object(has("source", text), has("quote", text))
	answer    = object(has("question", text), has("choice", text), mayHave("note", text), has("at", text))
	closure   = object(has("key", text), has("verdict", among("closed unresolved")), has("evidence", text))
	exclusion = object(has("path", text), has("reason", among("binary documentation lockfile generated")))
	decision  = object(
		has("sources", some(text)), has("action", action), has("severity", severity), has("evidence", text),
		mayHave("authority", list(authority)),
		mayHave("correction", text), mayHave("constraints", text), mayHave("acceptance", text),
		mayHave("question", text), mayHave("alternatives", list(text)),
	)
	verdictSeat = result(snapshot, findings(true), has("verdicts", list(object(
		has("criterion", from(1)), has("verdict", among("PASS AT-RISK FAIL")), has("receipts", some(receipt)),
	))))
)

func classPatterns() Shape {
	var members []member
	for _, class := range Classes {
		members = append(members, mayHave(class, list(text)))
	}
	return object(members...)
}

var shapes = map[string]Shape{
	Unit: object(
		has("version", from(1)), has("baseSha", sha),
		has("criteria", list(text)), has("seats", list(seat)), has("budget", from(1)),
		mayHave("spec", file), mayHave("directives", file), mayHave("target", text),
		mayHave("classes", classPatterns()),
	),
	Answers:          object(has("answers", list(answer))),
	GapFinder:        result(),
	Soundness:        result(),
	Implement:        result(writer...),
	Quality:          result(snapshot, findings(false)),
	ColdAlternatives: result(snapshot, findings(false)),
	Roast:            result(snapshot, findings(false)),
	InverseSpec:      result(snapshot, findings(false), has("authorizations", some(text))),
	ProjectRules:     result(snapshot, findings(false), has("filesRead", list(file))),
	Amend:            result(has("startSha", sha), snapshot, findings(false)),
	Verify: result(snapshot, has("decisions", list(decision)), mayHave("limitations", list(text)),
		mayHave("closures", list(closure))),
	Fix: result(append(slices.Clone(writer), has("dispositions", list(object(
		has("key", text), has("disposition", among("fixed rejected blocked")), has("evidence", text),
	))))...),
	Size: object(
		has("mergeBaseSha", sha), has("candidateSha", sha),
		has("specPath", orNull(file)), has("specBlob", orNull(sha)), has("specLines", orNull(from(0))),
		has("codeAdded", from(0)), has("codeDeleted", from(0)), has("testAdded", from(0)), has("testDeleted", from(0)),
		has("excluded", list(exclusion)),
		has("ratio", orNull(text)), has("status", among("within-limit root-review-required not-applicable")),
	),
}

// ShapeOf returns the shape of a stage; for any other name, that of a verdict seat.
func ShapeOf(stage string) Shape {
	if shape, ok := shapes[stage]; ok {
		return shape
	}
	return verdictSeat
}
