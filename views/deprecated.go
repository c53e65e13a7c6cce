package views

import (
	"brainwatch/checks"
	"brainwatch/checks/layer"
)

// Context shows the layer's documents that apply to a path.
//
// Deprecated: `context` now answers for every source, with a checks.Context.
func Context(context layer.Context) string {
	shared := func(document layer.ContextDocument) checks.ContextDocument { return checks.ContextDocument(document) }
	return documentTables(Each(context.Documents, shared), Each(context.Excluded, shared))
}
