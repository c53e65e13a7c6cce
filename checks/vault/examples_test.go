package vault_test

import (
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/vault"
	"brainwatch/internal/sandbox"
)

func TestEachRuleHasAnExample(t *testing.T) {
	const (
		letters     = "inquiries/dead-letters/"
		ofLetters   = "inquiry: dead-letters\n"
		backoffHead = "type: design-brief\nstatus: proposed\nframes: lost-events\nsupersedes: fixed-retries\n"
		backoffKeys = "id: backoff\ncreated: 2026-05-25\ntitle: \"Retries: back off\"\n" + backoffHead
		retryKeys   = "id: retry\ntype: decision\ncreated: 2026-05-25\nstatus: draft\n"
		oldKeys     = "id: polling\ntype: design-brief\ncreated: 2026-05-25\nframes: none\n"
		replaced    = "frames: none\nsuperseded_by: backoff\n"
	)
	sandbox.Examples(t, vault.Source(), func(b *sandbox.Box, rule checks.Rule) {
		write := func(at, keys string) { b.Write("vault/"+at, "---\n"+keys+"---\n") }
		add := func(at, id, kind, status, keys string) { b.Write("vault/"+at, file(id, kind, status, keys)) }
		write("SCHEMA.md", "id: schema\ntype: schema\nversion: 1\n")
		write("briefs/backoff.md", backoffKeys)
		write("briefs/polling.md", oldKeys+"status: superseded\nsuperseded_by: backoff\n")
		write("decisions/retry.md", retryKeys+"derived_from: [backoff]  # still proposed\n")
		if rule.Code == "K-06" {
			write("decisions/retry.md", retryKeys+rule.Example.Right+"\n")
		}
		add("scopes/net.md", "net", "scope", "active", "")
		add("arcs/outage.md", "outage", "arc", "closed", "scopes: [net]\nclosed: 2026-05-29\n")
		add("briefs/lost-events.md", "lost-events", "problem-brief", "accepted", "")
		add("briefs/fixed-retries.md", "fixed-retries", "design-brief", "draft", replaced)
		add(letters+"inquiry.md", "dead-letters", "inquiry", "ready_for_synthesis", "")
		add(letters+"explorations/keep-a-month.md", "keep-a-month", "exploration", "submitted", ofLetters)
		add(letters+"explorations/drop-at-once.md", "drop-at-once", "exploration", "submitted", ofLetters)
		add(letters+"synthesis.md", "sum", "synthesis", "draft", ofLetters+"cites: [keep-a-month, drop-at-once]\n")
	})
}
