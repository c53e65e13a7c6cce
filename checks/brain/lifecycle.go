package brain

import (
	"brainwatch/checks"
	"brainwatch/model/brain"
)

// A status is a stage in the life of a thread, a leaf or an impl-spec.
type status string

const (
	active   status = "active"
	parked   status = "parked"
	inReview status = "in-review"
	archived status = "archived"

	draft      status = "draft"
	decided    status = "decided"
	hardening  status = "hardening"
	specified  status = "specified"
	building   status = "building"
	built      status = "built"
	superseded status = "superseded"

	ready status = "ready"
	stale status = "stale"
)

var lifecycles = map[brain.Kind]checks.Lifecycle[status]{
	brain.Thread: {
		{Status: active, Next: []status{parked, inReview, archived}},
		{Status: inReview, Next: []status{active}},
		{Status: parked, Next: []status{active, archived}},
		{Status: archived, Next: []status{active}},
	},
	brain.Leaf: {
		{Status: draft, Next: []status{inReview}},
		{Status: inReview, Next: []status{decided, superseded}},
		{Status: decided, Next: []status{specified, hardening, superseded}},
		{Status: hardening, Next: []status{decided, specified, superseded}},
		{Status: specified, Next: []status{building, decided, hardening, superseded}},
		{Status: building, Next: []status{built, decided, superseded}},
		{Status: built, Next: []status{decided, superseded}},
		{Status: superseded},
	},
	brain.Spec: {
		{Status: draft, Next: []status{ready, stale}},
		{Status: ready, Next: []status{building, stale}},
		{Status: building, Next: []status{built, stale}},
		{Status: built, Next: []status{stale}},
		{Status: stale, Next: []status{draft, ready}},
	},
}

var maturities = []string{"exploring", "refining", "locking"}

// specsFor lists the statuses that a leaf's impl-spec may have; other leaves are not judged.
var specsFor = map[status][]status{
	specified:  {ready},
	building:   {building},
	built:      {built},
	hardening:  {ready, building, built},
	superseded: {ready, built, stale},
}

// leafFor is the status that a leaf takes when it follows its impl-spec.
var leafFor = map[status]status{ready: specified, building: building, built: built, stale: decided}

// buildChain is the part of a leaf's life in which it follows its impl-spec.
var buildChain = []status{decided, specified, building, built}

func statusOf(document *brain.Document) status { return status(document.Status.Text) }

// hasKnownStatus is false for a status that is missing or unknown, which only one rule reports.
func hasKnownStatus(document *brain.Document) bool {
	return lifecycles[document.Kind].Has(statusOf(document))
}
