package vault

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"unicode/utf8"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
	"brainwatch/model/vault"
)

const (
	few = 3
	// discussionsRead and pairsAmong bound the work to the newest artifacts.
	discussionsRead = 5
	pairsAmong      = 200
)

// strategy is Part B of the note. Each line cites an id or a figure.
func strategy(view checks.View, r Reflection) string {
	documents := slices.DeleteFunc(checks.All[*vault.Document](view), func(document *vault.Document) bool {
		isDream := strings.HasSuffix(document.ID, dreamSuffix)
		return document.Fault != nil || document.Auxiliary || isDream || isSealed(view, document)
	})
	slices.SortStableFunc(documents, func(a, b *vault.Document) int {
		return cmp.Or(b.Created.Compare(a.Created), strings.Compare(a.Name(), b.Name()))
	})
	hot, cold := hotAndCold(r)
	questions := openQuestions(view, documents)
	pairs := missingEdges(view, documents[:min(pairsAmong, len(documents))])
	return "\n## Part B — Strategic reflection\n" +
		block("### What's hot", hot, fmt.Sprintf("0 artifacts in any scope or arc in the last %d days.", r.Recent)) +
		block("### What's cold", cold, "0 scopes or open arcs are without recent work.") +
		block("### Open questions across discussions", questions, "0 questions in the newest discussions.") +
		block("### Missing edges", pairs, "0 pairs share words without an edge.") +
		block("### Highest-leverage next move", nextMoves(view, documents, r), "0 artifacts wait for anything.")
}

func hotAndCold(r Reflection) (hot, cold []string) {
	var scopes, arcs []Activity
	for _, scope := range r.Scopes {
		scopes = append(scopes, scope.Activity)
	}
	for _, arc := range r.Arcs {
		arcs = append(arcs, arc.Activity)
	}
	for _, ranked := range [][]Activity{scopes, arcs} {
		ranked = slices.DeleteFunc(ranked, func(a Activity) bool { return !is(a.of, active, open) })
		for i, activity := range ranked {
			if line := fmt.Sprintf("- %s %s", activity.of.Type, activity.line()); activity.Recent > 0 && i < few {
				hot = append(hot, line)
			} else if activity.Recent == 0 && i >= len(ranked)-few {
				cold = append(cold, line)
			}
		}
	}
	return hot, cold
}

func openQuestions(view checks.View, newestFirst []*vault.Document) []string {
	var lines []string
	read := 0
	for _, document := range newestFirst {
		if document.Type != vault.Discussion && document.Type != vault.SessionNote || read == discussionsRead {
			continue
		}
		read++
		data, _ := view.Read(document.Path) // it was read a moment ago; if it is gone, so are its questions
		for _, question := range questionsIn(data) {
			lines = append(lines, fmt.Sprintf("- `%s`: %s", document.Name(), question))
		}
	}
	return lines
}

// questionsIn returns the list items that end in "?", or stand under an "Open questions" heading.
func questionsIn(data []byte) []string {
	body := front.Parse(data).BodyStart()
	headings := markdown.Headings(data, body)
	var questions []string
	item, openLevel := "", 0
	endItem := func() {
		if item != "" && (openLevel > 0 || strings.HasSuffix(item, "?")) {
			questions = append(questions, item)
		}
		item = ""
	}
	for line, region := range markdown.Regions(data, body) {
		if len(headings) > 0 && headings[0].Line == line.Number {
			endItem()
			if strings.HasPrefix(strings.ToLower(headings[0].Text), "open question") {
				openLevel = headings[0].Level
			} else if headings[0].Level <= openLevel {
				openLevel = 0
			}
			headings = headings[1:]
		}
		switch text, startsItem := markdown.ListItem(string(line.Text)); {
		case region.Inert() || text == "":
			endItem()
		case startsItem:
			endItem()
			item = text
		case item != "" && !strings.HasSuffix(item, "?"):
			item += " " + text
		}
	}
	endItem()
	return questions
}

var commonWords = strings.Fields(`
	about after before between does each from have into over should than
	that their there these they this what when where which with without`)

