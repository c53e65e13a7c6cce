package instructions

import (
	"fmt"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/nearest"
)

// A Loading is what the agents load for one path.
type Loading struct {
	Path   string `json:"path"`
	Agents []Load `json:"agents"`
}

// A Load is what one agent loads. Bytes leaves out the files on demand, and Cut is how many are over the Limit.
type Load struct {
	Agent string       `json:"agent"`
	Bytes int          `json:"bytes"`
	Limit *int         `json:"limit"`
	Cut   int          `json:"cut"`
	Files []LoadedFile `json:"files"`
	// Trouble is why the agent's settings could not be read.
	Trouble error `json:"-"`
}

// A LoadedFile is a real file, with the importer, symbolic link or glob that brings it in.
type LoadedFile struct {
	Path  string  `json:"path"`
	When  When    `json:"when"`
	Via   *string `json:"via"`
	Bytes int     `json:"bytes"`
}

// AgentNames lists the agents in the order of their table.
func AgentNames() []string {
	var names []string
	for _, row := range agents {
		names = append(names, row.name)
	}
	return names
}

func knownAgent(name string) error {
	known := AgentNames()
	if slices.Contains(known, name) {
		return nil
	}
	return fmt.Errorf("the agent is %s, not %q%s", checks.OneOf(known), name, nearest.DidYouMean(name, known))
}

// For tells what the named agents, or else all, load for a path. That is absolute or from the root, and need not exist.
func For(view checks.View, at string, names ...string) (Loading, error) {
	for _, name := range names {
		if err := knownAgent(name); err != nil {
			return Loading{}, err
		}
	}
	loading := Loading{Path: model.Relative(view.Dir(), view.Abs(at))}
	if !filepath.IsLocal(loading.Path) {
		return Loading{}, fmt.Errorf("%s is outside the workspace %s; paths are from its root", at, view.Dir())
	}
	for _, row := range agents {
		if len(names) == 0 || slices.Contains(names, row.name) {
			loading.Agents = append(loading.Agents, newLoader(view, row).load(loading.Path))
		}
	}
	return loading, nil
}

func (l loader) load(at string) Load {
	load := Load{Agent: l.name, Limit: l.budget, Files: []LoadedFile{}, Trouble: l.trouble}
	for _, taken := range l.forPath(at) {
		bytes, ok := l.sizeOf(taken)
		if !ok {
			continue
		}
		load.Files = append(load.Files, LoadedFile{taken.path, taken.when, orNull(taken.via), bytes})
		if taken.when != OnDemand {
			load.Bytes += bytes
		}
	}
	if l.budget != nil {
		load.Cut = max(0, load.Bytes-*l.budget)
	}
	return load
}

// sizeOf reads an import that has no document, and so learns only now whether the agent skips it.
func (l loader) sizeOf(taken pick) (bytes int, loads bool) {
	if taken.file != nil {
		return taken.file.Bytes, true
	}
	data, err := l.view.Read(taken.path)
	return len(data), err == nil && !l.isTooLarge(len(data))
}

func orNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// An Instruction is a file that applies to a path.
type Instruction struct {
	Path string `json:"path"`
	When When   `json:"when"`
}

// Applying lists what one agent loads for a path, or with "" what any does. Each file comes once, as soon as any
// agent loads it, and those on demand come last. The list is never nil.
func Applying(view checks.View, at, agent string) ([]Instruction, error) {
	var names []string
	if agent != "" {
		names = append(names, agent)
	}
	loading, err := For(view, at, names...)
	var files []LoadedFile
	for _, load := range loading.Agents {
		files = append(files, load.Files...)
	}
	slices.SortStableFunc(files, func(a, b LoadedFile) int { return sooner(a.When, b.When) })
	applying, seen := []Instruction{}, map[string]bool{}
	for _, file := range files {
		if !seen[file.Path] {
			applying = append(applying, Instruction{file.Path, file.When})
		}
		seen[file.Path] = true
	}
	return applying, err
}
