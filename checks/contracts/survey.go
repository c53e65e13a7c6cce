package contracts

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/git"
)

const (
	surveyLength  = 25
	surveyCommits = "1000"
)

// A Survey lists the directories that most deserve a contract.
type Survey struct {
	Candidates []Candidate `json:"candidates"`
}

// A Candidate is a directory, weighed by its size and by how often it changes.
type Candidate struct {
	Path     string  `json:"path"`
	Files    int     `json:"files"`
	Commits  int     `json:"commits"`
	Weight   int     `json:"weight"`
	Contract *string `json:"contract"`
}

// TakeSurvey needs no contract. Without git, or without commits, every weight is 0.
func TakeSurvey(view checks.View) Survey {
	files, dirOf := map[string]int{}, map[string]string{}
	for _, file := range checks.All[*contracts.File](view) {
		if dir := path.Dir(file.Path); dir != "." && isCode(file) {
			files[dir]++
			dirOf[file.Path] = dir
		}
	}
	commits := map[string]int{}
	newest := []string{"log", "--no-merges", "--no-renames", "--root", "--relative", "-n", surveyCommits}
	log, _ := view.Git(nil, append(newest, "--name-only", "-z", "--format=%x01")...)
	for commit := range strings.SplitSeq(string(log), "\x01") {
		touched := map[string]bool{}
		for _, name := range git.Names([]byte(commit)) {
			touched[dirOf[strings.TrimPrefix(name, "\n")]] = true
		}
		for dir := range touched {
			commits[dir]++
		}
	}
	survey, all := Survey{Candidates: []Candidate{}}, sourceContracts(view)
	for dir, count := range files {
		if count >= 2 {
			candidate := Candidate{dir, count, commits[dir], count * commits[dir], nearestContract(all, dir)}
			survey.Candidates = append(survey.Candidates, candidate)
		}
	}
	slices.SortFunc(survey.Candidates, func(a, b Candidate) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), strings.Compare(a.Path, b.Path))
	})
	survey.Candidates = survey.Candidates[:min(surveyLength, len(survey.Candidates))]
	return survey
}

// nearestContract is the one at or above a directory, not counting the root's.
func nearestContract(all []*contracts.File, dir string) *string {
	for ; dir != "."; dir = path.Dir(dir) {
		for _, file := range all {
			if path.Dir(file.Path) == dir {
				return &file.Path
			}
		}
	}
	return nil
}
