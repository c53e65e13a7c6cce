package model

import "iter"

// EachDocument yields every document, in no order. It spares the sorting of Documents, and goes through the nodes
// as they were loaded, which lie closer together in memory than in the order of a map.
func (s *Snapshot) EachDocument() iter.Seq[Document] {
	return func(yield func(Document) bool) {
		replaced := map[*node]bool{}
		if s.nodes.edits != nil {
			for _, edit := range s.nodes.edits.Items() {
				replaced[s.nodes.base[edit.key]] = true
				if !edit.deleted && edit.value.document != nil && !yield(edit.value.document) {
					return
				}
			}
		}
		for _, node := range s.loaded {
			if node.document != nil && !replaced[node] && !yield(node.document) {
				return
			}
		}
	}
}
