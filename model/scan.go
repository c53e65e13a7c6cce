package model

import (
	"cmp"
	"errors"
	"hash/maphash"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"slices"

	"brainwatch/model/parallel"
)

// A scanner reads parts of a root from the disk.
type scanner struct {
	from     *Snapshot // its documents are kept where the content is the same
	like     *Snapshot // if set, its documents are taken instead
	listings Listings
	progress *Progress
	links    []link
}

// scan returns a node for each of paths that exists, and for all below them.
func (s *scanner) scan(paths []string) []*node {
	level := make([]*node, len(paths))
	parallel.Each(len(paths), func(i int) { level[i] = s.visit(paths[i]) })
	level = slices.DeleteFunc(level, func(n *node) bool { return n == nil })

	var nodes []*node
	for len(level) > 0 {
		nodes = append(nodes, level...)
		directories := slices.DeleteFunc(level, func(n *node) bool { return !n.entered })
		children := make([][]*node, len(directories))
		parallel.Each(len(directories), func(i int) { children[i] = s.enter(directories[i]) })
		level = slices.Concat(children...)
	}

	var files []*node
	for _, node := range nodes {
		if node.read {
			files = append(files, node)
		}
		if node.entry.Link && node.path != "." {
			s.links = append(s.links, s.from.linkAt(node.path))
		}
	}
	s.readAll(files)
	return nodes
}

func (s *scanner) visit(at string) *node {
	origin := s.from.origin
	entry := origin.Disk.Stat(s.from.Abs(at))
	if at == "." {
		if !entry.IsDir() {
			return nil
		}
		return &node{path: at, entry: entry, entered: true}
	}
	if !entry.Exists() || !s.spelledOnDisk(at) {
		return nil
	}
	found := s.admit(at, entry)
	if !found.entry.Exists() {
		return nil
	}
	return &found
}

// spelledOnDisk guards against disks that ignore case, where the old name of a
// file that was renamed from node.md to NODE.md still answers.
func (s *scanner) spelledOnDisk(at string) bool {
	if runtime.GOOS == "linux" {
		return true
	}
	entries, _ := s.from.origin.Disk.List(s.from.Abs(path.Dir(at)))
	_, found := findEntry(entries, path.Base(at))
	return found
}

// admit returns the zero node for what the format skips.
func (s *scanner) admit(at string, entry Entry) node {
	if IsTemporary(entry.Name) {
		return node{} // on Windows, to hold it open would fail the write
	}
	format := &s.from.origin.Format
	switch format.Wants(at, entry) {
	case Read:
		return node{path: at, entry: entry, read: !entry.IsDir(), entered: entry.IsDir(), named: format.IndexNames}
	case Name:
		return node{path: at, entry: entry, named: format.IndexNames}
	default:
		return node{}
	}
}

func (s *scanner) enter(dir *node) []*node {
	entries, err := s.list(dir)
	if err != nil {
		dir.entered = false
		s.parse(dir, nil, err)
		return nil
	}
	block := make([]node, 0, len(entries))
	children := make([]*node, 0, len(entries))
	dir.children = make([]Entry, 0, len(entries))
	for _, entry := range entries {
		if child := s.admit(Join(dir.path, entry.Name), entry); child.entry.Exists() {
			block = append(block, child)
			children = append(children, &block[len(block)-1])
			dir.children = append(dir.children, entry)
		}
	}
	return children
}

func (s *scanner) list(dir *node) ([]Entry, error) {
	if dir.entry.Link && dir.path != "." {
		if err := s.from.mayFollow(dir.path, dir.entry); err != nil {
			return nil, err
		}
	}
	abs := s.abs(dir.path)
	if entries, ok := s.listings[abs]; ok {
		return entries, nil
	}
	return s.from.origin.Disk.List(abs)
}

func (s *scanner) readAll(files []*node) {
	if s.progress != nil {
		s.progress.Found.Add(int64(len(files)))
	}
	parallel.For(len(files), func(buffer *[]byte, i int) {
		if *buffer == nil {
			*buffer = make([]byte, 0, 64<<10)
		}
		data, err := s.content(files[i], *buffer)
		if cap(data) > cap(*buffer) {
			*buffer = data
		}
		s.parse(files[i], data, err)
		if s.progress != nil {
			s.progress.Read.Add(1)
		}
	})
}

func (s *scanner) content(file *node, buffer []byte) ([]byte, error) {
	if file.entry.Link {
		if err := s.from.mayFollow(file.path, file.entry); err != nil {
			return nil, err
		}
	}
	if file.entry.Kind != Regular {
		return nil, errSpecial
	}
	return s.from.origin.Disk.Read(s.abs(file.path), buffer)
}

func (s *scanner) parse(file *node, data []byte, err error) {
	if err != nil {
		err = cause(err)
		if errors.Is(err, os.ErrPermission) {
			err = errUnreadable
		}
		file.hash = ^maphash.String(s.from.seed, err.Error())
	} else {
		file.hash = maphash.Bytes(s.from.seed, data)
	}
	if old, ok := cmp.Or(s.like, s.from).nodes.get(file.path); ok && old.same(file) {
		file.document = old.document
		return
	}
	file.document = s.from.origin.Format.Parse(File{Path: file.path, Entry: file.entry, Data: data, Err: err})
}

var errUnreadable = errors.New("permission to read it is denied")

// abs is Snapshot.Abs for a path that is known to be clean.
func (s *scanner) abs(at string) string {
	if at == "." {
		return s.from.origin.Dir
	}
	return s.from.origin.Dir + string(filepath.Separator) + filepath.FromSlash(at)
}

func (n *node) same(other *node) bool {
	return n.entry == other.entry && n.hash == other.hash && n.read == other.read && n.entered == other.entered
}
