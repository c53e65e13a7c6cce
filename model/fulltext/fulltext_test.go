package fulltext

import (
	"strings"
	"testing"
)

func TestQueriesMatchAsInSQLite(t *testing.T) {
	documents := []Document{
		{"title": "Retry budget", "body": "We retry for three days, with jitter."},
		{"title": "Café hours", "body": "Retries stop today. The budget is gone."},
		{"title": "Lanes", "body": "Three lanes; days\r\nwith no retry. Call send()."},
	}
	for text, want := range map[string]string{
		`jitter OR lanes`: "ac", `retry AND budget`: "a", `retry NOT jitter`: "c", `budget NOT day`: "ab",
		`"three days"`: "a", `"days with"`: "ac", `"budget we"`: "", `three + days`: "a", `"three ""days"""`: "a",
		`retr*`: "abc", `"three da" *`: "a", `etry*`: "", `CAFE OR nothing`: "b", `jitter or lanes`: "",
		`cafe OR lanes AND retry`: "bc", `(cafe OR lanes) AND retry`: "c", `retry NOT three jitter`: "c",
		`retry NOT three AND jitter`: "", `title:budget`: "a", `-title : budget`: "b", `^retry`: "a",
		`{title body}: (cafe OR jitter)`: "ab", `NEAR(three days, 0)`: "a", `NEAR(days three, 1)`: "ac",
		`NEAR(retry jitter)`: "a", `jitter "&" retry`: "a", `"&"`: "",
		// SQLite refuses these, or finds less.
		`etry`: "ac", `three-days`: "a", `send()`: "c", `days, jitter`: "a", `budget (cafe OR lanes)`: "b",
	} {
		query, err := Parse(text, "title", "body")
		if err != nil {
			t.Errorf("%s: %v", text, err)
			continue
		}
		got := ""
		for i, document := range documents {
			if query.Matches(document) {
				got += "abc"[i : i+1]
			}
		}
		if got != want {
			t.Errorf("%s matches %q, want %q", text, got, want)
		}
	}
}

func TestAMalformedQueryNamesItsFault(t *testing.T) {
	for text, want := range map[string]string{
		`a OR`: "ends where a word", `NOT a`: "has NOT where a word", `a AND OR b`: "has OR where a word",
		`(a`: "closing parenthesis", `a)`: "has ) where", `"a b`: "not closed", `*`: "has * where", `()`: "has ) where",
		`NEAR(a b`: "closing parenthesis", `title:`: "ends where a word", strings.Repeat("(", 2000): "more than",
	} {
		if _, err := Parse(text, "title"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.20s gave %v, want %q", text, err, want)
		}
	}
}

func TestANegatedPhraseDoesNotScore(t *testing.T) {
	query, _ := Parse(`(a OR b) NOT (c NOT d)`, "title")
	if got := query.Score("a b c"); got != 2 {
		t.Errorf("got %d, want 2", got)
	}
}
