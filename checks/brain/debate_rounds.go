package brain

import (
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
)

var roundGaps = checks.Rule{
	Code:     "V-19",
	Severity: checks.Error,
	Summary:  "a debate skips a round",
	Why:      "Each round answers the one before, so a gap means that a part of the argument is lost.",
	Repair:   "Restore the missing round, or number the rounds from round-01 without gaps.",
	Example: checks.Example{
		Wrong: "project-brain/threads/retries/debate/round-02",
		Right: "project-brain/threads/retries/debate/round-01",
	},
	Check: onSound(func(pass *checks.Pass, owner *brain.Document) {
		if dir, ok := debateOf(pass.View, owner); ok {
			if missing := missingRounds(pass.View, dir); len(missing) > 0 {
				pass.Reportf(1, "%s/ lacks %s", dir, checks.Some(missing))
			}
		}
	}),
}

var roundNames = checks.Rule{
	Code:     "N-04",
	Severity: checks.Error,
	Summary:  "a debate round is not named round-NN, or rounds without an owner have a gap",
	Why:      "Rounds are found and ordered by a name with two digits.",
	Repair:   "Name the rounds round-01, round-02 and so on.",
	Fix:      "Pads the number.",
	Example: checks.Example{
		Wrong: "project-brain/threads/retries/debate/round-1",
		Right: "project-brain/threads/retries/debate/round-01",
	},
	Check: checks.OnDirectories(func(pass *checks.Pass, dir string) {
		if !holdsRounds(dir) {
			return
		}
		for _, entry := range pass.List(dir) {
			at := model.Join(dir, entry.Name)
			digits, isRound := strings.CutPrefix(strings.ToLower(entry.Name), "round-")
			_, wellNamed := roundNumber(entry.Name)
			if !entry.IsDir() || !isRound || wellNamed || hasOwner(pass.View, at) {
				continue
			}
			report := pass.ReportAt(at, 0, "%s is not of the form round-NN", entry.Name)
			if n, err := strconv.Atoi(digits); err == nil && n > 0 && n < 100 {
				report.Remedy(renaming(at, roundName(n)))
			}
		}
		if missing := missingRounds(pass.View, dir); len(missing) > 0 && !hasOwner(pass.View, dir) {
			pass.Reportf(0, "this debate lacks %s", checks.Some(missing)).About("gap")
		}
	}),
}

// holdsRounds is true of debate/, LEAF.debate/ and debate/LEAF/.
func holdsRounds(dir string) bool {
	above, name := path.Split(dir)
	if brain.IsDebate(strings.ToLower(name)) {
		return true
	}
	_, isRound := roundNumber(name)
	return !isRound && strings.EqualFold(path.Base(above), "debate")
}

// debateOf finds the debate directory of a thread or a leaf.
func debateOf(view checks.View, owner *brain.Document) (string, bool) {
	if owner.Kind != brain.Thread && owner.Kind != brain.Leaf {
		return "", false
	}
	stem := owner.Path[:len(owner.Path)-len(".md")]
	if owner.Kind == brain.Leaf && view.Entry(stem+".debate").IsDir() {
		return stem + ".debate", true
	}
	for _, name := range [...]string{"debate", "Debate", "DEBATE"} {
		if shared := model.Join(owner.Dir(), name); view.Entry(shared).IsDir() {
			if own := model.Join(shared, path.Base(stem)); owner.Kind == brain.Leaf && view.Entry(own).IsDir() {
				return own, true
			}
			return shared, true
		}
	}
	return "", false
}

func hasOwner(view checks.View, debate string) bool {
	beside := path.Dir(debate)
	if !brain.IsDebate(strings.ToLower(path.Base(debate))) {
		beside = path.Dir(beside)
	}
	return slices.ContainsFunc(view.List(beside), func(entry model.Entry) bool {
		owner, ok := checks.Get[*brain.Document](view, model.Join(beside, entry.Name))
		if !ok {
			return false
		}
		dir, _ := debateOf(view, owner)
		return dir == debate
	})
}

func roundName(n int) string { return fmt.Sprintf("round-%02d", n) }

func roundNumber(name string) (int, bool) {
	digits, ok := strings.CutPrefix(name, "round-")
	if !ok || len(digits) != 2 || strings.Trim(digits, "0123456789") != "" {
		return 0, false
	}
	n, err := strconv.Atoi(digits)
	return n, err == nil
}

func roundsIn(view checks.View, dir string) []int {
	var rounds []int
	for _, entry := range view.List(dir) {
		if n, ok := roundNumber(entry.Name); ok && entry.IsDir() {
			rounds = append(rounds, n)
		}
	}
	return rounds
}

func missingRounds(view checks.View, dir string) []string {
	var missing []string
	next := 1
	for _, n := range roundsIn(view, dir) {
		for ; next < n; next++ {
			missing = append(missing, roundName(next))
		}
		next = n + 1
	}
	return missing
}