func topicsOf(document *vault.Document) map[string]bool {
	topics := map[string]bool{}
	for word := range strings.SplitSeq(fields.Slug(document.Title, len(document.Title)), "-") {
		if utf8.RuneCountInString(word) >= 4 && !slices.Contains(commonWords, word) {
			topics[word] = true
		}
	}
	for _, tag := range document.Get("tags").Texts() {
		topics[strings.ToLower(tag)] = true
	}
	return topics
}

func missingEdges(view checks.View, documents []*vault.Document) []string {
	type pair struct {
		a, b   *vault.Document
		shared []string
	}
	documents = slices.DeleteFunc(slices.Clone(documents), func(d *vault.Document) bool {
		return d.Type == vault.Scope || d.Type == vault.Arc || d.Type == vault.Schema
	})
	joined := func(from, to *vault.Document) bool {
		return slices.ContainsFunc(from.Edges, func(edge vault.Edge) bool { return resolve(view, from, edge) == to })
	}
	var pairs []pair
	topics := make([]map[string]bool, len(documents))
	for i, a := range documents {
		topics[i] = topicsOf(a)
		for j, b := range documents[:i] {
			isUnshared := func(topic string) bool { return !topics[j][topic] }
			shared := slices.DeleteFunc(slices.Sorted(maps.Keys(topics[i])), isUnshared)
			if len(shared) > 0 && !joined(a, b) && !joined(b, a) {
				pairs = append(pairs, pair{b, a, shared})
			}
		}
	}
	slices.SortStableFunc(pairs, func(x, y pair) int { return cmp.Compare(len(y.shared), len(x.shared)) })
	var lines []string
	for _, pair := range pairs[:min(few, len(pairs))] {
		const line = "- `%s` and `%s` have no edge, and share: %s"
		lines = append(lines, fmt.Sprintf(line, pair.a.Name(), pair.b.Name(), strings.Join(pair.shared, ", ")))
	}
	return lines
}

// A nextMove is an artifact to settle, with all that waits for it.
type nextMove struct {
	id, what string
	unblocks []string
}

func nextMoves(view checks.View, documents []*vault.Document, r Reflection) []string {
	moves := unblockingMoves(view, documents)
	fillUp := func(id, what string) {
		if len(moves) < few && !slices.ContainsFunc(moves, func(move nextMove) bool { return move.id == id }) {
			moves = append(moves, nextMove{id: id, what: what})
		}
	}
	for _, group := range r.Gaps() {
		for _, note := range group.Notes {
			fillUp(note.ID, note.Detail)
		}
	}
	for _, document := range documents {
		if isUnsettled(document) {
			fillUp(document.Name(), document.Status+" "+string(document.Type))
		}
	}
	moves = moves[:min(few, len(moves))]
	if len(moves) == 0 {
		return nil
	}
	var lines []string
	for i, move := range moves {
		line := fmt.Sprintf("%d. Settle `%s` (%s): it unblocks %d", i+1, move.id, move.what, len(move.unblocks))
		if len(move.unblocks) > 0 {
			line += " (" + checks.Some(move.unblocks) + ")"
		}
		lines = append(lines, line)
	}
	rival := "another artifact"
	if len(moves) > 1 {
		rival = "`" + moves[1].id + "`"
	}
	const pick = "The pick is `%s`, since no other move unblocks more than its %d. " +
		"It would change if more than that came to wait for %s."
	return append(lines, "", fmt.Sprintf(pick, moves[0].id, len(moves[0].unblocks), rival))
}

func unblockingMoves(view checks.View, documents []*vault.Document) []nextMove {
	waiting := map[*vault.Document][]*vault.Document{}
	for _, document := range documents {
		for _, gate := range blockers {
			if gate.of == document.Type && canBecome(document, gate.to) {
				for _, offender := range gate.offenders(view, document) {
					waiting[offender] = append(waiting[offender], document)
				}
			}
		}
	}
	var moves []nextMove
	for _, document := range documents {
		if !isUnsettled(document) || len(waiting[document]) == 0 {
			continue
		}
		freed := slices.Clone(waiting[document])
		for _, next := range waiting[document] {
			freed = append(freed, waiting[next]...) // the gates are at most two deep
		}
		what := document.Status + " " + string(document.Type)
		moves = append(moves, nextMove{document.Name(), what, slices.Compact(namesOf(freed))})
	}
	slices.SortStableFunc(moves, func(a, b nextMove) int { return cmp.Compare(len(b.unblocks), len(a.unblocks)) })
	return moves
}
