package model

import (
	"iter"

	"github.com/tidwall/btree"
)

// A table is a persistent map. What a cold load found stays in a plain map,
// which is the fastest to build and to ask; later edits go to a copy-on-write
// tree above it, so that a new version costs one path of that tree.
type table[V any] struct {
	base  map[string]V
	edits *btree.BTreeG[tableEdit[V]]
}

type tableEdit[V any] struct {
	key     string
	value   V
	deleted bool
}

func (t table[V]) get(key string) (V, bool) {
	if t.edits != nil {
		if edit, ok := t.edits.Get(tableEdit[V]{key: key}); ok {
			return edit.value, !edit.deleted
		}
	}
	value, ok := t.base[key]
	return value, ok
}

// fork returns a version that set and remove may alter without t noticing.
func (t table[V]) fork() table[V] {
	if t.edits == nil {
		t.edits = btree.NewBTreeG(func(a, b tableEdit[V]) bool { return a.key < b.key })
	} else {
		t.edits = t.edits.Copy()
	}
	return t
}

func (t table[V]) set(key string, value V) {
	t.edits.Set(tableEdit[V]{key: key, value: value})
}

func (t table[V]) remove(key string) {
	if _, inBase := t.base[key]; inBase {
		t.edits.Set(tableEdit[V]{key: key, deleted: true})
	} else {
		t.edits.Delete(tableEdit[V]{key: key})
	}
}

// all yields every value, in no order.
func (t table[V]) all() iter.Seq[V] {
	return func(yield func(V) bool) {
		edited := map[string]bool{}
		if t.edits != nil {
			for _, edit := range t.edits.Items() {
				edited[edit.key] = true
				if !edit.deleted && !yield(edit.value) {
					return
				}
			}
		}
		for key, value := range t.base {
			if !edited[key] && !yield(value) {
				return
			}
		}
	}
}
