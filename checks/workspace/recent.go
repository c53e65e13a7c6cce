package workspace

import (
	"slices"
	"time"

	"brainwatch/model"
)

// A Touch is one change of a file on disk.
type Touch struct {
	Path string
	// What is "created", "edited" or "removed".
	What string
	Time time.Time
}

const maxRecent = 200

// touchesBetween says what happened to those of the changed paths whose content either snapshot follows.
func touchesBetween(before, after *model.Snapshot, changed []string, now time.Time) []Touch {
	var touches []Touch
	for _, path := range changed[:min(len(changed), maxRecent)] {
		touch := Touch{Path: after.Abs(path), What: "edited", Time: now}
		switch was, is := before.Parsed(path), after.Parsed(path); {
		case !was && !is:
			continue
		case !was:
			touch.What = "created"
		case !is:
			touch.What = "removed"
		}
		touches = append(touches, touch)
	}
	return touches
}

// withTouches returns a list with the newest touch of each file. States hold the old one, so it is left as it is.
func withTouches(recent, touches []Touch) []Touch {
	for _, touch := range touches {
		if slices.Contains(recent, touch) { // two sources may read one file
			continue
		}
		recent = slices.DeleteFunc(slices.Clone(recent), func(old Touch) bool { return old.Path == touch.Path })
		recent = append(recent, touch)
		recent = recent[max(0, len(recent)-maxRecent):]
	}
	return recent
}
