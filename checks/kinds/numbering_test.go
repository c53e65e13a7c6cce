package kinds

import (
	"strings"
	"testing"
)

func TestTheNextNumberContinuesTheLargestSeries(t *testing.T) {
	t.Parallel()
	for ids, want := range map[string]string{
		"":                    "",
		"rye spelt oven-2":    "",
		"0009 0002":           "0010",
		"T-99 T-7":            "T-100",
		"T-3 T-12.1 T-12 X-7": "T-13",
	} {
		got, numbered := nextNumbered(strings.Fields(ids))
		if numbered != (want != "") || numbered && got != want {
			t.Errorf("after %q comes %q, %v; want %q", ids, got, numbered, want)
		}
	}
}
