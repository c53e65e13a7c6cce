package workspace

import (
	"path/filepath"
	"sync/atomic"

	"brainwatch/model"
	"brainwatch/model/watch"
)

// SetDisk makes the workspace read another disk, such as an overlay with an editor's newest text; nil is the real
// one. Changed lists the absolute paths at which it differs from the last. The state that is returned reads it.
func (w *Workspace) SetDisk(disk model.Disk, changed ...string) *State {
	w.mu.Lock()
	defer w.mu.Unlock()
	before := w.disk.get()
	w.disk.set(disk)
	var batch watch.Batch
	for _, path := range changed {
		batch.Paths = append(batch.Paths, topmostChange(before, w.disk.get(), path))
	}
	w.take(batch)
	return w.State()
}

// topmostChange is path, or the directory above it that comes or goes with it.
func topmostChange(before, after model.Disk, path string) string {
	dir := filepath.Dir(path)
	if before.Stat(dir).Exists() == after.Stat(dir).Exists() {
		return path
	}
	return topmostChange(before, after, dir)
}

// A currentDisk reads whichever disk the workspace was given last. It serves the survey, which lives on from
// one disk to the next and answers the watcher's goroutine. Snapshots and states keep the disk that get returns.
type currentDisk struct {
	disk atomic.Pointer[model.Disk]
}

func (c *currentDisk) get() model.Disk { return *c.disk.Load() }

func (c *currentDisk) set(disk model.Disk) {
	if disk == nil {
		disk = model.RealDisk{}
	}
	c.disk.Store(&disk)
}

func (c *currentDisk) isReal() bool {
	_, isReal := c.get().(model.RealDisk)
	return isReal
}

func (c *currentDisk) Unwrap() model.Disk { return c.get() }

func (c *currentDisk) Stat(path string) model.Entry { return c.get().Stat(path) }

func (c *currentDisk) List(dir string) ([]model.Entry, error) { return c.get().List(dir) }

func (c *currentDisk) Read(path string, buffer []byte) ([]byte, error) {
	return c.get().Read(path, buffer)
}
