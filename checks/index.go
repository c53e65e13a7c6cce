package checks

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"github.com/tidwall/btree"

	"brainwatch/model"
	"brainwatch/model/markdown"
	"brainwatch/model/parallel"
)

// An Index holds the references of a workspace: those that its sources give, and the links of
// every Markdown file that git does not ignore. It never changes. Paths are absolute.
type Index struct {
	workspace string
	files     *btree.BTreeG[indexedFile]
	arrows    *btree.BTreeG[arrow]
}

type indexedFile struct {
	path       string
	references []Reference
}

// An arrow says that a file refers to a target.
type arrow struct {
	target, file string
}

// NewIndex reads every file that can hold a reference.
func NewIndex(disk model.Disk, workspace string, roots []View) *Index {
	index := &Index{
		workspace: workspace,
		files:     btree.NewBTreeG(func(a, b indexedFile) bool { return a.path < b.path }),
		arrows: btree.NewBTreeG(func(a, b arrow) bool {
			return cmp.Or(strings.Compare(a.target, b.target), strings.Compare(a.file, b.file)) < 0
		}),
	}
	files := model.UnignoredFiles(disk, workspace, markdown.IsFile)
	for _, root := range roots {
		snapshot := root.world.snapshot
		for path := range snapshot.Paths() {
			if markdown.IsFile(path) || root.world.source.References != nil && snapshot.Document(path) != nil {
				files = append(files, snapshot.Abs(path))
			}
		}
	}
	slices.Sort(files)
	index.read(disk, roots, slices.Compact(files))
	return index
}

// Files lists the files that were read.
func (x *Index) Files() []string {
	var paths []string
	for _, file := range x.files.Items() {
		paths = append(paths, file.path)
	}
	return paths
}

// In returns the references in a file, or in the files below a directory.
func (x *Index) In(path string) []Reference {
	var found []Reference
	for _, file := range x.below(path) {
		found = append(found, file.references...)
	}
	return found
}

// Into returns the references that lead to a path, or to anything below it, by file.
func (x *Index) Into(path string) []Reference {
	var found []Reference
	for _, referrer := range x.referrers(path) {
		file, _ := x.files.Get(indexedFile{path: referrer})
		for _, reference := range file.references {
			if model.Within(path, reference.Target.Path) {
				found = append(found, reference)
			}
		}
	}
	return found
}

func (x *Index) below(path string) []indexedFile {
	var files []indexedFile
	x.files.Ascend(indexedFile{path: path}, func(file indexedFile) bool {
		if model.Within(path, file.path) {
			files = append(files, file)
		}
		return strings.HasPrefix(file.path, path)
	})
	return files
}

func (x *Index) referrers(path string) []string {
	var files []string
	x.arrows.Ascend(arrow{target: path}, func(found arrow) bool {
		if model.Within(path, found.target) {
			files = append(files, found.file)
		}
		return strings.HasPrefix(found.target, path)
	})
	slices.Sort(files)
	return slices.Compact(files)
}

// After returns the index once some changes are made, in order. Disk and roots show their result.
// Only the files that they write or move, and those that refer to what moves, are read again.
func (x *Index) After(disk model.Disk, roots []View, changes ...model.Change) *Index {
	next := &Index{workspace: x.workspace, files: x.files.Copy(), arrows: x.arrows.Copy()}
	stale := map[string]bool{}
	for _, change := range changes {
		for _, path := range next.reachedBy(change) {
			next.drop(path)
			stale[path] = true
		}
		moved := map[string]bool{}
		for path := range stale {
			moved[change.Destination(path)] = true
		}
		stale = moved
	}
	next.read(disk, roots, slices.Collect(maps.Keys(stale)))
	return next
}

func (x *Index) reachedBy(change model.Change) []string {
	var paths []string
	for _, edit := range change.Edits {
		paths = append(paths, edit.Path)
	}
	for _, move := range change.Moves {
		for _, file := range x.below(move.From) {
			paths = append(paths, file.path)
		}
		paths = slices.Concat(paths, x.referrers(move.From), x.referrers(move.To))
	}
	return paths
}

func (x *Index) drop(path string) {
	file, _ := x.files.Delete(indexedFile{path: path})
	for _, reference := range file.references {
		x.arrows.Delete(arrow{reference.Target.Path, path})
	}
}

func (x *Index) read(disk model.Disk, roots []View, paths []string) {
	files := make([]indexedFile, len(paths))
	parallel.Each(len(paths), func(i int) { files[i] = x.readFile(disk, roots, paths[i]) })
	for _, file := range files {
		if file.path == "" {
			continue
		}
		x.files.Set(file)
		for _, reference := range file.references {
			x.arrows.Set(arrow{reference.Target.Path, file.path})
		}
	}
}

// readFile is zero for a file that no move may edit. That includes a symbolic link, whose text is another file's.
func (x *Index) readFile(disk model.Disk, roots []View, file string) indexedFile {
	if entry := disk.Stat(file); entry.Kind != model.Regular || entry.Link {
		return indexedFile{}
	}
	var references []Reference
	for _, root := range roots {
		if !model.Within(root.Dir(), file) {
			continue
		}
		source, path := root.world.source, model.Relative(root.Dir(), file)
		if source.Frozen != nil && source.Frozen(root, path) {
			return indexedFile{}
		}
		if document := root.Document(path); document != nil && source.References != nil {
			references = append(references, source.References(root, document)...)
		}
	}
	if markdown.IsFile(file) {
		data, _ := disk.Read(file, nil) // what cannot be read links to nothing
		references = append(references, MarkdownLinks(x.workspace, file, data)...)
	}
	return indexedFile{path: file, references: oneToAPlace(references)}
}

// oneToAPlace keeps the first of the references that start at the same place, and sorts them by line.
func oneToAPlace(references []Reference) []Reference {
	type place struct {
		offset int
		field  string
	}
	taken := map[place]bool{}
	references = slices.DeleteFunc(references, func(reference Reference) bool {
		at := place{reference.Span.Start, reference.Field.String()}
		repeated := taken[at]
		taken[at] = true
		return repeated
	})
	slices.SortStableFunc(references, func(a, b Reference) int { return cmp.Compare(a.Line, b.Line) })
	return references
}
