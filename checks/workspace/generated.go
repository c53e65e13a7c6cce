package workspace

import (
	"path/filepath"

	"brainwatch/checks"
)

// A Generated is a generated file with the root that it belongs to.
type Generated struct {
	checks.GeneratedFile
	Root string
}

// Abs is the absolute path of the file.
func (g Generated) Abs() string { return filepath.Join(g.Root, filepath.FromSlash(g.Path)) }

// Regenerate returns the job that writes a generated file anew, and its verb. It is false for another tool's file.
func (s *State) Regenerate(file Generated) (job Job, verb string, ours bool) {
	if file.Command == "" {
		return Rebuild(file.Root), "rebuild", true
	}
	for _, result := range s.Results {
		for _, action := range result.Source().Actions {
			if result.Dir() == file.Root && file.Command == "brainwatch "+action.Name() {
				return Act(result.Source().Name, file.Root, action, nil), action.Verb, true
			}
		}
	}
	return Job{}, "", false
}

// Generated lists the files that are made from others. It reads them.
func (s *State) Generated() []Generated {
	var files []Generated
	for _, result := range s.Results {
		if generated := result.Source().Generated; generated != nil {
			for _, file := range generated(result.View()) {
				files = append(files, Generated{file, result.Dir()})
			}
		}
	}
	return files
}
