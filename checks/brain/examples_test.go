package brain_test

import (
	"os/exec"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/brain"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func TestExamples(t *testing.T) {
	const (
		promoted = "promoted_to: [tree/queue/lanes.md, tree/queue/leases.md]\npromoted_at: [2026-05-02, 2026-05-09]"
		round    = "project-brain/threads/retries/debate/round-01/feedback-in.md = x"
	)
	promotions := thread + " | soft_links | " + promoted + "\nsoft_links"
	settings := map[string][]string{
		"V-08": {promotions},
		"V-09": {leaf + " | decided | built\nbuilt_in: 4f2a9c1"},
		"V-11": {spec + " | leases.md | leases.md # a leaf that is specified"},
		"V-15": {leaf + " | node_type | soft_links: []\nnode_type"},
		"V-17": {promotions},
		"V-18": {promotions},
		"V-19": {round},
		"V-20": {
			leaf + " | node_type | source_debate: lanes.debate/round-01\nnode_type",
			"mkdir project-brain/tree/queue/lanes.debate/round-01",
		},
		"V-21":      {"project-brain/threads/retries/why.md = x"},
		"N-04":      {round},
		"X-SKIPPED": {"project-brain/scripts/team.py = x"},
	}
	runsPython := func(rule checks.Rule) bool { return strings.HasSuffix(rule.Example.File, ".py") }
	source := brain.Source()
	if _, err := exec.LookPath("python3"); err != nil {
		source.Rules = slices.DeleteFunc(source.Rules, runsPython)
	}
	sandbox.Examples(t, source, func(b *sandbox.Box, rule checks.Rule) {
		prepare(b)
		b.Edit(node + " | leases.md#why | ./leases.md")
		b.Edit(settings[rule.Code]...)
		if strings.HasPrefix(rule.Code, "IDX-") {
			b.Do(workspace.Rebuild(""))
		}
		b.TrustExtensions = runsPython(rule)
	})
}
