package front

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brainwatch/model/markdown"
)

var (
	errNoSuchValue = errors.New("there is no such value")
	errNotExact    = errors.New("the YAML would not read back as meant, " +
		"as when it has anchors or aliases; edit it by hand")
)

// editor makes each change twice: in a file's bytes, and in the values that
// those bytes must hold at the end. After an error it does nothing.
type editor struct {
	*scanner // of the YAML as it is now
	dialect  Dialect
	data     []byte
	offset   int    // of the YAML in data
	ending   string // of the file's lines
	top      Value  // as laid out, with places
	want     Value
	err      error
}

func (d Dialect) edit(data []byte, action string, change func(*editor)) ([]byte, error) {
	before := d.Parse(data)
	if before.Fault != nil {
		return nil, before.Fault
	}
	want := Value{Kind: Map, children: before.children}
	e := &editor{dialect: d, data: data, ending: markdown.LineEnding(data), want: want}
	if !before.Present {
		e.data = markdown.InsertLines(data, 0, "---", "---")
	}
	e.layOut()
	change(e)
	if e.err == nil && sameValue(e.want, Value{Kind: Map, children: before.children}) {
		return bytes.Clone(data), nil
	}
	after := d.Parse(e.data)
	sameBodySize := len(e.data)-after.BodyOffset == len(data)-before.BodyOffset
	if after.Fault != nil || !sameValue(after.Value, e.want) || !sameBodySize {
		e.fail(errNotExact)
	}
	if errors.Is(e.err, errNotExact) && d.wholeFile() && len(data) > 0 && data[len(data)-1] != '\n' {
		// A block scalar at the very end reads differently once a line follows it.
		return d.edit(slices.Concat(data, []byte(e.ending)), action, change)
	}
	if e.err != nil {
		return nil, fmt.Errorf("cannot %s: %w", action, e.err)
	}
	return e.data, nil
}

// sameValue ignores lines, and the order of different keys, which << disturbs.
func sameValue(a, b Value) bool {
	if a.Kind != b.Kind || a.Kind == Scalar && a.Text != b.Text {
		return false
	}
	byKey := func(v Value) []Value {
		compareKeys := func(a, b Value) int { return strings.Compare(a.Key, b.Key) }
		return slices.SortedStableFunc(slices.Values(v.entries()), compareKeys)
	}
	return slices.EqualFunc(byKey(a), byKey(b), func(a, b Value) bool { return a.Key == b.Key && sameValue(a, b) })
}

func (e *editor) fail(err error) {
	if e.err == nil {
		e.err = err
	}
}

func (e *editor) layOut() {
	at := e.dialect.locate(e.data)
	e.offset = at.start
	e.top, e.scanner = layOut(string(e.data[at.start:at.end]), at.line, e.dialect.lenient())
}

// splice is text to put in place of source[start:end].
type splice struct {
	start, end int
	text       string
}

// apply makes splices, which are in order and do not overlap.
func (e *editor) apply(splices ...splice) {
	if e.fault != nil {
		e.fail(fmt.Errorf("the YAML on line %d is too unusual to be edited safely; edit it by hand", e.fault.Line))
	}
	if e.err != nil {
		return
	}
	for _, s := range slices.Backward(splices) {
		e.data = markdown.Replace(e.data, markdown.Span{Start: e.offset + s.start, End: e.offset + s.end}, s.text)
	}
	e.layOut()
}

// set puts a value at a path.
func (e *editor) set(path Path, value Value) {
	if len(path.steps) == 0 {
		e.fail(errNoSuchValue)
		return
	}
	parent, last := path.split()
	holder := parent.get(e.want)
	i := last.find(holder)
	value.Key = last.key
	switch {
	case i >= 0 && sameValue(holder.entries()[i], value):
	case i >= 0:
		e.want = parent.update(e.want, func(entries []Value) []Value { return slices.Replace(entries, i, i+1, value) })
		if old := path.get(e.top); old.Kind != Absent {
			e.apply(e.replacing(old, value)...)
		} else {
			e.write(parent, len(parent.get(e.top).entries()), value) // to override a key that << brings in
		}
	case last.in == Map && holder.Kind == Map:
		e.insert(parent, len(holder.entries()), value)
	case last.in == Map && !holder.IsSet():
		e.set(parent, Value{Kind: Map}.with([]Value{value}))
	default:
		e.fail(errNoSuchValue)
	}
}

