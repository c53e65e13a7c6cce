package vault

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/vault"
)

// A status is a stage in the life of an artifact.
type status string

const (
	draft             status = "draft"
	proposed          status = "proposed"
	accepted          status = "accepted"
	rejected          status = "rejected"
	obsolete          status = "obsolete"
	superseded        status = "superseded"
	reversed          status = "reversed"
	open              status = "open"
	closed            status = "closed"
	abandoned         status = "abandoned"
	active            status = "active"
	retired           status = "retired"
	readyForSynthesis status = "ready_for_synthesis"
	resolved          status = "resolved"
	submitted         status = "submitted"
	withdrawn         status = "withdrawn"
)

// A typeSpec is all that the format says about one type.
type typeSpec struct {
	dir       string
	required  []string
	lifecycle checks.Lifecycle[status]
}

var specs = map[vault.Type]typeSpec{
	vault.Problem: {"briefs", []string{"status"}, checks.Lifecycle[status]{
		{Status: draft, Next: []status{accepted, obsolete, superseded}},
		{Status: accepted, Next: []status{obsolete, superseded}},
		{Status: obsolete},
		{Status: superseded},
	}},
	vault.Design: {"briefs", []string{"status", "frames"}, checks.Lifecycle[status]{
		{Status: draft, Next: []status{proposed, accepted, rejected, superseded}},
		{Status: proposed, Next: []status{accepted, rejected, draft, superseded}},
		{Status: accepted, Next: []status{superseded}},
		{Status: rejected},
		{Status: superseded},
	}},
	vault.Decision: {"decisions", []string{"status", "derived_from"}, checks.Lifecycle[status]{
		{Status: draft, Next: []status{accepted}},
		{Status: accepted, Next: []status{reversed}},
		{Status: reversed},
	}},
	vault.Arc: {"arcs", []string{"status", "scopes"}, checks.Lifecycle[status]{
		{Status: open, Next: []status{closed, abandoned}, Clears: "closed"},
		{Status: closed, Next: []status{open}, Stamps: "closed"},
		{Status: abandoned, Next: []status{open}, Stamps: "closed"},
	}},
	vault.Scope: {"scopes", []string{"status"}, checks.Lifecycle[status]{
		{Status: active, Next: []status{retired}, Clears: "retired"},
		{Status: retired, Next: []status{active}, Stamps: "retired"},
	}},
	vault.Inquiry: {"inquiries", []string{"status"}, checks.Lifecycle[status]{
		{Status: open, Next: []status{readyForSynthesis, abandoned}},
		{Status: readyForSynthesis, Next: []status{resolved, abandoned}},
		{Status: resolved, Stamps: "closed"},
		{Status: abandoned, Stamps: "closed"},
	}},
	vault.Exploration: {"inquiries", []string{"status", "inquiry"}, checks.Lifecycle[status]{
		{Status: draft, Next: []status{submitted, withdrawn}},
		{Status: submitted, Next: []status{withdrawn}, Stamps: "submitted"},
		{Status: withdrawn},
	}},
	vault.Synthesis: {"inquiries", []string{"status", "inquiry"}, checks.Lifecycle[status]{
		{Status: draft, Next: []status{accepted}},
		{Status: accepted},
	}},
	vault.Discussion:  {dir: "discussions"},
	vault.SessionNote: {dir: "discussions"},
	vault.Claim:       {dir: "discussions"},
}

func lifecycleOf(document *vault.Document) checks.Lifecycle[status] {
	return specs[document.Type].lifecycle
}

func is(document *vault.Document, statuses ...status) bool {
	return slices.Contains(statuses, status(document.Status))
}

// hasKnownStatus is false for a value that K-01, K-02 or K-03 reports, and that no other rule may judge.
func hasKnownStatus(document *vault.Document) bool {
	return lifecycleOf(document).Has(status(document.Status))
}

func canBecome(document *vault.Document, to status) bool {
	return lifecycleOf(document).Allows(status(document.Status), to)
}
