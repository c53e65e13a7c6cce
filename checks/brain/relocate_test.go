package brain_test

import (
	"fmt"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	tree    = "project-brain/tree/"
	retries = "project-brain/threads/retries/"
)

// indexed is a brain without any finding, written with CRLF and a BOM.
func indexed(t sandbox.T, edits ...string) *sandbox.Box {
	b := sandbox.New(t, "")
	b.Encode = func(text string) string { return "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n") }
	prepare(b)
	b.Edit(edits...)
	b.Do(workspace.Rebuild(""))
	return b
}

func tryRelocate(b *sandbox.Box, id, to string) error {
	b.Helper()
	w := b.Open()
	artifact, err := w.State().Resolve(id)
	b.Must(err)
	_, err = w.Apply(workspace.Move(artifact.Ref, to))
	return err
}

func relocate(b *sandbox.Box, id, to string) {
	b.Helper()
	b.Must(tryRelocate(b, id, to))
	wantFindings(b, "")
}

func withKeys(path, keys string) string { return path + " | owner: | " + keys + "\nowner:" }

func leafIn(domain, id string) string {
	return tree + domain + "/" + id + ".md = " + file(id, id, "status: decided\nnode_type: leaf\ndomain: "+domain+"\n")
}

func TestEachFormOfSoftLinkKeepsItsFormAndComesBack(t *testing.T) {
	const forms = `soft_links:
  - "/threads/%[1]s/thread.md#why"
  - {uri: threads/%[1]s/, role: origin}
  - thoughts/threads/%[1]s/artifacts/rates.md
  - self:thread/%[1]s
  - self:/threads/%[1]s`
	b := indexed(t,
		"project-brain/config.yaml = aliases: {self: .}\n",
		"README.md = [It](project-brain/threads/retries/thread.md#why)\n",
		withKeys(other, fmt.Sprintf(forms, "retries")),
	)
	before := b.Files()
	relocate(b, "retries", "backoff")
	b.WantText(other, fmt.Sprintf(forms, "backoff"))
	b.WantText(leaf, "source_thread: backoff")
	b.WantText("project-brain/threads/backoff/thread.md", "id: backoff", "!last_modified")
	b.WantText("project-brain/threads/backoff/artifacts/rates.md", "source_thread: backoff")
	b.WantText("README.md", "(project-brain/threads/backoff/thread.md#why)")
	relocate(b, "backoff", "retries")
	b.WantFiles(before)

	move(b, "retries", "archived", "reason", "Done")
	b.WantText(other, "thoughts/archive/retries/artifacts", "self:thread/retries", "self:/archive/retries")
	b.WantText("README.md", "(project-brain/archive/retries/thread.md#why)")
	wantFindings(b, "")
}

func TestAThreadIsFollowedByTheNameThatAReferenceUses(t *testing.T) {
	b := indexed(t, thread+" | id: retries | id: retry-rules", withKeys(other, "impl_thread: retry-rules"))
	relocate(b, "retry-rules", "project-brain/threads/backoff")
	b.WantText(leaf, "source_thread: backoff")
	b.WantText(other, "impl_thread: retry-rules")
}

func TestALinkFromAnotherBrainFollows(t *testing.T) {
	const far = "dock/project-brain/threads/far/thread.md"
	b := indexed(t,
		"dock/project-brain/CONVENTIONS.md = ---\ntitle: Dock\n---\n# Dock\n",
		"dock/project-brain/config.yaml = aliases: {ferry: ../..}\n",
		far+" = "+file("far", "Far", "status: active\nmaturity: refining\nsoft_links: [ferry:queue/lanes.md]\n"),
	)
	b.Must(tryRelocate(b, "lanes", "tracks"))
	b.WantText(far, "ferry:queue/tracks.md")
}

func TestARenamedLeafTakesWhatIsNamedAfterIt(t *testing.T) {
	b := indexed(t,
		"mv "+spec+" "+tree+"queue/leases.impl-spec.md",
		tree+"queue/leases.debate/round-01/feedback-in.md = x",
		withKeys(other, "source_debate: leases.debate/round-01"),
		withKeys(leaf, "superseded_by: leases"),
		withKeys(thread, "promoted_to: [queue/leases.md]\npromoted_at: [2026-05-02]"),
		node+" | leases.md#why | /project-brain/tree/queue/leases.md#why",
	)
	before := b.Files()
	relocate(b, "leases", "locks")
	b.WantText(tree+"queue/locks.md", "id: locks", "source_debate: locks.debate/round-01")
	b.WantText(tree+"queue/locks.impl-spec.md", "source_leaf: locks.md")
	b.WantText(leaf, "superseded_by: locks")
	b.WantText(thread, "[queue/locks.md]")
	b.WantText(node, "(/project-brain/tree/queue/locks.md#why)")
	relocate(b, "locks", "leases")
	b.WantFiles(before)
}

