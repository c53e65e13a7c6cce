package vault

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/vault"
)

// A gate is one rule of the pre-flight: it speaks against a move while it has offenders.
type gate struct {
	rule      string
	of        vault.Type
	to        status
	complaint string
	offenders func(view checks.View, document *vault.Document) []*vault.Document
}

func (g gate) message(offenders []*vault.Document) string {
	return g.complaint + ": " + checks.Some(namesOf(offenders))
}

var blockers = []gate{
	{"decision_derived_from_accepted", vault.Decision, accepted, "it derives from a design that is not accepted",
		func(view checks.View, decision *vault.Document) []*vault.Document {
			var offenders []*vault.Document
			for _, edge := range decision.Edges {
				if edge.Kind != "derived_from" || isRepeat(decision, edge) {
					continue
				}
				// What does not exist is not accepted either.
				design := targetOrStandIn(view, decision, edge)
				if !is(design, accepted) {
					offenders = append(offenders, design)
				}
			}
			return offenders
		}},
	{"design_brief_frames_not_draft", vault.Design, accepted, "the problem that it frames is still a draft",
		func(view checks.View, design *vault.Document) []*vault.Document {
			return only(targets(view, design, "frames"), vault.Problem, draft)
		}},
	{"design_brief_depends_on_inquiry_resolved", vault.Design, accepted, "it depends on an inquiry that is still open",
		func(view checks.View, design *vault.Document) []*vault.Document {
			return only(targets(view, design, "depends_on"), vault.Inquiry, open)
		}},
	{"arc_all_inquiries_closed", vault.Arc, closed, "one of its inquiries is still open",
		func(view checks.View, arc *vault.Document) []*vault.Document {
			return only(sources(view, arc, "arc"), vault.Inquiry, open)
		}},
}

var framersWarning = gate{"problem_brief_obsolete_warns_framers", vault.Problem, obsolete,
	"a design still frames this problem",
	func(view checks.View, problem *vault.Document) []*vault.Document {
		return only(sources(view, problem, "frames"), vault.Design)
	}}

// undecidable gates stop a move under the rule of a blocker that cannot tell whether it has offenders. Their causes
// have findings of their own, so K-09 does not ask them.
var undecidable = []gate{
	{"design_brief_frames_not_draft", vault.Design, accepted, "what it frames does not exist, or cannot be read",
		func(view checks.View, design *vault.Document) []*vault.Document {
			return unknownTargets(view, design, "frames", vault.Problem)
		}},
	{"design_brief_depends_on_inquiry_resolved", vault.Design, accepted,
		"what it depends on does not exist, or cannot be read",
		func(view checks.View, design *vault.Document) []*vault.Document {
			return unknownTargets(view, design, "depends_on", vault.Inquiry)
		}},
	{"arc_all_inquiries_closed", vault.Arc, closed, "the status or the arc of an inquiry cannot be read",
		unknownInquiries},
}

// unknownTargets returns what the edges of one kind name, where that may be of a type and has no status to go by.
func unknownTargets(view checks.View, from *vault.Document, kind string, of vault.Type) []*vault.Document {
	var unknown []*vault.Document
	for _, edge := range from.Edges {
		if edge.Kind != kind || isRepeat(from, edge) {
			continue
		}
		if to := targetOrStandIn(view, from, edge); !to.Type.Known() || to.Type == of && !hasKnownStatus(to) {
			unknown = append(unknown, to)
		}
	}
	return unknown
}

// targetOrStandIn gives an edge that leads nowhere an artifact with nothing but a name.
func targetOrStandIn(view checks.View, from *vault.Document, edge vault.Edge) *vault.Document {
	return cmp.Or(resolve(view, from, edge), &vault.Document{Header: model.Header{ID: edge.Target}})
}

// unknownInquiries returns the inquiries that may be open members of an arc.
func unknownInquiries(view checks.View, arc *vault.Document) []*vault.Document {
	unknown := slices.DeleteFunc(only(sources(view, arc, "arc"), vault.Inquiry), hasKnownStatus)
	mentionsArc := func(edge vault.Edge) bool {
		return edge.Nested && edge.Kind == "arc" && strings.Contains(edge.Target, arc.Name())
	}
	for _, inquiry := range only(checks.Find[*vault.Document](view, vault.NestedArcs), vault.Inquiry, open) {
		if slices.ContainsFunc(inquiry.Edges, mentionsArc) {
			unknown = append(unknown, inquiry)
		}
	}
	return unknown
}

func gatesTo(document *vault.Document, to status, among []gate) []gate {
	var gates []gate
	for _, gate := range among {
		if gate.of == document.Type && gate.to == to {
			gates = append(gates, gate)
		}
	}
	return gates
}

func objections(view checks.View, document *vault.Document, gates ...gate) []checks.Objection {
	var raised []checks.Objection
	for _, gate := range gates {
		offenders := gate.offenders(view, document)
		if len(offenders) == 0 {
			continue
		}
		objection := checks.Objection{Rule: gate.rule, Message: gate.message(offenders)}
		for _, offender := range artifactsOf(view, offenders) {
			objection.Offenders = append(objection.Offenders, offender.Mention())
		}
		raised = append(raised, objection)
	}
	return raised
}
