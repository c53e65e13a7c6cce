package workspace_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
)

const (
	cursorMark = "‸"
	// marker is in two parts, so that this file has no annotation.
	marker = "invariant" + ":"
	signed = "Every delivery is signed (deliver/deliver.invariants.md)"

	design   = "vault/briefs/backoff.md"
	inDesign = "---\nid: backoff\ntype: design-brief\n"
	thread   = "project-brain/threads/ordering/thread.md"
	leaf     = "project-brain/tree/delivery/lanes.md"
	runbook  = "docs/runbooks/replay-events.md"
	adr      = "docs/adr/0001-one-queue.md"
	issue    = ".ai/repo/project/issues/I2.yaml"
)

// halfTyped has a file's text with the cursor, the labels offered there, and the cursor's line after taking the first.
var halfTyped = []struct{ file, text, labels, line string }{
	{design, inDesign + "frames: ‸\n---\n", "hidden-failures|lost-in-outage", "frames: hidden-failures"},
	{design, inDesign + "frames:‸", "hidden-failures|lost-in-outage", "frames: hidden-failures"},
	{design, inDesign + "frames: LO‸st-evnets  # why\n---\n", "lost-in-outage", "frames: lost-in-outage  # why"},
	{design, inDesign + "relates_to: [a, retr‸\n---\n", "retry-three-days|fixed-retries",
		"relates_to: [a, retry-three-days"},
	{design, inDesign + "scopes: [\n  a,\n  \"rel‸\"]\n---\n", "reliability", `  "reliability"]`},
	{design, inDesign + "scopes:\n- a\n\n- rel‸\n---\n", "reliability", "- reliability"},
	{design, inDesign + "cites: keep‸\n---\n", "dead-letters/keep-a-month", "cites: dead-letters/keep-a-month"},
	{design, inDesign + "arc: [[lost‸\n---\n", "no-lost-events", "arc: [[no-lost-events]]"},
	{design, inDesign + "status: a‸\n---\n", "draft|proposed|accepted|rejected|superseded", "status: draft"},
	{design, inDesign + "---\n見て [[hid‸ and", "hidden-failures", "見て [[hidden-failures]] and"},
	{design, inDesign + "---\n[[hid‸x|it]]", "hidden-failures", "[[hidden-failures|it]]"},
	{design, inDesign + "relates_to: backo‸\n---\n", "", ""},
	{design, inDesign + "relates_to: a # ‸\n---\n", "", ""},
	{design, inDesign + "relates_to: [a]‸\n---\n", "", ""},
	{design, inDesign + "relates_to: [[a|‸\n---\n", "", ""},
	{design, inDesign + "relates_to:\n‸\n---\n", "", ""},
	{design, inDesign + "other:\n  status: ‸\n---\n", "", ""},
	{design, inDesign + "---\nstatus: ‸\n", "", ""},
	{design, inDesign + "---\n```\n[[‸\n```\n", "", ""},
	{thread, "---\nstatus: ‸", "active|in-review|parked|archived", "status: active"},
	{thread, "---\nsoft_links:\n  - role: x\n    uri: lanes‸\n", "/tree/delivery/lanes.md",
		"    uri: /tree/delivery/lanes.md"},
	{thread, "---\npromoted_to: [lan‸]\n---\n", "tree/delivery/lanes.md", "promoted_to: [tree/delivery/lanes.md]"},
	{leaf, "---\nsource_thread: pol‸\n---\n", "polling-api", "source_thread: polling-api"},
	{runbook, "---\nfollows: [‸\n---\n", "pause-an-endpoint", "follows: [pause-an-endpoint"},
	{runbook, "---\nstatus: ‸\n---\n", "draft|rehearsed|retired", "status: draft"},
	{runbook, "---\nstatus: draft\n---\n[[‸]]", "pause-an-endpoint", "[[pause-an-endpoint]]"},
	{adr, "# 1. A\n\n## Status\n\nAc‸\n", "Proposed|Accepted|Rejected|Deprecated|Superseded", "Proposed"},
	{adr, "# 1. A\n\n* Status: a‸\n", "proposed|accepted|rejected|deprecated|superseded", "* Status: proposed"},
	{adr, "---\nsuperseded_by: lane‸\n---\n", "0002-a-lane-for-each-endpoint",
		"superseded_by: 0002-a-lane-for-each-endpoint"},
	{adr, "# 1. A\n\n## Context\n\nAc‸\n", "", ""},
	{issue, "id: I2\ndepends_on: [I1, ‸", "I1|I3|I4|I5", "depends_on: [I1, I1"},
	{issue, "milestone: ‸\n", "M1|M2", "milestone: M1"},
	{issue, "status: ‸\n", "", ""},
	{".ai/repo/policy.yaml", "profiles:\n  default: ‸\n", "routine", "  default: routine"},
	{".ai/repo/rules/new.md", "---\nkind: rule\nstatus: ‸\n---\n", "active|deprecated", "status: active"},
	{"deliver/new.go", "/* " + marker + " every del‸ */", signed, "/* " + marker + " " + signed + " */"},
	{"deliver/new.go", "// " + marker + " sig‸ns (a.invariants.md).", signed, "// " + marker + " " + signed + "."},
	{"deliver/new.go", "// " + marker + " " + signed + "‸", "", ""},
	{"deliver/new.go", "// loop-" + marker + " ‸", "", ""},
	{"deliver/deliver.invariants.md", "**Status:**‸\n", "provisional|established", "**Status:** provisional"},
}

