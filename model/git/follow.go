package git

import (
	"fmt"
	"strconv"
	"strings"
	"time"
)

// A Revision is a commit that touched a file, with the path that the file had there, from the repository's top.
type Revision struct {
	Commit, Subject, Path string
	Time                  time.Time
}

// Follow lists the commits of a file that lead to commit, newest first, through renames. It ends where the file was
// added or copied, since an earlier file of that name or content is another one.
func Follow(top, commit, path string) ([]Revision, error) {
	output, err := Run(top, "log", "--follow", "--root", "--topo-order", "--name-status", "-z",
		"--format=%H %at %s", commit, "--", ":(literal)"+path)
	if err != nil {
		return nil, err
	}
	var revisions []Revision
	var revision Revision
	for words := Names(output); len(words) > 0; {
		word := strings.TrimLeft(words[0], "\n")
		words = words[1:]
		if hash, rest, _ := strings.Cut(word, " "); isHash(hash) {
			seconds, subject, _ := strings.Cut(rest, " ")
			unix, _ := strconv.ParseInt(seconds, 10, 64) // a broken date is the epoch, as git shows it
			revision = Revision{Commit: hash, Subject: subject, Time: time.Unix(unix, 0).UTC()}
			continue
		}
		change, paths := strings.TrimRight(word, "0123456789"), 1
		if change == "R" || change == "C" {
			paths = 2
		}
		if len(words) < paths {
			return nil, fmt.Errorf("git log of %s ends in the middle of a commit", path)
		}
		revision.Path = words[paths-1]
		words = words[paths:]
		if change != "D" {
			revisions = append(revisions, revision)
		}
		if change == "A" || change == "C" {
			break
		}
	}
	return revisions, nil
}
