package brain_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"brainwatch/checks/brain"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	thread = "project-brain/threads/retries/thread.md"
	node   = "project-brain/tree/queue/NODE.md"
	leaf   = "project-brain/tree/queue/lanes.md"
	other  = "project-brain/tree/queue/leases.md"
	spec   = "project-brain/tree/queue/impl-spec.md"
	memo   = "project-brain/threads/retries/artifacts/rates.md"
)

func file(id, title, keys string) string {
	const common = "created_at: 2026-05-01T09:00:00Z\nowner: mira\nprimary_project: ferry\n"
	return "---\nid: " + id + "\ntitle: " + title + "\n" + common + keys + "---\n\n# " + title + "\n"
}

func prepare(b *sandbox.Box) {
	const (
		softLinks = "soft_links:\n  - uri: /tree/queue/lanes.md\n"
		listing   = "\n## Leaves\n\n- [Lanes](./lanes.md)\n- [Leases](leases.md#why)\n"
		inQueue   = "node_type: leaf\ndomain: queue\n"
	)
	b.Write("project-brain/CONVENTIONS.md", "---\ntitle: Ferry\n---\n# Ferry\n")
	b.Write(thread, file("retries", "Retries", "status: active\nmaturity: refining # for now\n"+softLinks))
	b.Write(memo, file("rates", "Rates", "kind: artifact\nsource_thread: retries\n"))
	b.Write(node, file("queue", "Queue", "status: decided\nnode_type: node\ndomain: queue\n")+listing)
	b.Write(leaf, file("lanes", "Lanes", "status: decided\n"+inQueue+"source_thread: retries\n"))
	b.Write(other, file("leases", "Leases", "status: specified\n"+inQueue+"impl_spec: leases-spec\n"))
	b.Write(spec, file("leases-spec", "Building leases", "kind: impl-spec\nsource_leaf: leases.md\nstatus: ready\n"))
}

func clean(t *testing.T) *sandbox.Box {
	b := sandbox.New(t, "")
	prepare(b)
	return b
}

func edits(edits ...string) []string { return edits }

