//go:build linux

package main

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
)

// A tree writes files below a directory.
type tree string

func (t tree) write(path, format string, args ...any) {
	path = filepath.Join(string(t), path)
	must(os.MkdirAll(filepath.Dir(path), 0o777))
	must(os.WriteFile(path, fmt.Appendf(nil, format, args...), 0o666))
}

// A shape is a repository in which one thing is there many times, with a command that has to go through them all.
type shape struct {
	name    string
	size    int
	command string
	write   func(t tree, size int)
}

var shapes = []shape{
	{"wrong annotations in one file", 100, "fix --dry-run", annotationsInOneFile},
	{"wrong annotations in one file", 300, "--once --format=sarif", annotationsInOneFile},
	{"mistyped annotations", 100, "--once", mistypedAnnotations},
	{"dead links in one node", 100, "fix --dry-run", deadListing},
	{"unlisted leaves of one node", 100, "fix --dry-run", unlistedLeaves},
	{"mistyped source threads", 500, "--once", mistypedSources},
	{"soft links of one thread", 300, "reconcile", manySoftLinks},
	{"mistyped edges", 300, "--once", mistypedEdges},
}

// unlikeName is far from every other such name, so that a typo of it has one candidate.
func unlikeName(i int) string { return fmt.Sprintf("n%.6x", sha256.Sum256(fmt.Append(nil, i))) }

func mistyped(name string) string { return name[:len(name)-1] }

func repeated(size int, line func(i int) string) string {
	var text strings.Builder
	for i := range size {
		text.WriteString(line(i))
	}
	return text.String()
}

func (t tree) contract(size int) {
	t.write("app.invariants.md", "# App\n\n## Reality-based invariants\n\n## Chosen invariants\n%s",
		repeated(size, func(i int) string {
			text := "\n### Keep " + unlikeName(i) + "\n"
			for _, label := range []string{"Invariant", "Scope", "Mechanism", "Evidence", "Impossible if true", "Verification"} {
				text += "\n**" + label + ":** Some words.\n"
			}
			return text + "\n**Status:** provisional\n\n**Last refined:** 2026-02-03\n"
		}))
}

func annotationsInOneFile(t tree, size int) {
	t.contract(1)
	t.write("app.go", "%s", strings.Repeat("// "+annotation("keep "+unlikeName(0))+"\nstep()\n", size))
}

func mistypedAnnotations(t tree, size int) {
	t.contract(size)
	for i := range size {
		t.write(fmt.Sprintf("part%d/file%d.go", i/50, i), "// %s\n", annotation("Keep "+mistyped(unlikeName(i))))
	}
}

func annotation(name string) string {
	return fmt.Sprintf("%s: %s (app.invariants.md)", "invariant", name)
}

// brainFile writes a file of a brain with the keys that all have, and more.
func (t tree) brainFile(path, id, more, body string) {
	t.write("project-brain/CONVENTIONS.md", "---\nid: conventions\ntitle: Shop\nprimary_project: shop\n---\n\n# Shop\n")
	t.write("project-brain/"+path, "---\nid: %s\ntitle: %[1]s\ncreated_at: 2026-02-03T10:00:00Z\nowner: team@example.com\n"+
		"primary_project: shop\n%s---\n\n# %[1]s\n%[3]s", id, more, body)
}

func (t tree) thread(id, more string) {
	t.brainFile("threads/"+id+"/thread.md", id, "status: active\nmaturity: exploring\n"+more, "")
}

func (t tree) leaf(domain, id, source string) {
	keys := fmt.Sprintf("status: decided\nnode_type: leaf\ndomain: %s\nsource_thread: %s\n", domain, source)
	t.brainFile("tree/"+domain+"/"+id+".md", id, keys, "")
}

func (t tree) node(domain string, first, count int) {
	listing := repeated(count, func(i int) string { return fmt.Sprintf("- [Leaf](./leaf-%d.md)\n", first+i) })
	keys := "status: decided\nnode_type: node\ndomain: " + domain + "\n"
	t.brainFile("tree/"+domain+"/NODE.md", domain, keys, "\n## Leaves\n\n"+listing)
}

func deadListing(t tree, size int) { t.node("orders", 0, size) }

func unlistedLeaves(t tree, size int) {
	t.thread("origin", "")
	t.node("orders", 0, 0)
	for i := range size {
		t.leaf("orders", fmt.Sprint("leaf-", i), "origin")
	}
}

func mistypedSources(t tree, size int) {
	const perNode = 50
	for i := range size {
		domain := fmt.Sprint("area-", i/perNode)
		if i%perNode == 0 {
			t.node(domain, i, min(perNode, size-i))
		}
		t.thread(unlikeName(i), "")
		t.leaf(domain, fmt.Sprint("leaf-", i), mistyped(unlikeName(i)))
	}
}

func manySoftLinks(t tree, size int) {
	for i := range size {
		t.thread(unlikeName(i), "")
	}
	t.thread("hub", "soft_links:\n"+repeated(size, func(i int) string {
		return "  - uri: /threads/" + unlikeName(i) + "/thread.md\n    role: related-work\n"
	}))
}

func mistypedEdges(t tree, size int) {
	t.write("vault/SCHEMA.md", "---\nid: schema\ntype: schema\nversion: 1\n---\n")
	for i := range size {
		t.write("vault/briefs/"+unlikeName(i)+".md", "---\nid: %s\ntype: problem-brief\nstatus: accepted\nauthor: team\n"+
			"created: 2026-02-03\nrelates_to: [%s]\n---\n", unlikeName(i), mistyped(unlikeName((i+1)%size)))
	}
}
