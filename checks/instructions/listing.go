package instructions

import (
	"brainwatch/checks"
	"brainwatch/model/instructions"
)

// A Listing is every file that agents look for, by path.
type Listing struct {
	Files []ListedFile `json:"files"`
}

// A ListedFile is a real file, with its other names and the agents that load it for some path.
type ListedFile struct {
	Path    string   `json:"path"`
	Kind    string   `json:"kind"`
	Name    *string  `json:"name"`
	Bytes   int      `json:"bytes"`
	Lines   int      `json:"lines"`
	Aliases []string `json:"aliases"`
	Agents  []string `json:"agents"`
}

// List describes the workspace's instructions.
func List(view checks.View) Listing {
	listing, uses := Listing{Files: []ListedFile{}}, usesByPath(view)
	for _, file := range checks.All[*instructions.Document](view) {
		if file.Kind.Listed() {
			listing.Files = append(listing.Files, ListedFile{
				Path: file.Path, Kind: string(file.Kind), Name: orNull(file.Name), Bytes: file.Bytes, Lines: file.Lines,
				Aliases: append([]string{}, file.Aliases...), Agents: agentsOf(uses[file.Path]),
			})
		}
	}
	return listing
}

// A use is one agent's loading of a file.
type use struct {
	agent agent
	pick
}

// usesByPath gives each file its uses in the order of the table.
func usesByPath(view checks.View) map[string][]use {
	uses := map[string][]use{}
	for _, row := range agents {
		for _, taken := range newLoader(view, row).anywhere() {
			uses[taken.path] = append(uses[taken.path], use{row, taken})
		}
	}
	return uses
}

func agentsOf(uses []use) []string {
	names := []string{}
	for _, use := range uses {
		names = append(names, use.agent.name)
	}
	return names
}
