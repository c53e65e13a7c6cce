package layer

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"brainwatch/model/dates"
	"brainwatch/model/layer"
)

// A stamp is the record of one move of an issue.
type stamp struct {
	verb, key, sealKey string
}

var (
	started   = stamp{"start", "started_at", "started_event"}
	verified  = stamp{"verify", "verified_at", "verified_event"}
	completed = stamp{"done", "completed_at", "completed_event"}
	stamps    = []stamp{started, verified, completed}
)

const unsealedKey = "unsealed_stamps"

// sealsSince is when listing a stamp as unsealed stopped being enough.
var sealsSince = time.Date(2026, 10, 1, 0, 0, 0, 0, time.UTC)

func (s stamp) seal(id, at string) string {
	event := fmt.Appendf(nil, "majordomus.plan-event/v1\nplan_%s\n%s\n%s\n", s.verb, id, at)
	return fmt.Sprintf("sha256:%x", sha256.Sum256(event))
}

func usesSeals(issue *layer.Document) bool {
	hasSeal := func(s stamp) bool { return issue.Front.Has(s.sealKey) }
	return issue.Front.Has(unsealedKey) || slices.ContainsFunc(stamps, hasSeal)
}

// counts reports whether an issue has the stamp, and, in a layer that seals, rightly.
func (s stamp) counts(issue *layer.Document, sealed bool) bool {
	at := issue.Text(s.key)
	if at == "" || !sealed {
		return at != ""
	}
	if issue.Text(s.sealKey) == s.seal(issue.Name(), at) {
		return true
	}
	when, ok := dates.Parse(at)
	isOwn := func(listed string) bool { return strings.Join(strings.Fields(listed), " ") == s.key+" "+at }
	return ok && when.Before(sealsSince) && slices.ContainsFunc(issue.Get(unsealedKey).Texts(), isOwn)
}
