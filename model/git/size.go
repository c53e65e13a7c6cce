package git

import (
	"os"
	"path/filepath"
)

const (
	// bytesPerObject is what each object adds to the index of a pack.
	bytesPerObject = 28
	// looseDirectories share the loose objects evenly, by the first byte of their hashes.
	looseDirectories = 256
)

// RoughObjectCount estimates how many objects the repository stores, without the cost of a process.
func (r Repo) RoughObjectCount() int64 {
	objects := filepath.Join(r.CommonDir, "objects")
	loose, _ := os.ReadDir(filepath.Join(objects, "17")) // what is not there holds nothing
	packs, _ := os.ReadDir(filepath.Join(objects, "pack"))
	count := int64(len(loose)) * looseDirectories
	for _, entry := range packs {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) == ".idx" {
			count += info.Size() / bytesPerObject
		}
	}
	return count
}
