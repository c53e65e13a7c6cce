package vault

import (
	"brainwatch/checks"
	"brainwatch/model/vault"
)

// inForce is true of an accepted decision.
func inForce(artifact checks.Artifact) bool {
	return artifact.Type == string(vault.Decision) && status(artifact.Status) == accepted
}
