package contracts

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/contracts"
)

// The statuses of a record.
const (
	provisional = "provisional"
	established = "established"
)

var lifecycle = checks.Lifecycle[string]{
	{Status: provisional, Next: []string{established}},
	{Status: established, Next: []string{provisional}},
}

// lostEvidence returns the files that an established record's Evidence cites, if all of them are gone.
func lostEvidence(view checks.View, record *contracts.Record) []string {
	if record.Value(contracts.Status) != established {
		return nil
	}
	var lost []string
	for _, citation := range citationsOf(view, record) {
		if citation.Field != contracts.Evidence || slices.Contains(lost, citation.Path) {
			continue
		}
		if view.Exists(citation.Path) {
			return nil
		}
		lost = append(lost, citation.Path)
	}
	return lost
}

func proposeDemotion(record recordPass) {
	lost := lostEvidence(record.View, record.Record)
	if len(lost) == 0 {
		return
	}
	proposal := checks.Proposal{
		Artifact: recordArtifact(record.View, record.file, record.Record),
		Request:  checks.Request{To: provisional},
		Rule:     "evidence-gone",
		Reason:   "every file that its Evidence cites is gone; restoring the files is the better remedy",
		Review:   []checks.Review{checks.ReviewHumanDecision},
	}
	for _, path := range lost {
		missing := fileArtifact(record.View, path)
		missing.Status = "missing"
		proposal.Evidence = append(proposal.Evidence, missing)
	}
	record.Propose(proposal)
}

func moves(_ checks.View, artifact checks.Artifact) []checks.Move {
	return lifecycle.Moves(artifact.Status, nil)
}

// setStatus changes one word. That a record is established is for a person to say.
func setStatus(draft *checks.Draft, artifact checks.Artifact, request checks.Request) (checks.Objections, error) {
	record := contractAt(draft.View(), artifact.Path).Contract.RecordAround(artifact.Line)
	edit := checks.ReplaceFix("", artifact.Path, record.Field(contracts.Status).Parts[0].Span, request.To)
	return checks.Objections{ForPerson: request.To == established}, edit.Apply(draft)
}