func TestRules(t *testing.T) {
	const link, rounds = thread + " | /tree/queue/lanes.md | ", "mkdir project-brain/threads/retries/debate/"
	sandbox.Rules(t, brain.Source(), prepare, []sandbox.Case{
		{
			Name:  "other heading",
			Edits: edits(thread + " | # Retries | # Tries"),
			Want:  "V-01 thread.md:13",
			Fixed: "\n# Retries\n",
		},
		{
			Name:  "no heading",
			Edits: edits(thread + " | \n# Retries | \n```\n# Retries\n```"),
			Want:  "V-01 thread.md:3",
			Fixed: "---\n\n# Retries\n",
		},
		{
			Name:  "decomposed title",
			Edits: edits(thread+" | title: Retries | title: Caf\u00e9", thread+" | # Retries | # Cafe\u0301 #"),
		},
		{
			Name:  "other domain",
			Edits: edits(leaf + " | domain: queue | domain: net"),
			Want:  "V-02 lanes.md:9",
			Fixed: "domain: queue\n",
		},
		{
			Name:  "moved link",
			Edits: edits(link + "/tree/lanes.md#why"),
			Want:  "V-03 thread.md:10",
			Fixed: "uri: /tree/queue/lanes.md#why",
		},
		{
			Name:  "bad links",
			Edits: edits(link + "ftp://x\n  - https://\n  - role: spec"),
			Want:  "V-03 thread.md:10, V-03 thread.md:11, V-03 thread.md:12",
		},
		{
			Name: "good links",
			Edits: edits(
				link + "queue\n  - thoughts/tree/queue/lanes.md\n  - file:///x\n  - /threads/retries/artifacts",
			),
		},
		{
			Name: "alias",
			Edits: edits(
				link+"dock:thread/x\n  - dock:gone.md\n  - pier:a.md",
				"project-brain/config.yaml = aliases:\n  dock: {root: ../.dock}\n",
				".dock/archive/x/thread.md = x",
			),
			Want: "V-03 thread.md:11, V-03 thread.md:12",
		},
		{
			Name:  "decomposed name",
			Edits: edits(link+"/threads/retries/caf\u00e9.md", "project-brain/threads/retries/cafe\u0301.md = x"),
		},
		{
			Name:  "unlisted",
			Edits: edits(node + " | - [Lanes](./lanes.md)\n | "),
			Want:  "V-04 NODE.md:14",
			Fixed: "#why)\n- [Lanes](./lanes.md)\n",
		},
		{
			Name:  "no listing",
			Edits: edits(node + " | ## Leaves | ## Other"),
			Want:  "V-04 NODE.md:12, V-04 NODE.md:12",
			Fixed: "## Leaves\n\n- [Lanes](./lanes.md)\n- [Leases]",
		},
		{
			Name:  "mistyped entry",
			Edits: edits(node + " | - [Lanes]( | - [Lanes](old/"),
			Want:  "V-04 NODE.md:14, V-05 NODE.md:16",
			Fixed: "Leaves\n\n- [Lanes](./lanes.md)",
		},
		{
			Name:  "blank title",
			Edits: edits(thread + " | title: Retries | title: \" \""),
			Want:  "V-06 thread.md:1",
			Fixed: `title: "Retries"`,
		},
		{
			Name:  "title cut by a comment",
			Edits: edits(thread+" | title: Retries | title: Retries #2", thread+" | # Retries | # Retries #2"),
			Want:  "V-01 thread.md:13",
		},
		{
			Name:  "comment above a self link",
			Edits: edits(thread + " | - uri: /tree/queue/lanes.md | # mine\n  - /threads/retries"),
			Want:  "V-16 thread.md:11",
			Fixed: "soft_links: []\n  # mine\n---",
		},
		{
			Name:  "dead entry",
			Edits: edits(node + " | - [Lanes] | - [Old](old.md)\n- [Web](https://example.com)\n- [Lanes]"),
			Want:  "V-05 NODE.md:16",
			Fixed: "Leaves\n\n- [Web]",
		},
		{
			Name:  "entry in another case",
			Edits: edits(node + " | ./lanes.md) | LANES.md?plain=1): a note"),
			Want:  "V-04 NODE.md:14, V-05 NODE.md:16",
			Fixed: "Leaves\n\n- [Lanes](./lanes.md?plain=1): a note\n- [Leases](leases.md#why)\n",
		},
		{
			Name:  "entry without .md",
			Edits: edits(node + " | ./lanes.md | old/Lanes"),
			Want:  "V-04 NODE.md:14, V-05 NODE.md:16",
			Fixed: "Leaves\n\n- [Lanes](./lanes.md)",
		},
		{
			Name:  "entry beside a namesake",
			Edits: edits(node+" | ./lanes.md | ./Lanes.md", "project-brain/threads/retries/lanes.md = x"),
			Want:  "V-04 NODE.md:14, V-05 NODE.md:16",
			Fixed: "Leaves\n\n- [Lanes](./lanes.md)",
		},
		{
			Name: "entries that work",
			Edits: edits(
				"docs/leases.md = x",
				node+" | ./lanes.md) | /project-brain/tree/queue/lanes.md?plain=1)\n"+
					"- [Manual](/docs/leases.md)\n- [Web](//example.com/a)",
			),
		},
		{
			Name: "dead entries with words",
			Edits: edits(
				node + " | - [Lanes] | " +
					"- [A](a.md): why\n- see [B](b.md)\n- [C](c.md \"why\")\n" +
					"- [D](d.md)\n  - why\n- [E](e.md) (why)\n- [F](f.md)(why)\n- [Lanes]",
			),
			Want: "V-05 NODE.md:16, V-05 NODE.md:17, V-05 NODE.md:18, " +
				"V-05 NODE.md:19, V-05 NODE.md:21, V-05 NODE.md:22",
		},
		{
			Name:  "soft link from the workspace",
			Edits: edits("docs/lanes.md = x", link+"/docs/lanes.md"),
			Want:  "V-03 thread.md:10",
		},
		{
			Name:  "title cut by an anchor",
			Edits: edits(thread+" | title: Retries | title: &more Retries", thread+" | # Retries | # &more Retries"),
			Want:  "V-01 thread.md:13",
		},
		{
			Name:  "title with a comment",
			Edits: edits(thread+" | title: Retries | title: Retries # short", thread+" | # Retries | # Tries"),
			Want:  "V-01 thread.md:13",
			Fixed: "\n# Retries\n",
		},
		{
			Name:  "needs quotes",
			Edits: edits(thread + " | owner: mira | owner: @mira"),
			Want:  "V-06 thread.md:5",
			Fixed: `owner: "@mira"`,
		},
		{
			Name:  "no id or title",
			Edits: edits(thread + " | id: retries\ntitle: Retries\n | "),
			Want:  "V-06 thread.md:1, V-06 thread.md:1",
			Fixed: "id: retries\n",
		},
		{Name: "no time", Edits: edits(leaf + " | 2026-05-01T | 2026-02-30T"), Want: "V-06 lanes.md:4"},
		{
			Name:  "broken spec blames nobody",
			Edits: edits(spec + " | owner: mira | owner: [mira"),
			Want:  "V-06 impl-spec.md:5",
		},
		{
			Name:  "mistyped status",
			Edits: edits(other + " | specified | spcified"),
			Want:  "V-06 leases.md:7",
			Fixed: "status: specified",
		},
		{
			Name:  "conflict",
			Edits: edits(leaf + " | owner: mira | <<<<<<< ours\nowner: a\n=======\nowner: b\n>>>>>>> theirs"),
			Want:  "V-06 lanes.md:5",
		},
		{Name: "repeated key", Edits: edits(leaf + " | owner: mira | owner: a\nowner: b"), Want: "V-06 lanes.md:6"},
		{
			Name:  "maturity",
			Edits: edits(thread + " | active | in-review"),
			Want:  "V-07 thread.md:8",
			Fixed: "maturity: locking # for now",
		},
		{
			Name:  "archived maturity",
			Edits: edits(thread + " | active | archived"),
			Want:  "V-07 thread.md:8",
			Fixed: "archived\nsoft_links",
		},
		{
			Name: "promotions",
			Edits: edits(
				thread + " | soft_links | promoted_to: [a, a]\n" +
					"promoted_at:\n- 2026-05-03\n- 2026-05-02\n- 2026-05-01\nsoft_links",
			),
			Want: "V-08 thread.md:10, V-17 thread.md:9, V-18 thread.md:12",
		},
		{Name: "in review without a PR", Edits: edits(leaf + " | decided | in-review"), Want: "V-09 lanes.md:10"},
		{
			Name: "decided in staging",
			Edits: edits(
				"project-brain/threads/retries/tree-staging/new.md = " +
					file("new", "New", "status: decided\nnode_type: leaf\ndomain: x\n"),
			),
			Want: "V-09 new.md:7",
		},
		{
			Name:  "hardening without a round",
			Edits: edits(leaf + " | decided | hardening"),
			Want:  "V-09 lanes.md:7, V-13 lanes.md:7",
		},
		{
			Name: "hardening",
			Edits: edits(
				leaf+" | decided | hardening\npre_hardening_status: decided",
				"project-brain/tree/queue/debate/lanes/round-01/feedback-in.md = x",
			),
		},
		{
			Name: "succession cycle",
			Edits: edits(
				leaf+" | decided | superseded\nsuperseded_by: leases",
				other+" | specified | superseded\nsuperseded_by: queue/lanes.md",
				other+" | 05-01 | 05-02",
			),
			Want: "V-09 lanes.md:8, V-09 leases.md:8",
		},
		{
			Name:  "node status",
			Edits: edits(node + " | decided | draft"),
			Want:  "V-10 NODE.md:7",
			Fixed: "status: decided",
		},
		{Name: "spec ahead", Edits: edits(spec + " | ready | built"), Want: "V-09 leases.md:10, V-11 leases.md:7"},
		{
			Name:  "stray park field",
			Edits: edits(thread + " | soft_links | parked_by: theo\nparked_at: x\nsoft_links"),
			Want:  "V-12 thread.md:9",
			Fixed: "now\nsoft_links",
		},
		{Name: "parked bare", Edits: edits(thread + " | active | parked"), Want: "V-12 thread.md:7"},
		{
			Name:  "stray return",
			Edits: edits(leaf + " | node_type | pre_hardening_status: decided\nnode_type"),
			Want:  "V-13 lanes.md:8",
			Fixed: "decided\nnode_type",
		},
		{
			Name:  "mistyped thread",
			Edits: edits(leaf + " | : retries | : retreis"),
			Want:  "V-14 lanes.md:10",
			Fixed: "source_thread: retries",
		},
		{
			Name:  "link cycle",
			Edits: edits(leaf + " | node_type | soft_links: /threads/retries\nnode_type"),
			Want:  "V-15 thread.md:10",
		},
		{
			Name:  "self link",
			Edits: edits(link + "/threads/retries"),
			Want:  "V-16 thread.md:10",
			Fixed: "soft_links: []",
		},
		{Name: "round gap", Edits: edits(rounds + "round-02"), Want: "V-19 thread.md:1"},
		{
			Name:  "no debate",
			Edits: edits(leaf + " | node_type | source_debate: debate/round-01\nnode_type"),
			Want:  "V-20 lanes.md:8",
		},
		{Name: "unsafe name", Edits: edits("project-brain/threads/retries/a b/c?.md = x"), Want: "V-21 c?.md:0"},
		{
			Name:  "foreign artifact",
			Edits: edits(memo + " | : retries | : elsewhere"),
			Want:  "V-22 rates.md:8",
			Fixed: "source_thread: retries",
		},
		{Name: "id", Edits: edits(node + " | id: queue | id: the--queue"), Want: "N-01 NODE.md:2"},
		{
			Name:  "file case",
			Edits: edits("mv " + node + " project-brain/tree/queue/Node.MD"),
			Want:  "N-02 Node.MD:0",
			Fixed: "NODE.md",
		},
		{
			Name:  "directory case",
			Edits: edits("mv project-brain/tree project-brain/Tree"),
			Want:  "N-03 Tree:0",
			Fixed: "/tree",
		},
		{Name: "round name", Edits: edits(rounds + "round-1"), Want: "N-04 round-1:0", Fixed: "round-01"},
		{
			Name:  "ownerless gap",
			Edits: edits("mkdir project-brain/tree/queue/gone.debate/round-03"),
			Want:  "N-04 gone.debate:0",
		},
		{
			Name:  "untrusted script",
			Edits: edits("project-brain/scripts/verify-tree.d/a.py = open('ran', 'w')"),
			Want:  "X-SKIPPED a.py:0",
		},
	}, "IDX-01", "IDX-02", "X-*", "X-IMPORT-ERROR")
}

