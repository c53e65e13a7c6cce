package nearest

import (
	"index/suffixarray"
	"slices"
)

// fewNames is how many names are compared sooner than they are looked up.
const fewNames = 64

// A pieceIndex finds the names that hold a piece of text.
//
// An edit spoils at most one of several pieces of a word, as long as a character
// stands between any two of them. So a name within n edits holds one of n+1 such
// pieces as it is, and if those are rare, few names need to be compared.
type pieceIndex struct {
	names  []name
	starts []int // of each name in text
	text   *suffixarray.Index
}

func newPieceIndex(names []name) pieceIndex {
	var text []byte
	starts := make([]int, len(names))
	for i, name := range names {
		starts[i] = len(text)
		text = append(append(text, string(name.folded)...), 0)
	}
	return pieceIndex{names: names, starts: starts, text: suffixarray.New(text)}
}

// candidates returns, in order, some names that include all those within edits of word.
func (x pieceIndex) candidates(word []rune, edits int) []name {
	for limit := 2; limit*(edits+1) < len(x.names); limit *= 4 {
		if offsets, ok := x.rarePieces(word, edits+1, limit); ok {
			return x.namesAt(offsets)
		}
	}
	return x.names
}

// rarePieces cuts count pieces from word that each occur at most limit times, and returns where they do.
func (x pieceIndex) rarePieces(word []rune, count, limit int) (offsets []int, ok bool) {
	start := 0
	for end := 1; end <= len(word) && count > 0; end++ {
		if end == start {
			continue
		}
		if found := x.text.Lookup([]byte(string(word[start:end])), limit+1); len(found) <= limit {
			offsets = append(offsets, found...)
			start = end + 1
			count--
		}
	}
	return offsets, count == 0
}

// holding returns, in order, some names that include all those that hold piece.
func (x pieceIndex) holding(piece string) []name {
	if offsets := x.text.Lookup([]byte(piece), fewNames+1); len(offsets) <= fewNames {
		return x.namesAt(offsets)
	}
	return x.names
}

func (x pieceIndex) namesAt(offsets []int) []name {
	slices.Sort(offsets)
	var names []name
	last := -1
	for _, offset := range offsets {
		next, _ := slices.BinarySearch(x.starts, offset+1)
		if next-1 != last {
			last = next - 1
			names = append(names, x.names[last])
		}
	}
	return names
}
