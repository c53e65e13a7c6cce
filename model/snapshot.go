package model

import (
	"hash/maphash"
	"iter"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
)

// A Snapshot is the files of one source root at one moment. It never changes:
// Refresh returns the next one, which shares all that stayed the same.
// Its paths are from the root, with forward slashes; the root itself is ".".
type Snapshot struct {
	origin    Origin
	seed      maphash.Seed
	nodes     table[*node]
	loaded    []*node                    // as a cold load found them, which is also how they lie in memory
	index     map[string]table[[]string] // space, then name, then sorted paths
	links     []link
	files     int
	artifacts int
}

// Origin says where a snapshot is read from.
type Origin struct {
	Dir    string
	Format Format
	Disk   Disk
	// Boundary is the directory, beside Dir, that symbolic links may lead into.
	Boundary string
}

type node struct {
	path     string
	entry    Entry
	document Document
	children []Entry
	hash     uint64 // of the content, or of the reason why there is none
	read     bool
	entered  bool
	named    bool // it is found by its NameKey
}

// Progress counts the files of a load, for whoever waits on it.
type Progress struct {
	Found atomic.Int64
	Read  atomic.Int64
}

// Load reads a root. One that does not exist gives an empty snapshot.
// Listings, which may be nil, spares it the directories that a Survey has just listed.
func Load(origin Origin, listings Listings, progress *Progress) *Snapshot {
	return LoadLike(nil, origin, listings, progress)
}

// LoadLike is Load beside another state of the root, or nil, whose documents it takes for the files that are alike.
func LoadLike(like *Snapshot, origin Origin, listings Listings, progress *Progress) *Snapshot {
	snapshot := &Snapshot{origin: origin, seed: maphash.MakeSeed(), index: map[string]table[[]string]{}}
	scanner := scanner{from: snapshot, listings: listings, progress: progress}
	if like != nil && origin.Format.Shareable {
		snapshot.seed, scanner.like = like.seed, like
	}
	if origin.Format.Prepare != nil {
		scanner.listings = origin.Format.Prepare(listings)
	}
	nodes := scanner.scan([]string{"."})
	snapshot.links, snapshot.loaded = scanner.links, nodes
	var indexing sync.WaitGroup
	indexing.Go(func() { snapshot.fillIndex(nodes) })
	snapshot.fillNodes(nodes)
	indexing.Wait()
	return snapshot
}

func (s *Snapshot) fillNodes(nodes []*node) {
	s.nodes.base = make(map[string]*node, len(nodes))
	for _, node := range nodes {
		s.nodes.base[node.path] = node
		s.count(node, 1)
	}
}

func (s *Snapshot) fillIndex(nodes []*node) {
	sizes := map[string]int{}
	for _, node := range nodes {
		for _, key := range node.keys() {
			sizes[key.Space]++
		}
	}
	for space, size := range sizes {
		s.index[space] = table[[]string]{base: make(map[string][]string, size)}
	}
	for _, node := range nodes {
		for _, key := range node.keys() {
			names := s.index[key.Space].base
			names[key.Name] = append(names[key.Name], node.path)
		}
	}
	for _, space := range s.index {
		for name, paths := range space.base {
			if len(paths) > 1 {
				slices.Sort(paths)
				space.base[name] = slices.Compact(paths)
			}
		}
	}
}

// Origin says where the snapshot was read from.
func (s *Snapshot) Origin() Origin { return s.origin }

// Abs turns a path from the root into an absolute one, and leaves an absolute one alone.
func (s *Snapshot) Abs(path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(s.origin.Dir, filepath.FromSlash(path))
}

// Entry describes path. What the Format skips is missing.
func (s *Snapshot) Entry(path string) Entry {
	if node, ok := s.nodes.get(path); ok {
		return node.entry
	}
	return Entry{}
}

// Document returns what was parsed at path, or nil.
func (s *Snapshot) Document(path string) Document {
	if node, ok := s.nodes.get(path); ok {
		return node.document
	}
	return nil
}

// List returns the entries of dir by name. The caller must not alter them.
func (s *Snapshot) List(dir string) []Entry {
	if node, ok := s.nodes.get(dir); ok {
		return node.children
	}
	return nil
}

// Entered reports whether dir is a directory whose entries the snapshot holds.
func (s *Snapshot) Entered(dir string) bool {
	node, ok := s.nodes.get(dir)
	return ok && node.entered
}

// Parsed reports whether the snapshot follows the content of path.
func (s *Snapshot) Parsed(path string) bool {
	node, ok := s.nodes.get(path)
	return ok && node.read
}

// Holds reports whether data is what the snapshot parsed at path.
func (s *Snapshot) Holds(path string, data []byte) bool {
	node, ok := s.nodes.get(path)
	return ok && node.read && node.hash == maphash.Bytes(s.seed, data)
}

// Lookup returns the sorted paths of the documents that have key. The caller must not alter them.
func (s *Snapshot) Lookup(key Key) []string {
	paths, _ := s.index[key.Space].get(key.Name)
	return paths
}

// Documents returns every document, sorted by path.
func (s *Snapshot) Documents() []Document {
	documents := make([]Document, 0, s.artifacts)
	for node := range s.nodes.all() {
		if node.document != nil {
			documents = append(documents, node.document)
		}
	}
	slices.SortFunc(documents, func(a, b Document) int { return strings.Compare(a.Head().Path, b.Head().Path) })
	return documents
}

// Paths yields each path that holds a document or is an entered directory, in no order.
func (s *Snapshot) Paths() iter.Seq[string] {
	return func(yield func(string) bool) {
		nodes := s.nodes.all()
		if s.nodes.edits == nil {
			nodes = slices.Values(s.loaded)
		}
		for node := range nodes {
			if (node.document != nil || node.entered) && !yield(node.path) {
				return
			}
		}
	}
}

// FileCount is the number of files whose content the snapshot follows.
func (s *Snapshot) FileCount() int { return s.files }

// ArtifactCount is the number of documents that are not auxiliary.
func (s *Snapshot) ArtifactCount() int { return s.artifacts }

func (s *Snapshot) count(node *node, by int) {
	if node.read {
		s.files += by
	}
	if node.document != nil && !node.document.Head().Auxiliary {
		s.artifacts += by
	}
}

func (n *node) keys() []Key {
	if n == nil {
		return nil
	}
	var keys []Key
	if n.document != nil {
		keys = n.document.Head().Keys
	}
	if n.named {
		return append(slices.Clip(keys), NameKey(n.entry.Name))
	}
	return keys
}

// Join is path.Join for a clean directory of a snapshot and one name.
func Join(dir, name string) string {
	if dir == "." {
		return name
	}
	return dir + "/" + name
}
