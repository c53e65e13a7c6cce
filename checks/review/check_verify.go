package review

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"brainwatch/model/review"
)

func checkSources(file *visit) {
	var given []review.Node
	for _, sources := range each(file.Get("decisions"), "sources") {
		given = append(given, sources.Items...)
	}
	file.exactlyOnce(findingsDropped, file.Get("decisions"), given, sorted(file.walk.due), "owed finding")
}

func checkClosures(file *visit) {
	closures := file.Get("closures")
	file.exactlyOnce(closuresOwed, closures, each(closures, "key"), sorted(file.walk.pending), "pending key")
}

// actionNeeds lists the members that an action needs, each with the least number of items if it is a list.
var actionNeeds = map[string][]struct {
	member string
	items  int
}{
	"approve-fix":    {{"authority", 1}, {"correction", 0}, {"constraints", 0}, {"acceptance", 0}},
	"needs-decision": {{"question", 0}, {"alternatives", 2}},
	"cleanup":        {{"correction", 0}},
}

func fromInverseSpec(decision review.Node) bool {
	isOwn := func(id string) bool { return strings.Contains(id, ":"+review.InverseSpec+":") }
	return slices.ContainsFunc(decision.Get("sources").Texts(), isOwn)
}

func checkDecisions(file *visit) {
	for _, decision := range file.Get("decisions").Items {
		action, severity := decision.Get("action"), decision.Get("severity").Text
		for _, need := range actionNeeds[action.Text] {
			if member := decision.Get(need.member); !member.Exists() {
				const why = "%s/%s is missing, and %s needs it"
				file.offend(thinDecision, decision, why, decision.Pointer, need.member, action.Text)
			} else if len(member.Items) < need.items {
				file.offend(thinDecision, member, "%s needs %d or more entries", member.Pointer, need.items)
			}
		}
		if (action.Text == "record" || action.Text == "cleanup") && fromInverseSpec(decision) {
			const why = "%s is %s, but a finding of inverse-spec counts as CRITICAL"
			file.offend(tooSevere, action, why, action.Pointer, action.Text)
		} else if action.Text == "record" && (severity == "must-fix" || severity == "CRITICAL") {
			file.offend(tooSevere, action, "%s is record, but the severity is %s", action.Pointer, severity)
		}
	}
}

var lineSuffix = regexp.MustCompile(`:\d+(-\d+)?$`)

func checkQuotes(file *visit) {
	w := file.walk
	if !w.commits.has(w.Snapshot) {
		return
	}
	directives := w.unit.Get("directives")
	for _, authorities := range each(file.Get("decisions"), "authority") {
		for _, authority := range authorities.Items {
			source, quote := authority.Get("source"), authority.Get("quote")
			if strings.HasPrefix(source.Text, "external:") {
				continue
			}
			if id, isAnswer := strings.CutPrefix(source.Text, "answer:"); isAnswer {
				checkAnswerQuote(file, id, source, quote)
				continue
			}
			at := path.Clean(lineSuffix.ReplaceAllString(source.Text, ""))
			data, found := w.commits.file(w.Snapshot, at)
			if directives.Exists() && (at == path.Clean(directives.Text) || at == directives.Key && !found) {
				data, found = readPrivate(w.view, directives.Text)
			}
			if !found {
				const why = "%s is %s, which is neither a file of the snapshot nor the directives"
				file.offend(falseQuote, quote, why, source.Pointer, source.Text)
			} else if !strings.Contains(collapsed(string(data)), collapsed(quote.Text)) {
				file.offend(falseQuote, quote, "%s is not in %s", quote.Pointer, source.Text)
			}
		}
	}
}

// checkAnswerQuote admits only what the person chose or wrote: the question also holds what they turned down.
func checkAnswerQuote(file *visit, id string, source, quote review.Node) {
	var said []string
	if question := file.walk.asked(id); question != nil {
		for _, answer := range file.walk.answersTo(question) {
			choice := answer.Get("choice").Text
			said = append(said, choice, question.meaningOf(choice), answer.Get("note").Text)
		}
	}
	holdsQuote := func(text string) bool { return strings.Contains(collapsed(text), collapsed(quote.Text)) }
	if len(said) == 0 {
		file.offend(falseQuote, quote, "%s is %s, but no such question was answered", source.Pointer, source.Text)
	} else if !slices.ContainsFunc(said, holdsQuote) {
		file.offend(falseQuote, quote, "%s is in neither the choiceText nor the note of %s", quote.Pointer, source.Text)
	}
}
