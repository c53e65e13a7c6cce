package brain

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/model/brain"
)

// isBinding is true of a leaf that is past its review and not superseded.
func isBinding(artifact checks.Artifact) bool {
	binding := []status{decided, hardening, specified, building, built}
	return artifact.Type == string(brain.Leaf) && slices.Contains(binding, status(artifact.Status))
}
