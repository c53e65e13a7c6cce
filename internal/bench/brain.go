//go:build linux

package main

import (
	"fmt"
	"time"
)

const leavesPerNode = 20

// A brainWriter writes a valid brain: a fifth of it threads, and the rest leaves with their nodes.
type brainWriter struct {
	tree
	prose
	threads, leaves int
}

func writeBrain(t tree, artifacts int) {
	b := brainWriter{tree: tree(t.abs("project-brain")), prose: newProse(), threads: artifacts / 5}
	b.leaves = (artifacts - b.threads) * leavesPerNode / (leavesPerNode + 1)
	keys := []string{"id: conventions", "title: Shop", "primary_project: shop"}
	b.document("CONVENTIONS.md", keys, "Shop", repeated(30, func(int) string { return b.body() }))
	for i := range b.threads {
		b.writeThread(i)
	}
	for first := 0; first < b.leaves; first += leavesPerNode {
		b.writeNode(first, min(leavesPerNode, b.leaves-first))
	}
}

func domainOf(leaf int) string { return fmt.Sprint("area-", leaf/leavesPerNode) }

func leafPath(leaf int) string { return fmt.Sprintf("tree/%s/leaf-%d.md", domainOf(leaf), leaf) }

// commonKeys spells the time as the format's own scripts do: a thread that Python has rewritten has a space in it.
func commonKeys(id, title string, i int) []string {
	layout := time.RFC3339
	if i%3 == 0 {
		layout = "2006-01-02 15:04:05-07:00"
	}
	return []string{
		"id: " + id, "title: " + title, "created_at: " + moment(i).Format(layout), "owner: " + person(i),
		"primary_project: shop", "related_projects: []",
	}
}

func (b brainWriter) writeThread(i int) {
	id := fmt.Sprint("thread-", i)
	title, spelled := b.title()
	keys := append(commonKeys(id, spelled, i),
		"soft_links:", "- https://example.com/"+b.word(),
		"- uri: /"+leafPath(b.random.IntN(b.leaves)), "  role: related-work",
		"tree_domain: null", "tree_prs: []", "promoted_to: []", "promoted_at: []")
	dir, later := "threads/", moment(i+500).Format(time.RFC3339)
	switch i % 4 {
	case 1: // the only ones that are not idle
		keys = append(keys, "status: active", "maturity: exploring", "last_modified_at: "+now)
	case 2:
		keys = append(keys, "status: parked", "maturity: exploring", "parked_at: "+later, "parked_by: "+person(i))
		keys = append(keys, b.parkedReason())
	case 3:
		dir = "archive/"
		keys = append(keys, "status: archived", "archived_at: "+later, "archived_by: "+person(i))
	default:
		keys = append(keys, "status: active", "maturity: refining")
	}
	b.document(dir+id+"/thread.md", keys, title, b.body())
}

// parkedReason is at times folded over two lines, as a YAML library writes a long text.
func (b brainWriter) parkedReason() string {
	if b.oneIn(3) {
		return "parked_reason: " + b.phrase(12) + "\n  " + b.word()
	}
	return "parked_reason: " + b.phrase(6)
}

func (b brainWriter) writeNode(first, count int) {
	listing := ""
	for i := first; i < first+count; i++ {
		listing += fmt.Sprintf("- [%s](./leaf-%d.md)", b.writeLeaf(i), i)
		if b.oneIn(3) {
			listing += " — " + b.phrase(8) // verify-tree.py takes a URL here for a dead link
		}
		listing += "\n"
	}
	domain := domainOf(first)
	keys := append(commonKeys(domain, domain, first), "status: decided", "node_type: node", "domain: "+domain)
	body := "\n" + b.paragraph() + "\n## Leaves\n\n" + b.comment() + "\n" + listing + "\n## Sub-nodes\n\n" + b.comment()
	b.document("tree/"+domain+"/NODE.md", keys, domain, body)
}

func (b brainWriter) writeLeaf(i int) (title string) {
	title, spelled := b.title()
	keys := append(commonKeys(fmt.Sprint("leaf-", i), spelled, i),
		"status: decided", "node_type: leaf", "domain: "+domainOf(i),
		fmt.Sprint("source_thread: thread-", b.random.IntN(b.threads)))
	if i > 0 && b.oneIn(2) {
		keys = append(keys, "soft_links:", "  - uri: /"+leafPath(b.random.IntN(i)), "    role: spec")
	}
	b.document(leafPath(i), keys, title, b.body())
	return title
}
