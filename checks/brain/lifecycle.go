package brain

import (
	"slices"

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

// A stage is a status with the moves that lead away from it.
type stage struct {
	status status
	next   []status
}

var lifecycles = map[brain.Kind][]stage{
	brain.Thread: {
		{active, []status{parked, inReview, archived}},
		{inReview, []status{active}},
		{parked, []status{active, archived}},
		{archived, []status{active}},
	},
	brain.Leaf: {
		{draft, []status{inReview}},
		{inReview, []status{decided, superseded}},
		{decided, []status{specified, hardening, superseded}},
		{hardening, []status{decided, specified, superseded}},
		{specified, []status{building, decided, hardening, superseded}},
		{building, []status{built, decided, superseded}},
		{built, []status{decided, superseded}},
		{superseded, nil},
	},
	brain.Spec: {
		{draft, []status{ready, stale}},
		{ready, []status{building, stale}},
		{building, []status{built, stale}},
		{built, []status{stale}},
		{stale, []status{draft, ready}},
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

func statusesOf(kind brain.Kind) []status {
	var statuses []status
	for _, stage := range lifecycles[kind] {
		statuses = append(statuses, stage.status)
	}
	return statuses
}

// stageOf is false for a status that is missing or unknown, which only one rule reports.
func stageOf(document *brain.Document) (stage, bool) {
	stages := lifecycles[document.Kind]
	if i := slices.IndexFunc(stages, func(s stage) bool { return s.status == statusOf(document) }); i >= 0 {
		return stages[i], true
	}
	return stage{}, false
}

func statusOf(document *brain.Document) status { return status(document.Status.Text) }

func hasKnownStatus(document *brain.Document) bool {
	_, known := stageOf(document)
	return known
}
