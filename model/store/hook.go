package store

import (
	"io/fs"
	"path/filepath"

	"brainwatch/model"
	"brainwatch/model/git"
)

// Git runs what lies among its hooks, and a repository can bring along a journal or a ledger. So the hooks are
// not opened as a place: all that may happen there is that our own script comes or goes.

var ownHook = model.Content{Exists: true, Data: []byte(git.PreCommitScript)}

// isOwnHook reports whether a record only creates or deletes our script, where git looks for it.
func (w *Writer) isOwnHook(record FileRecord) bool {
	script := hashOf(ownHook)
	comesOrGoes := record.Before == "" && record.After == script || record.Before == script && record.After == ""
	return comesOrGoes && resolveParent(w.abs(record.Path)) == w.hookPath()
}

// hookPath is "" where the hook is not this repository's own, or is among its files, whose links open no place.
func (w *Writer) hookPath() string {
	repo, found := git.Find(w.home)
	if !found {
		return ""
	}
	hooks, err := repo.Hooks()
	amongFiles := model.Within(repo.Top, hooks.Dir) && !model.Within(repo.CommonDir, hooks.Dir)
	if err != nil || hooks.Shared || amongFiles {
		return ""
	}
	return resolveParent(hooks.PreCommit())
}

// mayEdit is mayReplace for a file whose contents are known.
func (w *Writer) mayEdit(record FileRecord) error {
	if w.isOwnHook(record) {
		return nil
	}
	return w.mayReplace(w.abs(record.Path))
}

// mayMake is mayReplace for a directory that a write makes on its way.
func (w *Writer) mayMake(dir string) error {
	err := w.mayReplace(dir)
	if err == nil {
		return nil
	}
	if hook := w.hookPath(); hook != "" && model.Within(resolveParent(dir), filepath.Dir(hook)) {
		return nil
	}
	return err
}

// modeOfNew is 0, which leaves it to the umask, for all but a private file and the hook: git skips one that is
// not executable.
func modeOfNew(content model.Content) fs.FileMode {
	if content.Private {
		return 0o600
	}
	if content.Equal(ownHook) {
		return 0o755
	}
	return 0
}
