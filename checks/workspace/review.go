package workspace

import (
	"errors"

	"brainwatch/checks"
	"brainwatch/checks/review"
)

// ReviewView shows the review units, even before there is one.
func (w *Workspace) ReviewView() checks.View { return w.View(review.Name, review.Root(w.Dir())) }

// ReviewJob runs an action on the review units.
func (w *Workspace) ReviewJob(action checks.Action, values checks.Values) Job {
	return Act(review.Name, review.Root(w.Dir()), action, values)
}

// Record stores a seat's result, and counts its refusal. A dry run does neither.
func (w *Workspace) Record(record *review.Record, dryRun bool) (Plan, error) {
	job := w.ReviewJob(record.Action(), nil)
	if dryRun {
		return w.Preview(job)
	}
	plan, err := w.Apply(job)
	if refusal, refused := errors.AsType[*checks.Refusal](err); refused && len(refusal.Findings) > 0 {
		_, failure := w.Apply(w.ReviewJob(review.CountRefusal(record.Unit, record.Stage), nil))
		err = errors.Join(err, failure)
	}
	return plan, err
}
