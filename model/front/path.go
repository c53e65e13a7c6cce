package front

import (
	"slices"
	"strconv"
	"strings"
)

// Path leads from the top of a document to one value, as in
// At("soft_links").Index(2).Key("uri"). Of a repeated key it takes the last.
type Path struct {
	steps []step
}

type step struct {
	in    Kind // List or Map
	key   string
	index int
}

// At returns the path to a key at the top.
func At(key string) Path { return Path{}.Key(key) }

// Key returns the path to a member of the map at p.
func (p Path) Key(key string) Path {
	return Path{append(slices.Clip(p.steps), step{in: Map, key: key})}
}

// Index returns the path to an entry of the list at p, counted from 0 as in
// Value.List: a value given alone is entry 0.
func (p Path) Index(index int) Path {
	return Path{append(slices.Clip(p.steps), step{in: List, index: index})}
}

func (p Path) String() string {
	var text strings.Builder
	for _, s := range p.steps {
		if s.in == List {
			text.WriteString("[" + strconv.Itoa(s.index) + "]")
		} else {
			text.WriteString("." + s.key)
		}
	}
	return strings.TrimPrefix(text.String(), ".")
}

// split needs a path of at least one step.
func (p Path) split() (parent Path, last step) {
	n := len(p.steps) - 1
	return Path{p.steps[:n]}, p.steps[n]
}

// find returns the index of the entry to which a step leads, or -1.
func (s step) find(v Value) int {
	switch {
	case s.in == Map:
		return v.find(s.key)
	case v.Kind == List && 0 <= s.index && s.index < len(v.entries()):
		return s.index
	}
	return -1
}

// get returns the value at the path, or the zero Value.
func (p Path) get(v Value) Value {
	for _, s := range p.steps {
		i := s.find(v)
		if i < 0 {
			return Value{}
		}
		v = v.entries()[i]
	}
	return v
}

// asWritten drops each index that names a value given alone in place of a list.
func (p Path) asWritten(top Value) Path {
	var written Path
	for _, s := range p.steps {
		if v := written.get(top); s.in == Map || s.index != 0 || !isListOfOne(v) {
			written.steps = append(written.steps, s)
		}
	}
	return written
}

func isListOfOne(v Value) bool {
	return v.IsSet() && v.WithWikiLinks().Kind != List
}

// update returns a copy of v in which the list or map at the path, which must
// exist, has other entries.
func (p Path) update(v Value, change func(entries []Value) []Value) Value {
	entries := slices.Clone(v.entries())
	if len(p.steps) == 0 {
		return v.with(change(entries))
	}
	i := p.steps[0].find(v)
	entries[i] = Path{p.steps[1:]}.update(entries[i], change)
	return v.with(entries)
}
