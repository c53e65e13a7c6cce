package views

import (
	"fmt"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/instructions"
)

// InstructionList shows each file with the agents that load it.
func InstructionList(listing instructions.Listing) string {
	if len(listing.Files) == 0 {
		return "There is no file for an agent to load. `brainwatch --once` says what is wrong.\n"
	}
	header := []string{"KIND", "BYTES", "LINES", "AGENTS", "PATH"}
	return Table(header, Each(listing.Files, func(file instructions.ListedFile) []string {
		agents, path := "-", file.Path
		if len(file.Agents) > 0 {
			agents = strings.Join(file.Agents, ",")
		}
		if len(file.Aliases) > 0 {
			path += " (also " + checks.Some(file.Aliases) + ")"
		}
		return []string{file.Kind, strconv.Itoa(file.Bytes), strconv.Itoa(file.Lines), agents, path}
	}))
}

// Loading shows what each agent loads for a path, in order.
func Loading(loading instructions.Loading) string {
	return strings.Join(Each(loading.Agents, func(load instructions.Load) string {
		text := load.Agent + ": " + loadSummary(load) + "\n"
		if load.Trouble != nil {
			text += "  " + Clean(load.Trouble.Error()) + "; the defaults are assumed\n"
		}
		return text + Indent(Table(nil, Each(load.Files, loadedRow)), "  ")
	}), "\n")
}

func loadSummary(load instructions.Load) string {
	switch {
	case len(load.Files) == 0:
		return "loads nothing"
	case load.Limit == nil:
		return checks.Count(load.Bytes, "byte")
	case load.Cut > 0:
		return fmt.Sprintf("%d of %d bytes; the last %d are cut", load.Bytes, *load.Limit, load.Cut)
	}
	return fmt.Sprintf("%d of %d bytes", load.Bytes, *load.Limit)
}

func loadedRow(file instructions.LoadedFile) []string {
	path := file.Path
	if file.Via != nil {
		path += " (via " + *file.Via + ")"
	}
	return []string{string(file.When), fmt.Sprintf("%6d", file.Bytes), path}
}
