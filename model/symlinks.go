package model

import (
	"errors"
	"path"
	"path/filepath"
)

var (
	errBrokenLink  = errors.New("it is a symbolic link that leads to nothing, or into a loop")
	errLinkOutside = errors.New("it is a symbolic link that leads out of the workspace")
	errLinkLoop    = errors.New("it is a symbolic link that loops back to a directory above it")
	errLinkInLink  = errors.New("it is a symbolic link to a directory, below another such link")
)

// A link remembers where a symbolic link led, since a change there is a change here.
type link struct {
	path   string
	target string // empty when the link is broken
}

func (s *Snapshot) linkAt(at string) link {
	return link{path: at, target: s.resolved(s.Abs(at))}
}

// reachedBy reports whether a change at the absolute path may show through the link.
func (l link) reachedBy(changed string) bool {
	return l.target == "" || Overlap(l.target, changed)
}

// mayFollow says why a symbolic link is not followed. Links to directories are
// followed one deep, which ends every loop without a record of the way taken.
func (s *Snapshot) mayFollow(at string, entry Entry) error {
	target := s.resolved(s.Abs(at))
	root := s.resolved(s.origin.Dir)
	parent := s.resolved(s.Abs(path.Dir(at)))
	switch {
	case entry.Kind == BrokenLink:
		return errBrokenLink
	case target == "":
		return nil // the link exists only in a Draft, which has moved it
	case !Within(root, target) && !Within(s.resolved(s.origin.Boundary), target):
		return errLinkOutside
	case !entry.IsDir():
		return nil
	case Within(target, parent):
		return errLinkLoop
	case parent != filepath.Join(root, filepath.FromSlash(path.Dir(at))):
		return errLinkInLink
	}
	return nil
}

func (s *Snapshot) resolved(abs string) string {
	target, err := EvalSymlinks(s.origin.Disk, abs)
	if err != nil {
		return ""
	}
	return target
}
