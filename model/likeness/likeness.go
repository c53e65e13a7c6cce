// Package likeness measures how much two texts share, nearly as git does when it looks for renames.
package likeness

import (
	"hash/maphash"
	"strings"
)

// Least is the share from which git takes a deleted file and an added one for a rename.
const Least = 0.5

var seed = maphash.MakeSeed()

// A Text is what is kept of a file for measuring: by the hash of each line, the bytes that such lines take.
type Text struct {
	weights map[uint64]int
	total   int
}

// Of weighs the lines of a text, whatever ends them.
func Of(text string) Text {
	weighed := Text{weights: map[uint64]int{}}
	for line := range strings.Lines(text) {
		line = strings.TrimRight(line, "\r\n")
		weighed.weights[maphash.String(seed, line)] += len(line) + 1
		weighed.total += len(line) + 1
	}
	return weighed
}

// Share is the part of the longer text that lies in lines which both have. It is 0 if their sizes rule out Least.
func (t Text) Share(other Text) float64 {
	larger, shared := max(t.total, other.total, 1), 0
	if float64(min(t.total, other.total)) < Least*float64(larger) {
		return 0
	}
	for hash, weight := range t.weights {
		shared += min(weight, other.weights[hash])
	}
	return float64(shared) / float64(larger)
}
