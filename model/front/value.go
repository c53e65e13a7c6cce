// Package front reads YAML frontmatter, and whole YAML files, as text with line
// numbers, and edits them by splicing bytes. It never gives a value a type,
// never writes a document anew, reads no file, and keeps none of the bytes
// that it is given.
package front

import "strings"

// Kind is the shape of a Value.
type Kind uint8

// The shapes of a Value. The zero Value is Absent.
const (
	Absent Kind = iota
	Null
	Scalar
	List
	Map
)

// Value is one node of a document.
type Value struct {
	Key  string // when it is a member of a map
	Text string // of a scalar: 0012, 1.10 and dates stay as written
	Line int    // in the file, of the key or the list entry; 0 when absent
	Kind Kind

	bare     bool     // it is to be written without quotes
	isPlain  bool     // it was read without quotes or a tag that makes it text
	place    int32    // index of its place in a layout, while editing
	children *[]Value // a pointer, because millions of values are kept
}

// IsSet is false for an absent key, null and the empty string.
func (v Value) IsSet() bool {
	return v.Text != "" || v.Kind == List || v.Kind == Map
}

// IsPlain reports whether a scalar was written bare, so that YAML may take it for a number or a boolean.
func (v Value) IsPlain() bool { return v.isPlain }

// Get returns a map's member, the last if the key is repeated, or the zero Value.
func (v Value) Get(key string) Value {
	if i := v.find(key); i >= 0 {
		return (*v.children)[i]
	}
	return Value{}
}

// Has reports whether a map has the key, even with a null value.
func (v Value) Has(key string) bool {
	return v.find(key) >= 0
}

// Members returns a map's members in the order written, with any repeats.
// The caller must not change them.
func (v Value) Members() []Value {
	if v.Kind != Map {
		return nil
	}
	return v.entries()
}

// List returns a list's entries, null ones too. Any other value that is set is
// a list of one. The caller must not change them.
func (v Value) List() []Value {
	switch {
	case v.Kind == List:
		return v.entries()
	case v.IsSet():
		return []Value{v}
	}
	return nil
}

// Texts returns the text of each entry of List that has any.
func (v Value) Texts() []string {
	var texts []string
	for _, entry := range v.List() {
		if entry.Text != "" {
			texts = append(texts, entry.Text)
		}
	}
	return texts
}

// Shown is the value for a message: its text, or a sketch of the list or map that stands in its place.
func (v Value) Shown() string {
	switch v.Kind {
	case List:
		return "[" + strings.Join(v.Texts(), ", ") + "]"
	case Map:
		return "{…}"
	}
	return v.Text
}

// IsNested reports whether the value is a list or a map with something in it.
func (v Value) IsNested() bool { return len(v.entries()) > 0 }

// Inline returns the value's text, or else the whole list or map on one line.
func (v Value) Inline() string {
	if v.Text != "" || !v.IsNested() {
		return v.Text
	}
	return formatter{}.inline(v)
}

// WithWikiLinks returns the value with an unquoted [[Note]], which YAML reads
// as a list in a list, turned back into the scalar "[[Note]]". That goes for
// the value itself and for the entries of a list.
func (v Value) WithWikiLinks() Value {
	if v.Kind != List {
		return v
	}
	entries := v.entries()
	if len(entries) == 1 && entries[0].Kind == List {
		if words := entries[0].Texts(); len(words) > 0 && len(words) == len(entries[0].entries()) {
			return Value{Key: v.Key, Line: v.Line, Kind: Scalar, Text: "[[" + strings.Join(words, ", ") + "]]"}
		}
	}
	for _, entry := range entries {
		if entry.Kind == List {
			restored := make([]Value, len(entries))
			for i := range entries {
				restored[i] = entries[i].WithWikiLinks()
			}
			return v.with(restored)
		}
	}
	return v
}

func (v Value) entries() []Value {
	if v.children == nil {
		return nil
	}
	return *v.children
}

// with returns the list or map with other entries.
func (v Value) with(entries []Value) Value {
	v.children = nil
	if len(entries) > 0 {
		v.children = new(entries)
	}
	return v
}

// find returns the index of the last member with the key, or -1.
func (v Value) find(key string) int {
	members := v.Members()
	for i := len(members) - 1; i >= 0; i-- {
		if members[i].Key == key {
			return i
		}
	}
	return -1
}

// plainValue returns the meaning of a scalar written without quotes.
func plainValue(text string) Value {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Value{Kind: Null}
	}
	return Value{Kind: Scalar, Text: text, isPlain: true}
}
