package review

import (
	"fmt"
	"slices"

	"brainwatch/checks"
	"brainwatch/model/review"
)

// A walk goes through the steps of a unit, judging each file as it gets there, and stops at the first that is not done.
// Each step takes its files with some checks, and is false if the walk ends there.
// What the steps find is kept as problems, from which the rules report, and as questions for a person.
type walk struct {
	Status
	view checks.View
	// candidate stands in for the file at its path, so that a result is judged before it is stored.
	candidate *review.Document
	commits   *commits

	unit, implemented review.Node
	base              string
	seats             []string
	answers           review.Node

	problems  []*problem
	read      map[string]bool
	raised    []*Question
	findings  map[string]review.Node
	decisions map[string]*decision
	// due holds the findings that the next verify owes a decision, and pending the keys that it owes a closure.
	due, pending []string
	// verified is the snapshot of the last verify, and proven that of the last fix if its proof passed.
	verified, proven string
	// reviewedIn is the last round in which seats were due, and so that of their last results.
	reviewedIn int
	// lapsed holds the last questions of rounds that an amend reopened.
	lapsed []*Question
	// amendRound is the round in which an amend is permitted now, or 0.
	amendRound int
	reused     map[int]bool
	aborted    bool
}

// A decision is one ruling of a verify, with what became of it.
type decision struct {
	review.Node
	key                  string
	disposition, closure review.Node
}

func (d *decision) action() string    { return d.Get("action").Text }
func (d *decision) sources() []string { return d.Get("sources").Texts() }

func walkOf(view checks.View, unit string) *walk {
	return checks.Memo(view, "walk "+unit, func(view checks.View) *walk { return newWalk(view, unit, nil) })
}

func newWalk(view checks.View, unit string, candidate *review.Document) *walk {
	w := &walk{
		view: view, candidate: candidate, read: map[string]bool{}, reused: map[int]bool{},
		findings: map[string]review.Node{}, decisions: map[string]*decision{},
	}
	w.Unit, w.State = unit, Implementing
	w.commits = newCommits(view, w.files())
	if w.readUnit() && w.beforeRounds() {
		w.Round = 1
		for w.round() {
			w.Round++
		}
	}
	w.finish()
	return w
}

func fileOf(unit string, round int, stage string) string {
	if round == 0 {
		return unit + "/" + stage + ".json"
	}
	return fmt.Sprintf("%s/round-%d/%s.json", unit, round, stage)
}

func (w *walk) document(path string) *review.Document {
	if w.candidate != nil && w.candidate.Path == path {
		return w.candidate
	}
	document, _ := checks.Get[*review.Document](w.view, path)
	return document
}

// A check judges a file whose shape is sound.
type check func(file *visit)

// take reads a stage of the present round, and returns it if it is in: present, without an error, and no hard flag.
func (w *walk) take(stage string, checks ...check) (review.Node, bool) {
	document := w.document(fileOf(w.Unit, w.Round, stage))
	if document == nil {
		return review.Node{}, false
	}
	w.read[document.Path] = true
	file := &visit{w, document}
	if document.HardFlagged() {
		w.aborted = true
		file.offend(hardFlag, document.Get("report"), "%s raised a hard flag", stage)
		return review.Node{}, false
	}
	if file.hasShape() {
		for _, check := range checks {
			check(file)
		}
	}
	return document.Node, !w.hasError(document.Path)
}

// stopAt ends the walk, and is false so that a step can return it.
func (w *walk) stopAt(state State, next ...string) bool {
	w.State, w.Next = state, next
	return false
}

func (w *walk) readUnit() bool {
	unit, ok := w.take(review.Unit, checkUnit)
	if path := fileOf(w.Unit, 0, review.Unit); w.document(path) == nil {
		w.complain(notJSON, path, 0, "the unit has no unit.json")
	}
	w.unit = unit
	w.base = unit.Get("baseSha").Text
	w.seats = unit.Get("seats").Texts()
	w.Budget = unit.Get("budget").Int()
	w.Snapshot = w.base
	if unit.Get("spec").Exists() {
		w.State = SpecReview
	}
	if answers, ok := w.take(review.Answers); ok {
		w.answers = answers.Get("answers")
	}
	return ok
}

