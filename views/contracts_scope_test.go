package views_test

import (
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/views"
)

func TestAScopeShowsAllRecordsWithTheStrongestFirst(t *testing.T) {
	text := views.ContractScope(contracts.Scope{Records: []contracts.ScopedRecord{
		{ID: "a#far", Name: "Far", Tier: checks.TierVocabulary, Invariant: "It holds."},
		{ID: "a#near", Name: "Near", Tier: checks.TierHunk, Invariant: "It \x1b[31mholds too."},
	}})
	near := strings.Index(text, "[hunk] Near\n  It ")
	far := strings.Index(text, "[vocabulary] Far\n  It holds.\n  a#far")
	if near < 0 || far < near || strings.Contains(text, "\x1b") {
		t.Errorf("got %q, want Near and then Far, each with its invariant as plain text", text)
	}
}