// insert adds an entry to the list or map at a path.
func (e *editor) insert(path Path, i int, entry Value) {
	e.want = path.update(e.want, func(entries []Value) []Value { return slices.Insert(entries, i, entry) })
	e.write(path, i, entry)
}

func (e *editor) write(path Path, i int, entry Value) {
	switch holder := path.get(e.top); {
	case holder.Kind == Null && len(path.steps) == 0:
		e.apply(e.insertingFirstKey(entry))
	case holder.Kind == List || holder.Kind == Map:
		e.apply(e.inserting(holder, min(i, len(holder.entries())), entry)...)
	default:
		e.fail(errNotExact)
	}
}

func (e *editor) append(path Path, entries []Value) {
	if len(entries) == 0 {
		return
	}
	old := path.get(e.want)
	switch alone := old.WithWikiLinks(); {
	case old.Kind == Map:
		e.fail(errors.New("it is a map, not a list"))
	case alone.Kind == List && len(old.entries()) > 0:
		for i, entry := range entries {
			e.insert(path, len(old.entries())+i, entry)
		}
	case alone.Text != "":
		e.set(path, Value{Kind: List}.with(append([]Value{scalarOf(alone.Text)}, entries...)))
	default:
		e.set(path, Value{Kind: List}.with(entries))
	}
}

// reviseList turns one list into another by changing only entries that differ.
func (e *editor) reviseList(path Path, old, wanted []Value) {
	has := func(entries []Value, entry Value) bool {
		return slices.ContainsFunc(entries, func(other Value) bool { return sameValue(entry, other) })
	}
	for i := 0; e.err == nil && len(old)+len(wanted) > 0; {
		stays := len(old) > 0 && has(wanted, old[0])
		comes := len(wanted) > 0 && has(old, wanted[0])
		switch {
		case len(old) == 0, stays && !sameValue(old[0], wanted[0]):
			e.insert(path, i, wanted[0])
			wanted, i = wanted[1:], i+1
		case len(wanted) == 0, comes && !stays:
			e.remove(path.Index(i))
			old = old[1:]
		default:
			e.set(path.Index(i), wanted[0])
			old, wanted, i = old[1:], wanted[1:], i+1
		}
	}
}

// remove removes a list entry, or every use of a key.
func (e *editor) remove(path Path) {
	parent, last := path.split()
	for e.err == nil {
		wanted, holder := last.find(parent.get(e.want)), parent.get(e.top)
		if wanted < 0 {
			return
		}
		written := last.find(holder)
		if written < 0 {
			e.fail(errNotExact)
			return
		}
		without := func(entries []Value) []Value { return slices.Delete(entries, wanted, wanted+1) }
		e.want = parent.update(e.want, without)
		e.apply(e.removing(holder, written)...)
		if last.in == List {
			return
		}
	}
}

func (e *editor) rename(line int, name string) {
	path, written, found := keyOnLine(e.top, Path{}, line)
	holder := path.get(e.want)
	i := slices.IndexFunc(holder.Members(), func(v Value) bool { return v.Line == line && v.Key == written.Key })
	switch {
	case !found || i < 0:
		e.fail(errors.New("no key that counts is written there"))
	case written.Key == name:
	case holder.Has(name):
		e.fail(fmt.Errorf("%s is already given on line %d", name, holder.Get(name).Line))
	default:
		e.want = path.update(e.want, func(members []Value) []Value {
			members[i].Key = name
			return members
		})
		e.apply(e.renaming(e.places[written.place], name))
	}
}

// keyOnLine returns the first member on a line, and the path to its map.
func keyOnLine(v Value, path Path, line int) (Path, Value, bool) {
	for i, entry := range v.entries() {
		inner := path.Index(i)
		if v.Kind == Map {
			if entry.Line == line {
				return path, entry, true
			}
			inner = path.Key(entry.Key)
		}
		if holder, member, found := keyOnLine(entry, inner, line); found {
			return holder, member, true
		}
	}
	return Path{}, Value{}, false
}
