package history

import (
	"bytes"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/markdown"
)

// LastChanged maps lines of a file, as the view holds it, to the commit that last changed each, by `git blame -w -M`.
// A line that is not committed gets HEAD. One of which nothing is known is left out.
//
// It blames the file as HEAD has it, and finds the view's lines there by their text: so an edit needs no new blame.
func LastChanged(view checks.View, file string, lines []int) map[int]string {
	if len(lines) == 0 {
		return nil
	}
	repo, hasHistory := open(view)
	name, inside := repo.name(file)
	data, err := view.Read(file)
	if !hasHistory || !inside || err != nil {
		return nil
	}
	name, committed, err := repo.committed(name)
	if err != nil {
		return nil
	}
	now, then := squeezedLines(data), squeezedLines(committed)
	commits, places := map[int]string{}, map[int]int{}
	var wanted []int
	for _, line := range lines {
		if line < 1 || line > len(now) {
			continue
		}
		if place := placeOf(line, now, then); place > 0 {
			places[line] = place
			wanted = append(wanted, place)
		} else {
			commits[line] = repo.head
		}
	}
	blamed := repo.blame(name, wanted, len(then))
	for line, place := range places {
		if commit := blamed[place]; commit != "" {
			commits[line] = commit
		}
	}
	return commits
}

// committed returns a file's name and text in HEAD, from before any staged rename. A new file has no text.
func (r repository) committed(name string) (string, []byte, error) {
	read := func(name string) ([]byte, error) {
		wanted := object{r.head, name}.String()
		blobs, err := git.Blobs(r.view.AskCommits, []string{wanted})
		return blobs[wanted], err
	}
	data, err := read(name)
	if data != nil || err != nil {
		return name, data, err
	}
	for from, to := range r.staged() {
		if to == name {
			data, err = read(from)
			return from, data, err
		}
	}
	return name, nil, nil
}

// squeezedLines are a file's lines without their white space, which `blame -w` ignores.
func squeezedLines(data []byte) []string {
	var lines []string
	for line := range markdown.Lines(data) {
		lines = append(lines, string(bytes.Join(bytes.Fields(line.Text), nil)))
	}
	return lines
}

// placeOf finds a line of one text in an earlier one, or gives 0. Lines that are alike pair off in order.
func placeOf(line int, now, then []string) int {
	text, twinsAbove := now[line-1], 0
	for _, above := range now[:line-1] {
		if above == text {
			twinsAbove++
		}
	}
	for i, earlier := range then {
		if earlier != text {
			continue
		}
		if twinsAbove == 0 {
			return i + 1
		}
		twinsAbove--
	}
	return 0
}

// An authorship is the question which commit last changed a line of a file in head.
type authorship struct {
	head, name string
	line       int
}

// blameContext is the lines blamed on each side of a wanted one: -M sees no move in less than 20 letters.
const blameContext = 2

func (r repository) blame(name string, lines []int, lineCount int) map[int]string {
	known, commits := r.remembered(), map[int]string{}
	var unknown []int
	var ranges []string
	for _, line := range slices.Compact(slices.Sorted(slices.Values(lines))) {
		if commit, ok := known.Load(authorship{r.head, name, line}); ok {
			commits[line] = commit.(string)
			continue
		}
		unknown = append(unknown, line)
		ranges = append(ranges, fmt.Sprintf("-L%d,%d", max(line-blameContext, 1), min(line+blameContext, lineCount)))
	}
	if len(unknown) == 0 {
		return commits
	}
	file := model.Relative(r.view.Site().Workspace, r.view.Abs(r.path(name)))
	flags := []string{"blame", "--incremental", "-w", "-M", "--no-ignore-revs-file"}
	output, err := r.view.Git(nil, slices.Concat(flags, ranges, []string{r.head, "--", file})...)
	if err != nil {
		return commits
	}
	blamed, mayDeepen := parseBlame(string(output)), git.IsShallow(r.top)
	for _, line := range unknown {
		commits[line] = blamed[line]
		if !mayDeepen {
			known.Store(authorship{r.head, name, line}, blamed[line])
		}
	}
	return commits
}

// parseBlame reads --incremental: each entry runs from "COMMIT OLD-LINE LINE COUNT" to "filename NAME".
func parseBlame(output string) map[int]string {
	commits, startsEntry := map[int]string{}, true
	for line := range strings.Lines(output) {
		if fields := strings.Fields(line); startsEntry && len(fields) == 4 {
			first, _ := strconv.Atoi(fields[2])
			count, _ := strconv.Atoi(fields[3])
			for i := range count {
				commits[first+i] = fields[0]
			}
		}
		startsEntry = strings.HasPrefix(line, "filename ")
	}
	return commits
}
