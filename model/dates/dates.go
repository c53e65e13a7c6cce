// Package dates reads the times that people write in frontmatter and writes
// them in one spelling. It never reads the clock or the local time zone.
package dates

import (
	"strconv"
	"strings"
	"time"
)

const (
	dayLength     = len(time.DateOnly)
	secondsPerDay = 24 * 60 * 60
)

// Parse reads an RFC 3339 time or a bare date, and returns the instant in UTC.
// A space may stand for the T, and the seconds and the zone may be left out.
// A date that is not in the calendar is refused.
func Parse(text string) (time.Time, bool) {
	if len(text) <= dayLength {
		return ParseDay(text)
	}
	day, ok := ParseDay(text[:dayLength])
	if !ok || strings.IndexByte("Tt ", text[dayLength]) < 0 {
		return time.Time{}, false
	}
	clock, rest, ok := cutClock(text[dayLength+1:])
	if !ok {
		return time.Time{}, false
	}
	offset, ok := parseZone(rest)
	if !ok {
		return time.Time{}, false
	}
	return day.Add(clock - offset), true
}

// ParseDay reads exactly YYYY-MM-DD, as midnight in UTC.
func ParseDay(text string) (time.Time, bool) {
	if len(text) != dayLength || text[4] != '-' || text[7] != '-' {
		return time.Time{}, false
	}
	year, month, day := number(text[:4]), number(text[5:7]), number(text[8:])
	if year < 0 || month < 1 || month > 12 || day < 1 {
		return time.Time{}, false
	}
	date := time.Date(year, time.Month(month), day, 0, 0, 0, 0, time.UTC)
	if day > 28 && date.Day() != day {
		return time.Time{}, false
	}
	return date, true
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

// cutClock reads HH:MM[:SS[.fraction]] from the start of text.
func cutClock(text string) (clock time.Duration, rest string, ok bool) {
	if len(text) < 5 || text[2] != ':' {
		return 0, "", false
	}
	clock, ok = hoursAndMinutes(text[:2], text[3:5])
	rest = text[5:]
	if !ok || len(rest) < 3 || rest[0] != ':' {
		return clock, rest, ok
	}
	seconds := number(rest[1:3])
	if seconds < 0 || seconds > 60 { // 60 is a leap second
		return 0, "", false
	}
	clock += time.Duration(seconds) * time.Second
	fraction, found := strings.CutPrefix(rest[3:], ".")
	if !found {
		return clock, fraction, true
	}
	rest = strings.TrimLeft(fraction, "0123456789")
	unit := time.Second
	for _, digit := range fraction[:len(fraction)-len(rest)] {
		unit /= 10
		clock += time.Duration(digit-'0') * unit
	}
	return clock, rest, len(rest) < len(fraction)
}

// parseZone reads nothing, Z, ±HH:MM or ±HHMM as an offset from UTC.
func parseZone(text string) (time.Duration, bool) {
	if text == "" || text == "Z" || text == "z" {
		return 0, true
	}
	text = strings.TrimPrefix(text, " ") // as git and Jekyll write it
	if len(text) != 5 && (len(text) != 6 || text[3] != ':') {
		return 0, false
	}
	offset, ok := hoursAndMinutes(text[1:3], text[len(text)-2:])
	if text[0] == '-' {
		return -offset, ok
	}
	return offset, ok && text[0] == '+'
}

func hoursAndMinutes(hh, mm string) (time.Duration, bool) {
	hours, minutes := number(hh), number(mm)
	ok := hours >= 0 && hours < 24 && minutes >= 0 && minutes < 60
	return time.Duration(hours)*time.Hour + time.Duration(minutes)*time.Minute, ok
}

// number reads a few digits, or returns -1.
func number(digits string) int {
	n := 0
	for i := range len(digits) {
		digit := digits[i] - '0'
		if digit > 9 {
			return -1
		}
		n = n*10 + int(digit)
	}
	return n
}
