package decisions

import (
	"brainwatch/checks"
	"brainwatch/model/decisions"
)

// isBinding is true of an accepted record, in whichever words its dialect says so.
func isBinding(artifact checks.Artifact) bool { return artifact.Status == string(decisions.Accepted) }
