package nearest

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

func TestPiecesFindWhatComparingEveryNameFinds(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	letters := []rune("abcdeé語-B")
	letter := func() rune { return letters[random.IntN(len(letters))] }
	slip := func(word []rune) []rune {
		word = slices.Clone(word)
		for n := random.IntN(4); n > 0 && len(word) > 1; n-- {
			switch i := random.IntN(len(word) - 1); random.IntN(4) {
			case 0:
				word = slices.Insert(word, i, letter())
			case 1:
				word = slices.Delete(word, i, i+1)
			case 2:
				word[i] = letter()
			default:
				word[i], word[i+1] = word[i+1], word[i]
			}
		}
		return word
	}
	var names []string
	for range 200 {
		word := make([]rune, 1+random.IntN(24))
		for i := range word {
			word[i] = letter()
		}
		names = append(names, string(word), string(slip(word)))
	}
	index := NewIndex(names)
	plain := Index{names: index.names}
	for _, name := range names {
		word := string(slip([]rune(name)))
		for edits := range 4 {
			if got, want := index.Within(word, edits), plain.Within(word, edits); !slices.Equal(got, want) {
				t.Fatalf("within %d of %q: got %q, want %q", edits, word, got, want)
			}
		}
		part := string([]rune(word)[:len([]rune(word))/2])
		if got, want := index.Suggest(part), plain.Suggest(part); !slices.Equal(got, want) {
			t.Fatalf("for %q: got %q, want %q", part, got, want)
		}
	}
}

func TestFewOfManyNamesAreCompared(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	var names []string
	for range 5000 {
		names = append(names, fmt.Sprintf("a long shared prefix %014x", random.Uint64()>>8))
	}
	pieces := NewIndex(names).pieces()
	for _, name := range names[:100] {
		if got := len(pieces.candidates(fold(name[:len(name)-1]), MaxEdits)); got > 100 {
			t.Fatalf("%d names are compared with %q, want at most 100", got, name)
		}
	}
}
