package dates

import (
	"testing"
	"time"
)

func TestEverySpellingIsOneInstant(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2026-04-22T14:30:00Z": {
			"2026-04-22T14:30:00Z", "2026-04-22t14:30:00z", "2026-04-22 14:30:00Z", "2026-04-22T14:30:00",
			"2026-04-22 14:30", "2026-04-22T14:30Z", "2026-04-22T14:30:00-00:00", "2026-04-22T14:30:00.000Z",
			"2026-04-22T16:30:00+02:00", "2026-04-22T16:30:00+0200", "2026-04-22 16:30:00 +0200",
			"2026-04-22 16:30 +02:00", "2026-04-22T09:00-05:30", "2026-04-23T14:29:00+23:59",
		},
		"2026-04-22T14:30:00.5Z":         {"2026-04-22T14:30:00.5", "2026-04-22 16:30:00.50 +0200"},
		"2026-04-22T14:30:00.123456789Z": {"2026-04-22T14:30:00.1234567899Z"},
		"2026-04-22T00:00:00Z":           {"2026-04-22", "2026-04-22 00:00"},
		"2024-02-29T00:00:00Z":           {"2024-02-29"},
		"0000-01-01T00:00:00Z":           {"0000-01-01"},
		"2017-01-01T00:00:00Z":           {"2016-12-31T23:59:60Z"}, // a leap second
	} {
		for _, text := range spellings {
			at, ok := Parse(text)
			if !ok || at.Format(time.RFC3339Nano) != want || at.Location() != time.UTC {
				t.Errorf("%q is read as %v, %v; want %s", text, at, ok, want)
			}
		}
	}
}

func TestWhatIsNoTimeIsRefused(t *testing.T) {
	for _, text := range []string{
		"", "today", "22/04/2026", "20260422", "2026-04", "2026-4-22", "2026-04-2", "26-04-22", "+026-04-22",
		"2026-02-30", "2026-02-29", "2026-13-01", "2026-00-01", "2026-04-00", "2026-02-30T10:00:00Z", "２０２６-04-22",
		" 2026-04-22", "2026-04-22 ", "2026-04-22T", "2026-04-22Z", "2026-04-22_14:30", "2026-04-22  14:30",
		"2026-04-22T14", "2026-04-22T1430", "2026-04-22T4:30:00Z", "2026-04-22T14:30:", "2026-04-22T14:30:5",
		"2026-04-22T24:00:00Z", "2026-04-22T25:00:00Z", "2026-04-22T14:60:00Z", "2026-04-22T14:30:61Z",
		"2026-04-22T14:30:00.Z", "2026-04-22T14:30:00,5Z", "2026-04-22T14:30.5", "2026-04-22T14:30:00Z\n",
		"2026-04-22T14:30:00 ", "2026-04-22T14:30:00 Z", "2026-04-22 14:30:00 UTC", "2026-04-22T14:30:00+02",
		"2026-04-22T14:30:00+2:00", "2026-04-22T14:30:00+24:00", "2026-04-22T14:30:00+02:60",
		"2026-04-22T14:30:00  +0200", "2026-04-22T14:30:00 02:00", "2026-04-22T14:30:00+02:00:00",
	} {
		if at, ok := Parse(text); ok || !at.IsZero() {
			t.Errorf("%q is read as %v, %v; want a refusal", text, at, ok)
		}
	}
}

func TestADayHasNoClock(t *testing.T) {
	for text, want := range map[string]bool{"2026-04-22": true, "2026-04-22T00:00:00Z": false, "2026-04-31": false} {
		if _, ok := ParseDay(text); ok != want {
			t.Errorf("%q is accepted: %v, want %v", text, ok, want)
		}
	}
}

func FuzzATimeSurvivesBeingWritten(f *testing.F) {
	f.Add("2026-04-22 16:30:00.5+02:00")
	f.Fuzz(func(t *testing.T, text string) {
		at, ok := Parse(text)
		if year := at.UTC().Year(); !ok || year < 1 || year > 9999 {
			return
		}
		if again, ok := Parse(Format(at)); !ok || again.Unix() != at.Unix() {
			t.Fatalf("%q is written as %s, which is read as %v", text, Format(at), again)
		}
	})
}
