package main

import (
	"fmt"
	"os"
	"os/exec"
	"slices"
	"strings"
)

// A target is a GOOS and a GOARCH.
type target struct{ system, processor string }

var allTargets = []target{
	{"linux", "amd64"}, {"linux", "arm64"},
	{"darwin", "amd64"}, {"darwin", "arm64"},
	{"windows", "amd64"}, {"windows", "arm64"},
}

func (t target) String() string { return t.system + "/" + t.processor }

// parseTargets takes an empty list for all targets.
func parseTargets(list string) ([]target, error) {
	var targets []target
	for name := range strings.FieldsSeq(list) {
		system, processor, _ := strings.Cut(name, "/")
		named := target{system, processor}
		if !slices.Contains(allTargets, named) {
			return nil, fmt.Errorf("%q is not one of the targets %v", name, allTargets)
		}
		targets = append(targets, named)
	}
	if len(targets) == 0 {
		return allTargets, nil
	}
	return targets, nil
}

// runGo returns what a go command prints. GOFLAGS and the rest of the environment apply.
func (t target) runGo(arguments ...string) ([]byte, error) {
	command := exec.Command("go", arguments...)
	command.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+t.system, "GOARCH="+t.processor)
	command.Stderr = os.Stderr
	output, err := command.Output()
	if err != nil {
		return nil, fmt.Errorf("go %s: %w", arguments[0], err)
	}
	return output, nil
}
