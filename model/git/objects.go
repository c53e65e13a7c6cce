package git

import (
	"bytes"
	"errors"
	"fmt"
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
		return "", fmt.Errorf("%q names no commit in this repository", revision)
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

// Blobs reads objects by hash, in one run of git. Those that the clone lacks are left out.
func Blobs(dir string, hashes []string) (map[string][]byte, error) {
	blobs := map[string][]byte{}
	if len(hashes) == 0 {
		return blobs, nil
	}
	output, err := RunInput(dir, []byte(strings.Join(hashes, "\n")+"\n"), "cat-file", "--batch")
	for len(output) > 0 {
		var header []byte
		header, output, _ = bytes.Cut(output, []byte("\n"))
		if fields := strings.Fields(string(header)); len(fields) == 3 {
			if size, _ := strconv.Atoi(fields[2]); size < len(output) {
				blobs[fields[0]], output = output[:size], output[size+1:]
			}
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
		return "", fmt.Errorf("%s and %.12s have no common ancestor: %w", revision, commit, err)
	}
	return strings.TrimSpace(string(output)), nil
}
