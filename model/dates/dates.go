// Package dates reads the times that people write in frontmatter and writes
// them in one spelling. It never reads the clock or the local time zone.
package dates

import (
	"cmp"
	"regexp"
	"strconv"
	"time"
)

const secondsPerDay = 24 * 60 * 60

// usual is the spelling that the formats' tools write.
const usual = "2006-01-02T15:04:05Z"

// spelling splits a time into the parts of RFC 3339. Git and Jekyll write a space before the zone.
var spelling = regexp.MustCompile(`^(\d{4}-\d\d-\d\d)[Tt ](\d\d:\d\d)(?::(\d\d)(\.\d+)?)?` +
	`(?:[Zz]| ?([+-](?:[01]\d|2[0-3])):?([0-5]\d))?$`)

// Parse reads an RFC 3339 time or a bare date, and returns the instant in UTC.
// A space may stand for the T, and the seconds and the zone may be left out.
// A date that is not in the calendar is refused.
func Parse(text string) (time.Time, bool) {
	if len(text) <= len(time.DateOnly) {
		return ParseDay(text)
	}
	if len(text) == len(usual) { // spares most times the regular expression
		if at, err := time.Parse(time.RFC3339, text); err == nil {
			return at, true
		}
	}
	parts := spelling.FindStringSubmatch(text)
	if parts == nil {
		return time.Time{}, false
	}
	day, clock, seconds, fraction := parts[1], parts[2], cmp.Or(parts[3], "00"), parts[4]
	zone := cmp.Or(parts[5], "+00") + ":" + cmp.Or(parts[6], "00")
	var leap time.Duration
	if seconds == "60" { // package time refuses a leap second
		seconds, leap = "59", time.Second
	}
	at, err := time.ParseInLocation(time.RFC3339, day+"T"+clock+":"+seconds+fraction+zone, time.UTC)
	if err != nil {
		return time.Time{}, false
	}
	return at.Add(leap).UTC(), true
}

// ParseDay reads exactly YYYY-MM-DD, as midnight in UTC.
func ParseDay(text string) (time.Time, bool) {
	if text == "" { // an absent key is common, and package time's error is costly
		return time.Time{}, false
	}
	day, err := time.Parse(time.DateOnly, text)
	return day, err == nil
}

// Format writes an instant as 2026-04-22T14:30:00Z.
func Format(t time.Time) string {
	return t.UTC().Format(time.RFC3339)
}

// FormatDay writes an instant's day in UTC as 2026-04-22.
func FormatDay(t time.Time) string {
	return t.UTC().Format(time.DateOnly)
}

// DaysBetween counts the UTC midnights from one instant to another. It is
// negative when to lies on an earlier day than from.
func DaysBetween(from, to time.Time) int {
	const day = secondsPerDay * time.Second
	return int((to.Truncate(day).Unix() - from.Truncate(day).Unix()) / secondsPerDay)
}

// Age says how long ago then was: now, 5m, 2h, 3d, 5w, 4mo or 2y.
// A time in the future is "now".
func Age(now, then time.Time) string {
	seconds := now.Unix() - then.Unix()
	days := seconds / secondsPerDay
	switch {
	case seconds < 60:
		return "now"
	case seconds < 60*60:
		return strconv.FormatInt(seconds/60, 10) + "m"
	case days < 1:
		return strconv.FormatInt(seconds/(60*60), 10) + "h"
	case days < 14:
		return strconv.FormatInt(days, 10) + "d"
	case days < 90:
		return strconv.FormatInt(days/7, 10) + "w"
	case days < 365:
		return strconv.FormatInt(days/30, 10) + "mo"
	}
	return strconv.FormatInt(days/365, 10) + "y"
}
