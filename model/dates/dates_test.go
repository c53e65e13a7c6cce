package dates

import "testing"

func TestEverySpellingIsOneInstant(t *testing.T) {
	for text, want := range map[string]string{
		"2026-04-22T16:30:00+02:00": "2026-04-22T14:30:00Z", "2026-04-22 14:30": "2026-04-22T14:30:00Z", "2026-04-22T14:30:00.5": "2026-04-22T14:30:00Z",
		"2026-04-22": "2026-04-22T00:00:00Z", "2026-02-30": "", "22/04/2026": "", "2026-04-22T25:00:00Z": "",
	} {
		if at, ok := Parse(text); ok != (want != "") || ok && Format(at) != want {
			t.Errorf("%q is read as %v, %v; want %q", text, at, ok, want)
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
