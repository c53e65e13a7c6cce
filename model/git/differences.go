package git

import (
	"slices"
	"strings"
)

// A Difference is one path that two states do not share. Its names are from the top. From is "" for what was
// added, To for what was deleted, and they differ for what git takes for a rename.
type Difference struct{ From, To string }

// Renames are looked for in a change of any usual size, whatever the user's limit is.
const findRenames, renameLimit = "-M", "-l5000"

// BetweenCommits lists how a commit differs from a base, which is "" for none.
func (r Repo) BetweenCommits(base, commit string) ([]Difference, error) {
	return r.differences([]string{"diff-tree", "-r"}, base, commit)
}

// InIndex lists how the index differs from a base.
func (r Repo) InIndex(base string) ([]Difference, error) {
	return r.differences([]string{"diff-index", "--cached", "--ita-invisible-in-index"}, base)
}

// InCheckout lists the files that may differ from a base, with the untracked ones that git does not ignore.
// A file that was only touched is among them: to tell, `git diff` would write the index.
func (r Repo) InCheckout(base string) ([]Difference, error) {
	found, err := r.differences([]string{"diff-index"}, base)
	if err != nil {
		return nil, err
	}
	untracked, err := Run(r.Top, "ls-files", "-z", "--others", "--exclude-standard")
	for _, name := range Names(untracked) {
		if isRepository := strings.HasSuffix(name, "/"); !isRepository {
			found = append(found, Difference{To: name})
		}
	}
	return found, err
}

func (r Repo) differences(command []string, base string, others ...string) (found []Difference, err error) {
	if base == "" {
		base, err = r.emptyTree()
		if err != nil {
			return nil, err
		}
	}
	args := slices.Concat(command, []string{"-z", "--name-status", findRenames, renameLimit, base}, others)
	output, err := Run(r.Top, append(args, "--")...)
	for fields := Names(output); len(fields) >= 2; fields = fields[2:] {
		status, difference := fields[0], Difference{From: fields[1], To: fields[1]}
		switch {
		case status == "A":
			difference.From = ""
		case status == "D":
			difference.To = ""
		case strings.HasPrefix(status, "R") && len(fields) >= 3:
			difference.To = fields[2]
			fields = fields[1:]
		}
		found = append(found, difference)
	}
	return found, err
}