func (w *walk) beforeRounds() bool {
	if w.State == SpecReview {
		gaps, hasGaps := w.take(review.GapFinder)
		_, hasSoundness := w.take(review.Soundness, independentOf(gaps, review.GapFinder))
		if missing := absent(review.GapFinder, hasGaps, review.Soundness, hasSoundness); len(missing) > 0 {
			return w.stopAt(SpecReview, missing...)
		}
	}
	implemented, ok := w.take(review.Implement, checkWriter(w.Snapshot))
	if !ok {
		return w.stopAt(Implementing, review.Implement)
	}
	w.implemented, w.Snapshot = implemented, implemented.Get("snapshotSha").Text
	return true
}

func absent(first string, hasFirst bool, second string, hasSecond bool) (missing []string) {
	if !hasFirst {
		missing = append(missing, first)
	}
	if !hasSecond {
		missing = append(missing, second)
	}
	return missing
}

// round goes through one round, and reports whether another follows.
func (w *walk) round() bool {
	if !w.amend() || !w.review() {
		return false
	}
	decided, questions, ok := w.verify()
	approved := slices.DeleteFunc(slices.Clone(decided), func(d *decision) bool { return d.action() != "approve-fix" })
	switch {
	case !ok:
		return false
	case len(questions) > 0:
		w.carry(approved...)
		return w.await(questions...)
	case len(approved) == 0 && w.proven == w.Snapshot:
		return w.conclude()
	case len(approved) > 0 && w.FixPasses >= w.Budget && !w.await(w.askBudget(approved)):
		return false
	}
	return w.fix(approved)
}

func (w *walk) amend() bool {
	if w.Round == 1 {
		return true
	}
	if w.document(fileOf(w.Unit, w.Round, review.Amend)) == nil {
		started := slices.ContainsFunc(append([]string{review.Verify}, w.seats...), func(stage string) bool {
			return w.document(fileOf(w.Unit, w.Round, stage)) != nil
		})
		if !started {
			w.amendRound = w.Round
		}
		return true
	}
	amendment, ok := w.take(review.Amend, checkWriter(w.Snapshot), checkPlaces)
	if !ok {
		w.amendRound = w.Round
		return w.stopAt(Reviewing, review.Amend)
	}
	w.Snapshot = amendment.Get("snapshotSha").Text
	w.collect(review.Amend, amendment)
	return true
}

func findingID(round int, stage string, index int) string {
	return fmt.Sprintf("r%d:%s:%d", round, stage, index+1)
}

func decisionKey(round, index int) string { return fmt.Sprintf("r%d:d%d", round, index+1) }

func (w *walk) collect(stage string, result review.Node) {
	for i, finding := range result.Get("findings").Items {
		id := findingID(w.Round, stage, i)
		w.findings[id] = finding
		w.due = append(w.due, id)
	}
}

// carry makes the next verify decide the sources of some decisions again.
func (w *walk) carry(decisions ...*decision) {
	for _, decision := range decisions {
		w.due = append(w.due, decision.sources()...)
	}
}

func (w *walk) review() bool {
	w.reused[w.Round] = w.verified == w.Snapshot
	if w.reused[w.Round] {
		return true
	}
	w.reviewedIn = w.Round
	var missing []string
	for _, seat := range w.seats {
		if result, ok := w.take(seat, about(w.Snapshot), checkSeat, checkPlaces); ok {
			w.collect(seat, result)
		} else {
			missing = append(missing, seat)
		}
	}
	if len(missing) > 0 {
		return w.stopAt(Reviewing, missing...)
	}
	return true
}

