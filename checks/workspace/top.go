package workspace

import (
	"brainwatch/model"
	"brainwatch/model/git"
)

// Top is the directory from which a code host resolves paths: the top of the
// repository, even where the workspace is a directory or a submodule in it.
func (s *State) Top() string {
	outer := s.Dir
	if model.Within(s.WorkDir, s.Dir) {
		outer = s.WorkDir
	}
	for _, dir := range []string{outer, s.Dir} {
		if repo, ok := git.Find(dir); ok {
			return repo.Top
		}
	}
	return outer
}
