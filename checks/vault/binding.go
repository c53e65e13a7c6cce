package vault

import (
	"brainwatch/checks"
	"brainwatch/model/vault"
)

// isBinding is true of an accepted decision.
func isBinding(artifact checks.Artifact) bool {
	return artifact.Type == string(vault.Decision) && status(artifact.Status) == accepted
}
