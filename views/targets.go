package views

import (
	"fmt"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/workspace"
)

// Targets is the answer of `generate --check`.
type Targets struct {
	OK    bool                `json:"ok"`
	Files []layer.TargetState `json:"files"`
}

// NewTargets gives the paths of one layer's instruction files from the workspace.
func NewTargets(state *workspace.State, view checks.View, files []layer.TargetState) Targets {
	targets := Targets{OK: true}
	for _, file := range files {
		file.Path = state.Show(view.Abs(file.Path))
		targets.OK = targets.OK && file.Fresh()
		targets.Files = append(targets.Files, file)
	}
	return targets
}

// Human has a line for each file.
func (t Targets) Human() string {
	var text strings.Builder
	for _, file := range t.Files {
		fmt.Fprintf(&text, "%-8s %s\n", file.State, Clean(file.Path))
	}
	if !t.OK {
		text.WriteString("Run `brainwatch generate`.\n")
	}
	return text.String()
}