func TestALeafTakesItsEntryToANodeThatIsMadeForIt(t *testing.T) {
	const note = ": after [lanes](./lanes.md)\n  - and [more][m]\n\n[m]: impl-spec.md"
	b := indexed(t, node+" | #why) | #why)"+note)
	relocate(b, "leases", tree+"queue/slow-path/")
	b.WantText(tree+"queue/slow-path/NODE.md",
		"id: queue-slow-path-node", "# Queue · Slow path", "domain: queue/slow-path",
		"## Leaves\n\n- [Leases](leases.md#why): after [lanes](../lanes.md)\n  - and [more][m]\n\n[m]: impl-spec.md\n")
	b.WantText(node, "![Leases]", "!more", "## Sub-nodes\n\n- [Queue · Slow path](./slow-path/NODE.md)\n")
	b.WantText(tree+"queue/slow-path/leases.md", "domain: queue/slow-path")
	b.WantText(tree+"queue/slow-path/impl-spec.md", "source_leaf: leases.md")
}

func TestAnEntryThatAloneListsAnotherLeafStays(t *testing.T) {
	b := indexed(t, node+" | \n- [Leases] | , and [Leases]")
	relocate(b, "lanes", tree+"net/")
	b.WantText(node, "- [Lanes](../net/lanes.md), and [Leases]")
	b.WantText(tree+"net/NODE.md", "- [Lanes](./lanes.md)\n")
}

func TestASpecGivesWayToOneOfTheSameName(t *testing.T) {
	b := indexed(t,
		tree+"net/impl-spec.md = "+file("lanes-spec", "Lanes", "kind: impl-spec\nsource_leaf: lanes\nstatus: draft\n"),
		other+" | leases-spec | impl-spec.md",
	)
	relocate(b, "leases", tree+"net/")
	b.WantText(tree+"net/leases.md", "impl_spec: leases.impl-spec.md")
}

func TestASharedDebateGoesOnlyWithTheOneLeafThatUsesIt(t *testing.T) {
	const round, debated = "debate/round-01/feedback-in.md", "source_debate: debate/round-01"
	b := indexed(t, tree+"queue/"+round+" = x", withKeys(leaf, debated), withKeys(other, debated))
	relocate(b, "lanes", tree+"net/")
	b.WantText(tree+"net/lanes.md", "source_debate: ../queue/debate/round-01")

	b = indexed(t, tree+"queue/"+round+" = x", withKeys(leaf, debated))
	relocate(b, "lanes", tree+"net/")
	b.WantText(tree+"net/lanes.md", "source_debate: lanes.debate/round-01")
}

func TestANodeTakesItsDomainAlong(t *testing.T) {
	nodeFor := func(domain, rest string) string {
		return file(domain+"-node", "Node", "status: decided\nnode_type: node\ndomain: "+domain+"\n") + rest
	}
	b := indexed(t,
		tree+"NODE.md = "+nodeFor("top", "\n## Sub-nodes\n\n- [Queue](./queue/NODE.md): what waits\n"),
		tree+"net/NODE.md = "+nodeFor("net", ""),
		leafIn("queue/deep", "far"),
	)
	relocate(b, "queue", tree+"net/fifo/")
	b.WantText(tree+"net/fifo/NODE.md", "domain: net/fifo\n", "(./lanes.md)")
	b.WantText(tree+"net/fifo/deep/far.md", "domain: net/fifo/deep\n")
	b.WantText(tree+"net/NODE.md", "## Sub-nodes\n\n- [Queue](./fifo/NODE.md): what waits\n")
	b.WantText(tree+"NODE.md", "!Queue")
	b.WantText(thread, "/tree/net/fifo/lanes.md")
}

func TestANewIDDoesNotRenameWhatTheLayoutNames(t *testing.T) {
	b := indexed(t)
	relocate(b, "queue", "fifo")
	b.WantText(node, "id: fifo")
	relocate(b, "leases-spec", "lease-plan")
	b.WantText(spec, "id: lease-plan")
	b.WantText(other, "impl_spec: lease-plan")
}

