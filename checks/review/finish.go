package review

import (
	"cmp"
	"math"
	"path"
	"slices"
	"strconv"
	"strings"

	"brainwatch/model"
	"brainwatch/model/review"
)

// files returns every file of the unit, the candidate among them.
func (w *walk) files() []*review.Document {
	var files []*review.Document
	var collect func(at string)
	collect = func(at string) {
		if document := w.document(at); document != nil && document != w.candidate {
			files = append(files, document)
		}
		for _, entry := range w.view.List(at) {
			collect(model.Join(at, entry.Name))
		}
	}
	collect(w.Unit)
	if w.candidate != nil {
		files = append(files, w.candidate)
	}
	return files
}

// position orders a file by round, then by the layout. It is false for one that the layout has no place for.
func (w *walk) position(file *review.Document) (round, index int, known bool) {
	layout := review.UnitFiles
	if dir := path.Dir(file.Path); dir != w.Unit {
		var err error
		round, err = strconv.Atoi(strings.TrimPrefix(path.Base(dir), "round-"))
		if err != nil {
			return math.MaxInt, 0, false
		}
		layout = slices.Concat([]string{review.Amend}, w.seats, review.AfterSeats)
	}
	index = slices.Index(layout, file.Stage())
	if index < 0 {
		return round, len(layout), false
	}
	return round, index, true
}

// finish judges what the walk did not reach, and settles the status.
func (w *walk) finish() {
	unread := slices.DeleteFunc(w.files(), func(file *review.Document) bool { return w.read[file.Path] })
	slices.SortStableFunc(unread, func(a, b *review.Document) int {
		aRound, aIndex, _ := w.position(a)
		bRound, bIndex, _ := w.position(b)
		return cmp.Or(cmp.Compare(aRound, bRound), cmp.Compare(aIndex, bIndex))
	})
	for _, file := range unread {
		if _, _, known := w.position(file); file.Fault != nil || known && !file.HardFlagged() {
			(&visit{w, file}).hasShape()
		}
	}
	if absent := w.commits.absent(); len(absent) > 0 {
		w.complain(absentCommit, fileOf(w.Unit, 0, review.Unit), 1, w.commits.explain(absent))
	}
	w.settleState()
	if !w.hasError("") && w.State != Stopped && w.State != Aborted {
		if len(unread) > 0 {
			w.complain(outOfTurn, unread[0].Path, 1, "the walk does not read this file: "+w.turn())
		} else {
			w.reportQuestions()
		}
	}
	w.TreeUnreviewed = len(w.Unverified) > 0 || w.verified != w.Snapshot || w.verified == ""
	w.Owed, w.Approved = sorted(w.Owed), sorted(w.Approved)
	w.Closed, w.Unverified = sorted(w.Closed), sorted(w.Unverified)
	w.Next, w.UnverifiedRoasts = append([]string{}, w.Next...), append([]int{}, w.UnverifiedRoasts...)
	w.Problems = w.errors("")
}

func (w *walk) reportQuestions() {
	for _, question := range w.Questions {
		w.problems = append(w.problems, &problem{
			code: openQuestion, file: question.file, line: question.line,
			offences: []string{question.ID + ": " + question.Text}, subject: question.ID,
		})
	}
}

func (w *walk) settleState() {
	w.Questions = []*Question{}
	stops := func(answer review.Node) bool { return answer.Get("choice").Text == stop }
	if slices.ContainsFunc(w.answers.Items, stops) {
		w.State = Stopped
	} else if w.aborted {
		w.State = Aborted
	}
	if w.State == Stopped || w.State == Aborted {
		w.Next, w.Owed, w.Approved, w.amendRound = nil, nil, nil, 0
		return
	}
	w.askAboutAttempts()
	for _, question := range w.raised {
		if question.answer == "" {
			w.Questions = append(w.Questions, question)
		}
	}
	slices.SortFunc(w.Questions, func(a, b *Question) int { return strings.Compare(a.ID, b.ID) })
}

// turn says in words what is due.
func (w *walk) turn() string {
	if len(w.Next) == 0 {
		return "the unit is in state " + string(w.State) + ", and no stage is due"
	}
	return "the unit is in state " + string(w.State) + ", and next is " + strings.Join(w.Next, ", ")
}
