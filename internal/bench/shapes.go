//go:build linux

package main

import (
	"crypto/sha256"
	"fmt"
	"strings"
)

// A shape is a repository in which one thing is there many times, with a command that has to go through them all.
// The command runs several times in one copy, so it must not write. Shapes of one name and size share that copy.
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
	{"artifacts of a vault", 1000, "reconcile", writeVault},
	{"artifacts of a brain", 1000, "--once --rebuild-index --dry-run", writeBrain},
	{"issues", 1000, "plan status", dependentIssues},
}

// unlikeName is far from every other such name, so that a typo of it has one candidate.
func unlikeName(i int) string { return fmt.Sprintf("n%.6x", sha256.Sum256(fmt.Append(nil, i))) }

func mistyped(name string) string { return name[:len(name)-1] }

func (t tree) contract(size int) {
	labels := []string{"Invariant", "Scope", "Mechanism", "Evidence", "Impossible if true", "Verification"}
	t.write("app.invariants.md", "# App\n\n## Reality-based invariants\n\n## Chosen invariants\n%s",
		repeated(size, func(i int) string {
			text := "\n### Keep " + unlikeName(i) + "\n"
			for _, label := range labels {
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
	conventions := []string{"id: conventions", "title: Shop", "primary_project: shop"}
	t.document("project-brain/CONVENTIONS.md", conventions, "Shop", "")
	t.document("project-brain/"+path, append(commonKeys(id, id, 1), strings.TrimSuffix(more, "\n")), id, body)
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
		t.document("vault/briefs/"+unlikeName(i)+".md", []string{
			"id: " + unlikeName(i), "type: problem-brief", "status: accepted", "author: team", "created: 2026-02-03",
			"relates_to: [" + mistyped(unlikeName((i+1)%size)) + "]",
		}, "A problem", "")
	}
}

// dependentIssues gives each issue two dependencies and a scope, and a milestone to every hundred.
func dependentIssues(t tree, size int) {
	const milestone = "id: M%d\ntitle: A milestone\norder: %[1]d\n"
	const issue = "id: I%d\nmilestone: M%d\ntitle: An issue\ndepends_on: [%s]\nscope:\n  - lib/part-%[1]d\n" +
		"acceptance_criteria:\n  - It works\nvalidation:\n  - make test\nevidence_required: [tests]\n"
	t.write(".ai/manifest.yaml", "schema: ai-repository/v1\nsections:\n  project: project\n")
	for i := range size {
		needs := ""
		if i >= 10 {
			needs = fmt.Sprintf("I%d, I%d", i/2, i/3)
		}
		if i%100 == 0 {
			t.write(fmt.Sprintf(".ai/project/milestones/M%d.yaml", i/100), milestone, i/100)
		}
		t.write(fmt.Sprintf(".ai/project/issues/I%d.yaml", i), issue, i, i/100, needs)
	}
}