// completeIn types a text with a cursor into a file, and asks what may stand there.
func completeIn(w *workspace.Workspace, abs, text string) (string, workspace.Completions) {
	before, after, _ := strings.Cut(text, cursorMark)
	data := []byte(before + after)
	state := w.SetDisk(model.NewOverlay(model.RealDisk{}).With(abs, data), abs)
	defer w.SetDisk(nil, abs)
	return before + after, state.Complete(abs, data, len(before))
}

func TestHalfTypedTextIsCompleted(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	w := b.Open()
	for _, c := range halfTyped {
		for _, way := range []string{"plain", "CRLF", "BOM"} {
			text, found := completeIn(w, b.Abs(c.file), savedAs[way](c.text))
			var labels []string
			for _, item := range found.Items {
				labels = append(labels, item.Label)
			}
			if got := strings.Join(labels, "|"); got != c.labels {
				t.Errorf("%s, %s, %q: got %q, want %q", c.file, way, c.text, got, c.labels)
				continue
			}
			if len(labels) == 0 {
				continue
			}
			text = text[:found.Span.Start] + found.Items[0].Text + text[found.Span.End:]
			isBreak := func(r rune) bool { return strings.ContainsRune("\r\n\ufeff", r) }
			if !slices.Contains(strings.FieldsFunc(text, isBreak), c.line) {
				t.Errorf("%s, %s, %q: got %q, want the line %q", c.file, way, c.text, text, c.line)
			}
		}
	}
}

func TestACompletionHoldsTheCursorWhereverItIs(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	state := b.Open().State()
	for _, c := range halfTyped {
		data := []byte(savedAs["BOM"](savedAs["CRLF"](strings.Replace(c.text, cursorMark, "", 1))))
		for offset := range len(data) + 1 {
			found := state.Complete(b.Abs(c.file), data, offset)
			span := found.Span
			isAround := span.Start <= offset && offset <= span.End
			if len(found.Items) > 0 && (!isAround || strings.ContainsAny(string(data[span.Start:span.End]), "\r\n")) {
				t.Errorf("at %d of %q, a completion replaces %v", offset, data, span)
			}
		}
	}
}

func TestALongListIsCutAndSaysSo(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	for i := range 150 {
		b.Write(fmt.Sprintf("vault/scopes/many-%03d.md", i), fmt.Sprintf("---\nid: many-%03d\ntype: scope\n---\n", i))
	}
	w := b.Open()
	_, cut := completeIn(w, b.Abs(design), inDesign+"scopes: many‸")
	if len(cut.Items) != 50 || !cut.Incomplete || cut.Items[49].Label != "many-049" {
		t.Errorf("got %d items, incomplete: %v; want the first 50 of more", len(cut.Items), cut.Incomplete)
	}
	_, whole := completeIn(w, b.Abs(design), inDesign+"scopes: many-1‸")
	if len(whole.Items) != 50 || whole.Incomplete {
		t.Errorf("got %d items, incomplete: %v; want all 50", len(whole.Items), whole.Incomplete)
	}
}