func TestWhatGoesToAnotherThreadNamesIt(t *testing.T) {
	const far = "project-brain/threads/far/"
	const staged = "status: draft\nnode_type: leaf\ndomain: queue\nsource_thread: retries\n"
	b := indexed(t,
		far+"thread.md = "+file("far", "Far", "status: active\nmaturity: refining\n"),
		retries+"tree-staging/queue/caps.md = "+file("caps", "Caps", staged),
	)
	relocate(b, "rates", far+"artifacts/")
	b.WantText(far+"artifacts/rates.md", "source_thread: far")
	relocate(b, "caps", far+"tree-staging/net/")
	b.WantText(far+"tree-staging/net/caps.md", "source_thread: far", "domain: net")
}

func TestAMoveThatAPersonBeganIsFinished(t *testing.T) {
	b := indexed(t, node+" | (./lanes.md) | (./lanes.md): a note")
	b.Edit("mv " + leaf + " " + tree + "net/lanes.md")
	relocate(b, "lanes", tree+"net/")
	b.WantText(tree+"net/NODE.md", "- [Lanes](./lanes.md): a note")
	b.WantText(thread, "/tree/net/lanes.md")

	b.Edit("mv project-brain/threads/retries project-brain/threads/backoff")
	relocate(b, "retries", "backoff")
	b.WantText(tree+"net/lanes.md", "source_thread: backoff")
}

func TestRefusedMovesWriteNothing(t *testing.T) {
	b := indexed(t,
		"project-brain/archive/old/thread.md = "+file("past", "Old", "status: archived\n"),
		retries+"debate/index.md = "+file("rounds", "Rounds", "kind: debate-index\n"),
		leafIn("net", "far"),
	)
	before := b.Files()
	for _, c := range []struct{ id, to, why string }{
		{"lanes", "far", "is taken"},
		{"retries", "old", "is taken"},
		{"lanes", "Two Words", "is no id"},
		{"lanes", "aux", "Windows reserves"},
		{"lanes", tree + "net/far.md", "exists already"},
		{"lanes", retries + "tree-staging/", "stays there"},
		{"retries", "project-brain/archive/", "stays there"},
		{"retries", "project-brain/threads/old", "exists already"},
		{"retries", "project-brain/threads/a/b", "directly in"},
		{"retries", "attachments", "reserves"},
		{"rates", "project-brain/threads/gone/artifacts/", "no thread"},
		{"queue", tree + "queue/other.md", "always called"},
		{"rounds", "summary", "is not moved"},
	} {
		if err := tryRelocate(b, c.id, c.to); err == nil || !strings.Contains(err.Error(), c.why) {
			t.Errorf("moving %s to %s gave %v, want %q", c.id, c.to, err, c.why)
		}
	}
	b.WantFiles(before)
}

func TestAFixThatRenamesTakesLinksAlong(t *testing.T) {
	b := indexed(t,
		retries+"debate/round-1/feedback-in.md = x",
		"README.md = [It](project-brain/threads/retries/debate/round-1/feedback-in.md)\n",
	)
	b.Do(workspace.Fix(func(checks.Finding) bool { return true }))
	b.WantText("README.md", "debate/round-01/feedback-in.md")
}

func TestALinkInAnotherUnicodeFormFollows(t *testing.T) {
	b := indexed(t, leafIn("net", "cafe\u0301"), withKeys(other, "soft_links: [net/caf\u00e9.md]"))
	relocate(b, "leases", "locks")
	b.WantText(tree+"queue/locks.md", "[net/caf\u00e9.md]")
	relocate(b, "cafe\u0301", "bar")
	b.WantText(tree+"queue/locks.md", "[net/bar.md]")
}

func BenchmarkArchiveThreadsInOneChange(bench *testing.B) {
	for _, count := range []int{100, 200, 400} {
		bench.Run(fmt.Sprint(count), func(bench *testing.B) {
			b := sandbox.New(bench, "")
			prepare(b)
			for i := range count {
				id := fmt.Sprint("idle-", i)
				text := file(id, "Idle", "status: active\nmaturity: refining\n") + "[It](../retries/thread.md)\n"
				b.Write("project-brain/threads/"+id+"/thread.md", text)
			}
			w := b.Open()
			action := checks.Action{Kind: "archive", Title: "archived"}
			request := checks.Request{To: "archived", Values: checks.Values{checks.ReasonInput: "Idle"}}
			for i := range count {
				artifact, err := w.State().Resolve(fmt.Sprint("idle-", i))
				b.Must(err)
				step := func(work checks.Work, _ checks.Values) error { return work.Transition(artifact.Ref, request) }
				action.Steps = append(action.Steps, step)
			}
			for bench.Loop() {
				_, err := w.Preview(workspace.Act("brain", b.Abs("project-brain"), action, nil))
				b.Must(err)
			}
		})
	}
}
