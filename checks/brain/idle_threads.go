package brain

import (
	"path"
	"strconv"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
)

const idleAfter = 60 * 24 * time.Hour

func proposeParking(pass *checks.Pass, thread *brain.Document) {
	isIdle := func(touched time.Time) bool { return !touched.IsZero() && pass.Passed(touched.Add(idleAfter)) }
	touched := writtenAt(thread)
	if !isIdle(touched) {
		return
	}
	for _, name := range []string{thread.Slug(), brain.Composed(thread.Name())} {
		if len(pass.Lookup(model.Key{Space: brain.ByBuildingThread, Name: name})) > 0 {
			return
		}
	}
	walk(pass.View, thread.Dir(), func(at string) {
		if document, ok := checks.Get[*brain.Document](pass.View, at); ok {
			touched = later(touched, writtenAt(document))
		}
	})
	touched = later(touched, lastCommits(pass.View)[thread.Dir()])
	if !isIdle(touched) {
		return
	}
	reason := "untouched since " + dates.FormatDay(touched)
	pass.Propose(checks.Proposal{
		Artifact: artifactOf(pass.View, thread), Rule: "idle-thread", Reason: reason, Lapse: idleAfter,
		Request: checks.Request{To: string(parked), Values: checks.Values{checks.ReasonInput: reason}},
		Review:  []checks.Review{checks.ReviewHumanDecision},
	})
}

func writtenAt(document *brain.Document) time.Time {
	return later(document.Time("created_at"), document.Time("last_modified_at"))
}

func later(a, b time.Time) time.Time {
	if b.After(a) {
		return b
	}
	return a
}

// lastCommits returns the time of the last commit in each directory of the threads, by its path from the root.
func lastCommits(view checks.View) map[string]time.Time {
	return checks.Memo(view, "last commits", func(view checks.View) map[string]time.Time {
		home, entry := locate(view, "threads")
		if !entry.Exists() {
			return nil
		}
		// No path starts with a slash, so that marks a time. Without a repository or a commit, the frontmatter decides.
		log, _ := view.Git(nil, "-C", view.Dir(), "log", "-z", "--format=/%ct", "--name-only", "--relative",
			"--no-renames", "--no-show-signature", "--", home)
		latest := map[string]time.Time{}
		var committed time.Time
		for field := range strings.SplitSeq(string(log), "\x00") {
			if digits, isTime := strings.CutPrefix(field, "/"); isTime {
				seconds, _ := strconv.ParseInt(digits, 10, 64)
				committed = time.Unix(seconds, 0).UTC()
				continue
			}
			for dir := path.Dir(strings.TrimPrefix(field, "\n")); strings.Contains(dir, "/"); dir = path.Dir(dir) {
				latest[dir] = later(latest[dir], committed)
			}
		}
		return latest
	})
}