func TestTrustedExtensionsRunOnAfterOneThatFails(t *testing.T) {
	if _, err := exec.LookPath("python3"); err != nil {
		t.Skip("needs python3")
	}
	b := clean(t)
	b.Unpack(`
-- project-brain/scripts/verify-tree.d/a.py --
import os
os._exit(3)
-- project-brain/scripts/verify-tree.d/b.py --

def check(:
-- project-brain/scripts/verify-tree.d/c.py --
def check(brain, artifacts, violations):
    print("noise")
    for a in artifacts:
        if a.kind == "node" and "## Leaves" in a.body:
            place = {"file": a.path, "line": a.title_line}
            violations.append({"code": "X-7", "message": a.first_h1, "severity": "warning", **place})
`)
	options := b.Options()
	options.TrustExtensions = true
	w, err := workspace.Open(options)
	b.Must(err)
	const want = "IDX-01 current-state.md:0, IDX-01 thread-index.md:0, " +
		"X-7 NODE.md:12, X-IMPORT-ERROR a.py:0, X-IMPORT-ERROR b.py:2"
	if got := sandbox.Brief(w.Settle().Findings()); got != want {
		t.Errorf("found %s, want %s", got, want)
	}
}

func TestARelativeConfigHomeIsIgnored(t *testing.T) {
	b := clean(t)
	b.Edit(thread + " | /tree/queue/lanes.md | dock:CONVENTIONS.md")
	b.Write("../home/.config/project-brain/projects.yaml", "dock: .\n")
	b.Env["XDG_CONFIG_HOME"] = "relative"
	wantFindings(b, "IDX-01 current-state.md:0, IDX-01 thread-index.md:0")
}

func TestPythonIsFoundUnderItsOtherName(t *testing.T) {
	python, err := exec.Command("python3", "-c", "import sys; print(sys.executable, end='')").Output()
	dir := t.TempDir()
	if err != nil || os.Symlink(string(python), filepath.Join(dir, "python")) != nil {
		t.Skip("needs python3 and symbolic links")
	}
	t.Setenv("PATH", dir)
	b := clean(t)
	b.Write("project-brain/scripts/verify-tree.d/a.py", "def check(brain, artifacts): return []\n")
	options := b.Options()
	options.TrustExtensions = true
	w, err := workspace.Open(options)
	b.Must(err)
	if got := sandbox.Brief(w.Settle().Findings()); strings.Contains(got, "X-IMPORT-ERROR") {
		t.Errorf("found %s, want the script to run", got)
	}
}