// verify returns the round's decisions, and the questions that must be answered before anything is fixed.
//
// invariant: No review is accepted with a loose end (project.invariants.md)
func (w *walk) verify() (decided []*decision, questions []*Question, ok bool) {
	result, ok := w.take(review.Verify, about(w.Snapshot), checkSources, checkDecisions, checkQuotes, checkClosures)
	if !ok {
		w.Owed = w.due
		return nil, nil, w.stopAt(Verifying, review.Verify)
	}
	w.Unverified = slices.DeleteFunc(w.Unverified, func(key string) bool { return w.decisions[key].closure.Exists() })
	w.verified = w.Snapshot
	w.due, w.pending, w.UnverifiedRoasts = nil, nil, nil
	for i, node := range result.Get("decisions").Items {
		decided = append(decided, &decision{Node: node, key: decisionKey(w.Round, i)})
		w.decisions[decided[i].key] = decided[i]
	}
	questions = w.askAboutDecisions(decided)
	if limitations := result.Get("limitations"); len(limitations.Items) > 0 {
		questions = append(questions, w.askAboutLimitations(limitations))
	}
	for _, closure := range result.Get("closures").Items {
		fixed := w.decisions[closure.Get("key").Text]
		fixed.closure = closure
		if closure.Get("verdict").Text == "closed" {
			w.Closed = append(w.Closed, fixed.key)
			w.Unverified = slices.DeleteFunc(w.Unverified, func(key string) bool { return key == fixed.key })
		} else {
			w.carry(fixed)
			questions = append(questions, w.askAboutClosure(fixed))
		}
	}
	return decided, questions, true
}

func (w *walk) fix(approved []*decision) bool {
	keys := make([]string, len(approved))
	for i, decision := range approved {
		keys[i] = decision.key
	}
	result, hasFix := w.take(review.Fix, checkWriter(w.verified), checkDispositions(keys))
	roast, hasRoast := w.take(review.Roast, about(w.verified), checkPlaces)
	if hasRoast {
		w.collect(review.Roast, roast)
		w.UnverifiedRoasts = append(w.UnverifiedRoasts, w.Round)
	}
	if hasFix {
		w.takeFix(result)
	}
	if missing := absent(review.Fix, hasFix, review.Roast, hasRoast); len(missing) > 0 {
		w.Approved = keys
		return w.stopAt(Fixing, missing...)
	}
	return w.await(w.askAboutFix(result)...)
}

func (w *walk) takeFix(result review.Node) {
	w.Snapshot = result.Get("snapshotSha").Text
	w.proven = ""
	if result.Get("proofPassed").True() {
		w.proven = w.Snapshot
	}
	dispositions := result.Get("dispositions").Items
	if len(dispositions) > 0 {
		w.FixPasses++
	}
	for _, disposition := range dispositions {
		approved := w.decisions[disposition.Get("key").Text]
		approved.disposition = disposition
		if disposition.Get("disposition").Text == "fixed" {
			w.pending = append(w.pending, approved.key)
			w.Unverified = append(w.Unverified, approved.key)
		} else {
			w.carry(approved)
		}
	}
}

// conclude measures the size and waits for the last answers, unless an amend opens another round.
func (w *walk) conclude() bool {
	size, measured := w.take(review.Size, checkSize)
	if w.document(fileOf(w.Unit, w.Round+1, review.Amend)) != nil {
		if measured {
			w.lapsed = append(w.lapsed, w.lastQuestions(size)...)
		}
		return true
	}
	w.amendRound = w.Round + 1
	if !measured {
		return w.stopAt(Sizing, review.Size)
	}
	w.Size = size
	for _, question := range w.lastQuestions(size) {
		w.raise(question)
	}
	return w.await(w.raised...) && w.stopAt(Accepted)
}

func (w *walk) await(questions ...*Question) bool {
	if slices.ContainsFunc(questions, func(q *Question) bool { return q.answer == "" }) {
		return w.stopAt(Waiting)
	}
	return true
}
