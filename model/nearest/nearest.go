// Package nearest finds the name that someone probably meant. An edit is one
// character added, dropped or replaced, or two neighbours swapped; case is ignored.
package nearest

import (
	"slices"
	"strings"
	"sync"
)

// MaxEdits is how far a slip of the hand goes.
const MaxEdits = 2

const maxSuggestions = 3

// An Index answers many questions about one set of names without comparing
// each name. Rare pieces of the word pick the candidates; those are sorted, and a
// prefix that is already too far off rules out all that have it. Build an Index
// once, and ask it from any goroutine.
type Index struct {
	names  []name
	pieces func() pieceIndex // nil for a few names
}

type name struct {
	text   string
	folded []rune
}

// NewIndex prepares names for questions.
func NewIndex[S ~string](names []S) Index {
	index := Index{names: make([]name, len(names))}
	for i, text := range names {
		index.names[i] = name{string(text), fold(string(text))}
	}
	slices.SortFunc(index.names, func(a, b name) int {
		if order := slices.Compare(a.folded, b.folded); order != 0 {
			return order
		}
		return strings.Compare(a.text, b.text)
	})
	index.names = slices.CompactFunc(index.names, func(a, b name) bool { return a.text == b.text })
	if len(index.names) > fewNames {
		index.pieces = sync.OnceValue(func() pieceIndex { return newPieceIndex(index.names) })
	}
	return index
}

// Within returns the names at most edits away from word, the closest first.
func (x Index) Within(word string, edits int) []string {
	wanted, names := fold(word), x.names
	if x.pieces != nil {
		names = x.pieces().candidates(wanted, edits)
	}
	byDistance := make([][]string, edits+1)
	grid := grid{word: wanted, rows: [][]int{make([]int, len(wanted)+1)}}
	for j := range grid.rows[0] {
		grid.rows[0][j] = j
	}
	for i := 0; i < len(names); {
		candidate := names[i].folded
		if depth := grid.follow(candidate, edits); depth < len(candidate) {
			i += skipPrefix(names[i:], candidate[:depth+1])
			continue
		}
		if distance := grid.rows[len(candidate)][len(wanted)]; distance <= edits {
			byDistance[distance] = append(byDistance[distance], names[i].text)
		}
		i++
	}
	return slices.Concat(byDistance...)
}

// Only returns the one name within MaxEdits of word. A fix may rely on it.
func (x Index) Only(word string) (string, bool) {
	if found := x.Within(word, MaxEdits); len(found) == 1 {
		return found[0], true
	}
	return "", false
}

// Suggest returns up to three names that a person may have meant by word, the likeliest first.
// It looks further than MaxEdits only when no name is that near.
func (x Index) Suggest(word string) []string {
	found := x.Within(word, MaxEdits)
	if far := min(len(word)/4, 5); len(found) == 0 && far > MaxEdits {
		found = x.Within(word, far)
	}
	if len(found) == 0 && word != "" {
		found = x.holding(strings.ToLower(word))
	}
	return found[:min(len(found), maxSuggestions)]
}

// holding returns the first few names that hold a piece of text in lower case.
func (x Index) holding(piece string) []string {
	names := x.names
	if x.pieces != nil {
		names = x.pieces().holding(piece)
	}
	var found []string
	for i := 0; i < len(names) && len(found) < maxSuggestions; i++ {
		if strings.Contains(strings.ToLower(names[i].text), piece) {
			found = append(found, names[i].text)
		}
	}
	return found
}

// Only is Index.Only for a short list that is asked once.
func Only[S ~string](word string, names []S) (S, bool) {
	found, ok := NewIndex(names).Only(word)
	return S(found), ok
}

// A grid holds the edit distances between word and each prefix of the last candidate.
type grid struct {
	word   []rune
	prefix []rune
	rows   [][]int
}

// follow fills the rows for candidate, and returns how many of its characters stay within reach.
func (g *grid) follow(candidate []rune, edits int) int {
	depth := 0
	for depth < len(g.prefix) && depth < len(candidate) && g.prefix[depth] == candidate[depth] {
		depth++
	}
	for ; depth < len(candidate); depth++ {
		if slices.Min(g.fill(candidate, depth+1)) > edits {
			break
		}
	}
	g.prefix = candidate[:depth]
	return depth
}

func (g *grid) fill(candidate []rune, i int) []int {
	if i == len(g.rows) {
		g.rows = append(g.rows, make([]int, len(g.word)+1))
	}
	above, row := g.rows[i-1], g.rows[i]
	row[0] = i
	for j := 1; j <= len(g.word); j++ {
		replace := above[j-1]
		if candidate[i-1] != g.word[j-1] {
			replace++
		}
		row[j] = min(replace, above[j]+1, row[j-1]+1)
		if i > 1 && j > 1 && candidate[i-1] == g.word[j-2] && candidate[i-2] == g.word[j-1] {
			row[j] = min(row[j], g.rows[i-2][j-2]+1)
		}
	}
	return row
}

// skipPrefix counts the leading names that start with prefix.
func skipPrefix(names []name, prefix []rune) int {
	count, _ := slices.BinarySearchFunc(names, prefix, func(n name, prefix []rune) int {
		if len(n.folded) >= len(prefix) && slices.Equal(n.folded[:len(prefix)], prefix) {
			return -1
		}
		return 1
	})
	return count
}

func fold(text string) []rune { return []rune(strings.ToLower(text)) }

// DidYouMean ends a message about an unknown word with the likeliest names, if there are any.
func DidYouMean[S ~string](word string, names []S) string {
	suggestions := NewIndex(names).Suggest(word)
	if len(suggestions) == 0 {
		return ""
	}
	return "; did you mean " + strings.Join(suggestions, " or ") + "?"
}
