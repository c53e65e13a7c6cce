package decisions

import (
	"brainwatch/checks"
	"brainwatch/model/decisions"
)

// inForce is true of an accepted record, in whichever words its dialect says so.
func inForce(artifact checks.Artifact) bool { return artifact.Status == string(decisions.Accepted) }
