package front

import (
	"fmt"
	"strings"
)

// Every edit takes a whole file and returns a new one, in which only the bytes
// that must differ do. It fails with the *Fault of a file that cannot be read,
// and whenever the result would not read back as exactly what was meant.

// Pair is a key and its text.
type Pair struct {
	Key, Text string
}

// Set gives a key a text. An absent key is added at the end, and a file without
// frontmatter gets some. Of a repeated key, the last is set.
func (d Dialect) Set(data []byte, key, text string) ([]byte, error) {
	return d.SetAt(data, At(key), text)
}

// SetDate is Set for a key that other tools should read as a date: where
// IsDate holds, it adds no quotes.
func (d Dialect) SetDate(data []byte, key, text string) ([]byte, error) {
	return d.edit(data, "set "+key, func(e *editor) {
		e.set(At(key), Value{Kind: Scalar, Text: text, bare: IsDate(text)})
	})
}

// SetLiteral is Set for a key that should read as a number or a boolean: to a text that is one it adds no quotes.
func (d Dialect) SetLiteral(data []byte, key, text string) ([]byte, error) {
	return d.edit(data, "set "+key, func(e *editor) {
		e.set(At(key), literalOf(text))
	})
}

// SetLiterals makes a key a list of what SetLiteral would write.
func (d Dialect) SetLiterals(data []byte, key string, texts []string) ([]byte, error) {
	entries := make([]Value, len(texts))
	for i, text := range texts {
		entries[i] = literalOf(text)
	}
	return d.edit(data, "set "+key, func(e *editor) {
		e.set(At(key), Value{Kind: List}.with(entries))
	})
}

// SetAt sets a nested value or a list entry. Absent keys on the path are added.
func (d Dialect) SetAt(data []byte, path Path, text string) ([]byte, error) {
	return d.edit(data, "set "+path.String(), func(e *editor) {
		e.set(path.asWritten(e.want), scalarOf(text))
	})
}

// SetNull makes a key null, adding it if it is absent.
func (d Dialect) SetNull(data []byte, key string) ([]byte, error) {
	return d.edit(data, "set "+key, func(e *editor) {
		e.set(At(key), Value{Kind: Null})
	})
}

// SetList makes a key a list of texts. Entries that stay keep their comments.
func (d Dialect) SetList(data []byte, key string, texts []string) ([]byte, error) {
	return d.edit(data, "set "+key, func(e *editor) {
		if old := e.top.Get(key).WithWikiLinks(); old.Kind == List && len(old.entries()) > 0 && len(texts) > 0 {
			e.reviseList(At(key), e.want.Get(key).entries(), listOf(texts).entries())
		} else {
			e.set(At(key), listOf(texts))
		}
	})
}

// Append adds texts to a key's list. A null or absent key becomes a list, and
// so does a text given alone.
func (d Dialect) Append(data []byte, key string, texts ...string) ([]byte, error) {
	return d.edit(data, "add to "+key, func(e *editor) {
		e.append(At(key), listOf(texts).entries())
	})
}

// AppendMap adds one map to a key's list, as Append adds a text.
func (d Dialect) AppendMap(data []byte, key string, members []Pair) ([]byte, error) {
	values := make([]Value, len(members))
	for i, member := range members {
		values[i] = Value{Key: member.Key, Kind: Scalar, Text: member.Text}
	}
	return d.edit(data, "add to "+key, func(e *editor) {
		e.append(At(key), []Value{Value{Kind: Map}.with(values)})
	})
}

// Remove removes every use of some keys, with their values. It is no error if
// a key is absent.
func (d Dialect) Remove(data []byte, keys ...string) ([]byte, error) {
	return d.edit(data, "remove "+strings.Join(keys, ", "), func(e *editor) {
		for _, key := range keys {
			e.remove(At(key))
		}
	})
}

// RemoveAt removes a nested key or a list entry. Without its last entry a list
// is [], and a map {}. It is no error if nothing is at the path.
func (d Dialect) RemoveAt(data []byte, path Path) ([]byte, error) {
	return d.edit(data, "remove "+path.String(), func(e *editor) {
		if len(path.steps) == 0 {
			e.fail(errNoSuchValue)
			return
		}
		parent, last := path.split()
		parent = parent.asWritten(e.want)
		if last.in == List && last.index == 0 && isListOfOne(parent.get(e.want)) {
			e.set(parent, listOf(nil))
		} else {
			e.remove(Path{append(parent.steps, last)})
		}
	})
}

// RenameKey renames the first key written on a line of the file, at any depth.
// It refuses a name that the same map already has.
func (d Dialect) RenameKey(data []byte, line int, newName string) ([]byte, error) {
	return d.edit(data, fmt.Sprintf("rename the key on line %d", line), func(e *editor) {
		e.rename(line, newName)
	})
}

func scalarOf(text string) Value {
	return Value{Kind: Scalar, Text: text}
}

func literalOf(text string) Value {
	return Value{Kind: Scalar, Text: text, bare: decimalLiteral().MatchString(text)}
}

func listOf(texts []string) Value {
	entries := make([]Value, len(texts))
	for i, text := range texts {
		entries[i] = scalarOf(text)
	}
	return Value{Kind: List}.with(entries)
}
