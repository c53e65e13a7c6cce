package vault

import (
	"slices"

	"brainwatch/model/vault"
)

// A status is a stage in the life of an artifact.
type status string

const (
	draft      status = "draft"
	proposed   status = "proposed"
	accepted   status = "accepted"
	rejected   status = "rejected"
	obsolete   status = "obsolete"
	superseded status = "superseded"
	reversed   status = "reversed"
	open       status = "open"
	closed     status = "closed"
	abandoned  status = "abandoned"
	active     status = "active"
	retired    status = "retired"
	readyToSum status = "ready_for_synthesis"
	resolved   status = "resolved"
	submitted  status = "submitted"
	withdrawn  status = "withdrawn"
)

// A stage is a status with the moves that lead away from it, and the dates that arriving there sets and nulls.
type stage struct {
	status      status
	next        []status
	sets, nulls string
}

// A form is all that the format says about one type. The first stage is that of a new artifact.
type form struct {
	dir      string
	required []string
	stages   []stage
}

var forms = map[vault.Type]form{
	vault.Problem: {"briefs", []string{"status"}, []stage{
		{status: draft, next: []status{accepted, obsolete, superseded}},
		{status: accepted, next: []status{obsolete, superseded}},
		{status: obsolete}, {status: superseded},
	}},
	vault.Design: {"briefs", []string{"status", "frames"}, []stage{
		{status: draft, next: []status{proposed, accepted, rejected, superseded}},
		{status: proposed, next: []status{accepted, rejected, draft, superseded}},
		{status: accepted, next: []status{superseded}},
		{status: rejected}, {status: superseded},
	}},
	vault.Decision: {"decisions", []string{"status", "derived_from"}, []stage{
		{status: draft, next: []status{accepted}},
		{status: accepted, next: []status{reversed}},
		{status: reversed},
	}},
	vault.Arc: {"arcs", []string{"status", "scopes"}, []stage{
		{status: open, next: []status{closed, abandoned}, nulls: "closed"},
		{status: closed, next: []status{open}, sets: "closed"},
		{status: abandoned, next: []status{open}, sets: "closed"},
	}},
	vault.Scope: {"scopes", []string{"status"}, []stage{
		{status: active, next: []status{retired}, nulls: "retired"},
		{status: retired, next: []status{active}, sets: "retired"},
	}},
	vault.Inquiry: {"inquiries", []string{"status"}, []stage{
		{status: open, next: []status{readyToSum, abandoned}},
		{status: readyToSum, next: []status{resolved, abandoned}},
		{status: resolved, sets: "closed"}, {status: abandoned, sets: "closed"},
	}},
	vault.Exploration: {"inquiries", []string{"status", "inquiry"}, []stage{
		{status: draft, next: []status{submitted, withdrawn}},
		{status: submitted, next: []status{withdrawn}, sets: "submitted"},
		{status: withdrawn},
	}},
	vault.Synthesis: {"inquiries", []string{"status", "inquiry"}, []stage{
		{status: draft, next: []status{accepted}}, {status: accepted},
	}},
	vault.Discussion:  {dir: "discussions"},
	vault.SessionNote: {dir: "discussions"},
	vault.Claim:       {dir: "discussions"},
}

func stageIn(of vault.Type, at status) (stage, bool) {
	stages := forms[of].stages
	if i := slices.IndexFunc(stages, func(s stage) bool { return s.status == at }); i >= 0 {
		return stages[i], true
	}
	return stage{}, false
}

func is(document *vault.Document, statuses ...status) bool {
	return slices.Contains(statuses, status(document.Status))
}

// hasKnownStatus is false for a value that K-01, K-02 or K-03 reports, and that no other rule may judge.
func hasKnownStatus(document *vault.Document) bool {
	_, known := stageIn(document.Type, status(document.Status))
	return known
}

func canBecome(document *vault.Document, to status) bool {
	stage, _ := stageIn(document.Type, status(document.Status))
	return slices.Contains(stage.next, to)
}
