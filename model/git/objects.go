package git

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// Names splits the output of a command that was run with -z.
func Names(output []byte) []string {
	return strings.FieldsFunc(string(output), func(r rune) bool { return r == 0 })
}

// ResolveCommit returns the full hash of the commit that a revision names.
func ResolveCommit(dir, revision string) (string, error) {
	output, err := Run(dir, "rev-parse", "--quiet", "--verify", "--end-of-options", revision+"^{commit}")
	if failure, ok := errors.AsType[*Error](err); ok && failure.Status == 1 {
		return "", notInHistory(dir, fmt.Errorf("%q names no commit in this repository", revision))
	}
	if _, inRepository := Find(dir); err != nil && !inRepository {
		return "", fmt.Errorf("%s is not in a git repository, so %q names no commit", dir, revision)
	}
	return strings.TrimSpace(string(output)), err
}

// Tree maps the path of each regular file of a commit to the hash of its blob.
func Tree(dir, commit string) (map[string]string, error) {
	output, err := Run(dir, "ls-tree", "-r", "-z", "--full-tree", commit)
	blobs := map[string]string{}
	for _, entry := range Names(output) {
		about, path, _ := strings.Cut(entry, "\t")
		if fields := strings.Fields(about); len(fields) == 3 && strings.HasPrefix(fields[0], "100") {
			blobs[path] = fields[2]
		}
	}
	return blobs, err
}

// A Runner runs git with some input.
type Runner func(stdin []byte, args ...string) ([]byte, error)

// Blobs reads files by hash, or as COMMIT:PATH, in one run of git. What is absent or no file is left out.
func Blobs(run Runner, names []string) (map[string][]byte, error) {
	blobs := map[string][]byte{}
	breaksLine := func(name string) bool { return strings.ContainsAny(name, "\r\n\x00") }
	names = slices.DeleteFunc(slices.Clone(names), breaksLine)
	if len(names) == 0 {
		return blobs, nil
	}
	output, err := run([]byte(strings.Join(names, "\n")+"\n"), "cat-file", "--batch=%(objecttype) %(objectsize)")
	for _, name := range names {
		var header []byte
		header, output, _ = bytes.Cut(output, []byte("\n"))
		kind, digits, _ := strings.Cut(string(header), " ")
		if size, notNumber := strconv.Atoi(digits); notNumber == nil && size < len(output) {
			if kind == "blob" {
				blobs[name] = output[:size]
			}
			output = output[size+1:]
		}
	}
	return blobs, err
}

// MergeBase returns the best common ancestor of a revision and a commit.
func MergeBase(dir, revision, commit string) (string, error) {
	other, err := ResolveCommit(dir, revision)
	if err != nil {
		return "", err
	}
	output, err := Run(dir, "merge-base", other, commit)
	if err != nil {
		return "", notInHistory(dir, fmt.Errorf("%s and %.12s have no common ancestor: %w", revision, commit, err))
	}
	return strings.TrimSpace(string(output)), nil
}
