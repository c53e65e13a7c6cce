package main

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestMCPStartsAndMeasuresAReviewUnit(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "-- spec.md --\n## Acceptance criteria\n\n1. It waits.\n")
	b.Commit()
	c := connect(t, b, "--allow-writes")
	before := b.Files()
	c.call("review_start", `{"unit": "u", "spec": "spec.md", "dry_run": true}`, `"applied":false`)
	c.call("review_start", `{"unit": "u"}`, "!R-03")
	c.call("review_start", `{"unit": "../u", "criteria": ["x"]}`, "!lower-case letters")
	c.call("review_start", `{"unit": "u", "criteria": ["x"], "budget": 0}`, "!budget is 1 or more")
	c.call("review_start", `{"unit": "u", "criteria": ["x"], "directives": "../words.md"}`, "!R-02")
	c.call("review_size", `{"unit": "u"}`, "!no review unit")
	b.WantFiles(before)

	c.call("review_start", `{"unit": "u", "spec": "spec.md", "lenses": ["speed"]}`, `"state":"spec-review"`)
	for _, text := range []string{"It waits.", `"speed"`, `"budget": 3`} {
		b.WantText(".review/u/unit.json", text)
	}
	c.call("review_size", `{"unit": "u"}`, `"ratio":"0.0:1"`)
}
