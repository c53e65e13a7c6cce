package git

import (
	"cmp"
	"os"
	"path/filepath"
	"slices"
	"sync/atomic"
)

// Tracked lists, sorted, the paths from dir that git's index holds. Outside a repository there are none.
// The caller must not alter the list: it is shared until the index changes.
func Tracked(dir string) ([]string, error) {
	repo, ok := Find(dir)
	if !ok {
		return nil, nil
	}
	version, isKnown := versionOf(repo.Index())
	latest := latestListing.Load()
	if isKnown && latest != nil && latest.dir == dir && latest.version.same(version) {
		return latest.names, nil
	}
	output, err := Run(dir, "ls-files", "-z", "--cached")
	names := slices.Clip(Names(output))
	slices.Sort(names)
	if isKnown && err == nil {
		latestListing.Store(&indexListing{dir, version, names})
	}
	return names, err
}

// An indexListing is what one version of an index tracks below a directory.
type indexListing struct {
	dir     string
	version indexVersion
	names   []string
}

// latestListing spares each source, and each save, a run of git.
var latestListing atomic.Pointer[indexListing]

// An indexVersion has the end of the file, where git puts a checksum, since two writes may share a time and a size.
type indexVersion struct {
	file os.FileInfo
	end  [sha1Size]byte
}

const sha1Size = 20

func versionOf(index string) (version indexVersion, ok bool) {
	info, err := os.Stat(index)
	if err != nil || !info.Mode().IsRegular() {
		return version, false
	}
	file, err := os.Open(index)
	if err != nil {
		return version, false
	}
	defer func() { _ = file.Close() }() // it was only read
	version.file = info
	_, err = file.ReadAt(version.end[:], info.Size()-sha1Size)
	return version, err == nil
}

func (v indexVersion) same(other indexVersion) bool {
	isSameWrite := v.file.ModTime().Equal(other.file.ModTime()) && v.file.Size() == other.file.Size()
	return isSameWrite && v.end == other.end && os.SameFile(v.file, other.file)
}

// Index is the file that lists what the repository tracks.
func (r Repo) Index() string {
	return cmp.Or(r.inheritedIndex(), filepath.Join(r.Dir, "index"))
}

// inheritedIndex is GIT_INDEX_FILE, if that was meant for this repository.
// A hook of `git commit -a` finds what is about to be committed only there.
func (r Repo) inheritedIndex() string {
	given := os.Getenv("GIT_INDEX_FILE")
	if given == "" {
		return ""
	}
	current, _ := Find(".")
	index, owner := absolute(current.Top, given), current.Dir
	if exists(filepath.Join(filepath.Dir(index), "HEAD")) {
		owner = filepath.Dir(index)
	}
	if !exists(index) || !isSameFile(owner, r.Dir) {
		return ""
	}
	return index
}

// indexVariable passes the inherited index on to a run of git in dir.
func indexVariable(dir string) []string {
	if repo, ok := Find(dir); ok && repo.inheritedIndex() != "" {
		return []string{"GIT_INDEX_FILE=" + repo.Index()}
	}
	return nil
}

func isSameFile(a, b string) bool {
	first, firstErr := os.Stat(a)
	second, secondErr := os.Stat(b)
	return firstErr == nil && secondErr == nil && os.SameFile(first, second)
}
