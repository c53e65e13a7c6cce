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
