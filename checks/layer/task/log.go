package task

import (
	"errors"
	"fmt"
	"io/fs"
	"regexp"
	"slices"
	"strconv"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/model/dates"
	"brainwatch/model/layer/state"
	"brainwatch/model/nearest"
)

// A LogQuery picks events of the ledger. What is empty picks all.
type LogQuery struct {
	Task, Event string
	// Since is a time, or an age such as 90m, 2h or 7d.
	Since string
	Limit int
}

// A Log is the last events that match, oldest first.
type Log struct {
	Events []state.Event `json:"events"`
	// Total counts all that match, and Skipped has the numbers of the malformed lines.
	Total   int   `json:"total"`
	Skipped []int `json:"skipped"`
}

// ReadLog answers `task log`.
func ReadLog(view checks.View, query LogQuery) (Log, error) {
	if query.Limit < 0 {
		return Log{}, fmt.Errorf("--limit is %d; give a number of events, or 0 for all", query.Limit)
	}
	since, err := sinceMoment(query.Since, view.Now())
	if err != nil {
		return Log{}, err
	}
	data, err := view.Read(layer.LedgerPath(view))
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return Log{}, err
	}
	events, skipped := state.ParseEvents(data)
	if err := vetEventName(query.Event, events); err != nil {
		return Log{}, err
	}
	events = slices.DeleteFunc(events, func(event state.Event) bool { return !query.matches(event, since) })
	total := len(events)
	if query.Limit > 0 {
		events = events[max(0, total-query.Limit):]
	}
	return Log{Events: append([]state.Event{}, events...), Total: total, Skipped: append([]int{}, skipped...)}, nil
}

func (q LogQuery) matches(event state.Event, since time.Time) bool {
	switch {
	case q.Task != "" && event.TaskID != q.Task, q.Event != "" && event.Name != q.Event:
		return false
	case q.Since == "":
		return true
	}
	at, isTime := event.Time()
	return isTime && !at.Before(since)
}

// vetEventName tells a slip from an event that has not happened yet.
func vetEventName(name string, events []state.Event) error {
	isNamed := func(event state.Event) bool { return event.Name == name }
	if name == "" || slices.Contains(state.EventNames, name) || slices.ContainsFunc(events, isNamed) {
		return nil
	}
	advice := nearest.DidYouMean(name, state.EventNames)
	return fmt.Errorf("%q is neither a known event nor in the ledger%s", name, advice)
}

var (
	sinceAge     = regexp.MustCompile(`^(\d{1,9})([smhd])$`)
	sinceSeconds = map[string]int64{"s": 1, "m": 60, "h": 60 * 60, "d": 24 * 60 * 60}
)

func sinceMoment(since string, now time.Time) (time.Time, error) {
	if age := sinceAge.FindStringSubmatch(since); age != nil {
		count, _ := strconv.ParseInt(age[1], 10, 64) // nine digits fit
		return time.Unix(now.Unix()-count*sinceSeconds[age[2]], 0), nil
	}
	moment, isTime := dates.Parse(since)
	if !isTime && since != "" {
		const why = "--since is %q; give an age such as 90m, 2h or 7d, or a time such as 2026-06-01T12:00:00Z"
		return moment, fmt.Errorf(why, since)
	}
	return moment, nil
}

// Rotate returns the action of `task log --rotate`.
func Rotate() checks.Action {
	plan := func(draft *checks.Draft, _ checks.Values) error {
		current, err := Load(draft.View())
		if err != nil {
			return err
		}
		if err := current.writable(); err != nil {
			return err
		}
		return layer.RotateLedger(draft)
	}
	return checks.Action{Kind: "task", Verb: "rotate", Title: "rotated the layer's ledger", Plan: plan}
}
