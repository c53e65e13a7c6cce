package agent

import (
	"brainwatch/checks/instructions"
	"brainwatch/checks/workspace"
)

func (s server) addInstructionQuestions() {
	ask(s, "instructions_list", "List the memory files, rules, skills, subagents and commands that coding agents "+
		"load, each with its size and the agents that load it.", instructionsList)
	ask(s, "instructions_for", "Tell which instruction files each coding agent loads for a path, in order, "+
		"and how many bytes its limit cuts off.", instructionsFor)
}

type listingResult struct {
	instructions.Listing
	Page
}

func instructionsList(state *workspace.State, in Paging) (listingResult, error) {
	if _, err := need(state, instructions.Name); err != nil {
		return listingResult{}, err
	}
	listing := instructions.List(state.Views(instructions.Name)[0])
	return paged(listing.Files, in, func(files []instructions.ListedFile, page Page) listingResult {
		return listingResult{instructions.Listing{Files: files}, page}
	}), nil
}

type loadingArguments struct {
	Path  string `json:"path,omitempty" jsonschema:"a file or directory from the root, which need not exist yet"`
	Agent string `json:"agent,omitempty" jsonschema:"only this agent"`
	Paging
}

type loadingResult struct {
	instructions.Loading
	Page
}

// instructionsFor pages through the files of all agents as one list. Every page has each agent with its sums.
func instructionsFor(state *workspace.State, in loadingArguments) (loadingResult, error) {
	if _, err := need(state, instructions.Name); err != nil {
		return loadingResult{}, err
	}
	var agents []string
	if in.Agent != "" {
		agents = append(agents, in.Agent)
	}
	loading, err := instructions.For(state.Views(instructions.Name)[0], in.Path, agents...)
	if err != nil {
		return loadingResult{}, err
	}
	return paged(entriesOf(loading), in.Paging, func(entries []loadEntry, page Page) loadingResult {
		return loadingResult{narrowed(loading, entries), page}
	}), nil
}

// A loadEntry is a file, with the index of the agent that loads it.
type loadEntry struct {
	agent int
	file  instructions.LoadedFile
}

// entriesOf puts the files on demand last, so that one agent's skills push no other's memory off the first page.
func entriesOf(loading instructions.Loading) []loadEntry {
	var unasked, onDemand []loadEntry
	for i, load := range loading.Agents {
		for _, file := range load.Files {
			if file.When == instructions.OnDemand {
				onDemand = append(onDemand, loadEntry{i, file})
			} else {
				unasked = append(unasked, loadEntry{i, file})
			}
		}
	}
	return append(unasked, onDemand...)
}

func narrowed(loading instructions.Loading, entries []loadEntry) instructions.Loading {
	part := instructions.Loading{Path: loading.Path}
	for _, load := range loading.Agents {
		load.Files = []instructions.LoadedFile{}
		part.Agents = append(part.Agents, load)
	}
	for _, entry := range entries {
		load := &part.Agents[entry.agent]
		load.Files = append(load.Files, entry.file)
	}
	return part
}
