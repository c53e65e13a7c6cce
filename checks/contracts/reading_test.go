package contracts_test

import (
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/contracts"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

const (
	lastLine = code + " | // A comment. | "
	scope    = contract + " | All sends. | "
	deadLink = "[a](net/net.invariants.md#gone)"
	fields   = "**Invariant:** x\n**Scope:** x\n**Mechanism:** x\n**Evidence:** x\n**Rules out:** x\n" +
		"**Verification:** x\n**Enforcement:** review-time\n**Status:** provisional\n**Last refined:** 2026-04-02\n"
)

// added is the edit that gives the contract one more record, on line 26.
func added(name string) string {
	return contract + " | 2026-04-02\n | 2026-04-02\n### " + name + "\n" + fields
}

func runCases(t *testing.T, cases []sandbox.Case) {
	source := contracts.Source()
	var anyRule []string
	for _, rule := range source.Rules {
		anyRule = append(anyRule, rule.Code)
	}
	sandbox.Rules(t, source, func(b *sandbox.Box) { b.Unpack(cleanFiles) }, cases, anyRule...)
}

func TestTheNewerFormOfAContract(t *testing.T) {
	const at, reality = "net.invariants.md:", "## Reality-based invariants"
	above := func(text string) []string { return edits(contract + " | " + reality + " | " + text + reality) }
	runCases(t, []sandbox.Case{
		{Name: "generator", Edits: above("## Generator\n### All arrives\n" + fields)},
		{
			Name:  "generator ends",
			Edits: above("## Generator\n## Notes\n### Aside\n" + fields),
			Want:  "I-13 " + at + "3",
		},
		{Name: "labels", Edits: edits(scope + "x\n**Goal:** y\n**Stands on:** z")},
		{Name: "both names", Edits: edits(scope + "x\n**Rules out:** y"), Want: "I-12 " + at + "10"},
		{Name: "slip in the newer name", Edits: edits(contract + " | Impossible if true:** A | Rule out:** A"),
			Want: "I-07 " + at + "9", Fixed: "**Rules out:** A"},
		{Name: "bold items", Edits: edits(scope + "\n\n- **Tool:** one\n- **Disks:**\n  two")},
		{
			Name:  "closed headings",
			Edits: edits(contract+" | lost\n | lost ###\n", contract+" | n invariants | n invariants #"),
		},
		{Name: "lattice", Edits: edits("net/net.generator.md = [a][b] c[^1][^2]"),
			Want: "I-34 net.generator.md:1, I-42 net.generator.md:1"},
		{Name: "ignore file", Edits: edits(".invariantsignore = gen\n", "gen/a.md = "+deadLink)},
	})
}

func TestWhatIsInert(t *testing.T) {
	runCases(t, []sandbox.Case{
		{
			Name:  "fence in a list",
			Edits: edits("a.md = - ```\n  " + deadLink + "\n  ```\n\n" + deadLink),
			Want:  "I-32 a.md:5",
		},
		{
			Name:  "fence in a quote",
			Edits: edits("a.md = > ~~~\n> " + deadLink + "\n\n" + deadLink),
			Want:  "I-32 a.md:4",
		},
		{
			Name:  "indented",
			Edits: edits("a.md = a\n\n    " + deadLink + "\n- b\n\n    " + deadLink),
			Want:  "I-32 a.md:6",
		},
		{
			Name:  "long spans",
			Edits: edits("a.md = ``a ` " + deadLink + "``\n`` " + deadLink + " `"),
			Want:  "I-32 a.md:2",
		},
		{Name: "span for a value", Edits: edits(scope + "\n```all sends```")},
		{Name: "open comment", Edits: edits("a.md = a <!-- b\n\n" + deadLink), Want: "I-32 a.md:3"},
		{Name: "footnote", Edits: edits("a.md = a[^1]\n\n[^1]: net/net.invariants.md")},
		{
			Name:  "longer word",
			Edits: edits(lastLine + "// local-" + marker + "x (a.invariants.md)\n// no_" + marker + "x"),
		},
		{Name: "after dashes", Edits: edits(lastLine + "--" + marker + "x (a.invariants.md)"), Want: "I-20 send.go:3"},
	})
}

func TestAnchorsAndPaths(t *testing.T) {
	const at, to = "net.invariants.md:", "net/net.invariants.md"
	runCases(t, []sandbox.Case{
		{Name: "either spelling", Want: "I-15 " + at + "26",
			Edits: edits(added("Use max_size"), "a.md = [Use max_size]("+to+"#use-max_size) [b]("+to+"#use-maxsize)")},
		{Name: "marks are written", Edits: edits(added("एक लेखक"), "a.md = [एक लेखक]("+to+"?plain=1)"),
			Want: "I-30 a.md:1", Fixed: "?plain=1#एक-लेखक)"},
		{
			Name:  "bare",
			Edits: edits(scope + "[a](#chosen-invariants) [b](#) <a id='c'></a> [c](#c) [d](#packets-get-lost)"),
		},
		{Name: "bare and dead", Edits: edits(scope + "[Packets get lost](#loss)"),
			Want: "I-32 " + at + "6", Fixed: "(#packets-get-lost)"},
		{Name: "parentheses", Want: "I-02 b.invariants.md:1",
			Edits: edits("(a)/(.)b/b.invariants.md = ## Odd", lastLine+marker+"Odd ((a)/(.)b/b.invariants.md) (sic)")},
	})
}

func TestFixesKeepWhatAPersonWrote(t *testing.T) {
	const whole, loose = marker + "Sockets live only in net (net/net.invariants.md)", "I-24 send.go:3"
	runCases(t, []sandbox.Case{
		{Name: "words beside a path", Edits: edits(lastLine + marker + "Packets get lost (see also x.invariants.md)"),
			Want: "I-20 send.go:3"},
		{
			Name: "wrapped name",
			Edits: edits(
				lastLine + " * " + marker + "Sockets live only\n * in net (net/\n * net.invariants.md), so */",
			),
			Want:  loose,
			Fixed: " * " + whole + ", so */",
		},
		{
			Name:  "wrapped path",
			Edits: edits(lastLine + "// " + marker + "Sockets live only in net\n// (net/net.invariants.md) ok"),
			Want:  "I-23 send.go:3",
			Fixed: "// " + whole + " ok",
		},
		{Name: "remark", Edits: edits(lastLine + " * " + marker + "Sockets live only in net, always"),
			Want: loose, Fixed: whole + ", always"},
		{
			Name:  "other path",
			Edits: edits(lastLine + " * " + marker + "Sockets live only in net\n * (x.invariants.md)"),
			Want:  loose,
		},
		{Name: "sentence", Edits: edits(lastLine + " * " + marker + "Sockets live only\n * while open"), Want: loose},
		{
			Name:  "longer word",
			Edits: edits(lastLine + " * " + marker + "Sockets live only in network code"),
			Want:  loose,
		},
		{Name: "string", Edits: edits(lastLine + `panic("` + marker + `Sockets live only in net")`), Want: loose},
		{
			Name: "moved file",
			Edits: edits(
				"rm net/send_test.go",
				"test/send_test.go = x",
				contract+" | Run the tests. | `go test net/send_test.go`",
			),
			Want:  "I-44 net.invariants.md:8",
			Fixed: "`test/send_test.go:3` drops",
		},
		{Name: "two files of the name", Edits: edits("rm net/send_test.go", "a/send_test.go = x", "b/send_test.go = x"),
			Want: "I-44 net.invariants.md:8"},
	})
}

func TestACitationFollowsGitsRenames(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Write("other/send_test.go", "package other\n")
	b.Commit()
	b.Git("mv", "net/send_test.go", "net/first_test.go")
	b.Commit()
	b.Git("mv", "net/first_test.go", "net/loss_test.go")
	b.Do(workspace.Fix(func(checks.Finding) bool { return true }))
	b.WantText(contract, "`net/loss_test.go:3`")
}

func TestRenameRewritesMentionsAndBareAnchors(t *testing.T) {
	const written = "_Packets <!-- sic -->\n  get lost_, [*Packets get lost*](#packets-get-lost), `*Packets get lost*`"
	b := sandbox.New(t, cleanFiles)
	b.Edit(scope + written)
	renaming := rename(b, "Packets get lost", "Loss")
	b.WantText(contract, "_Loss<!-- sic -->_, [*Loss*](#loss), `*Packets get lost*`")
	b.WantText(contract, "since *Loss*.")
	if !slices.ContainsFunc(renaming.Edits, func(edit contracts.RenameEdit) bool { return edit.Kind == "mention" }) {
		t.Errorf("the edits are %v, want a mention among them", renaming.Edits)
	}
}

func TestARecordDependsOnWhatItLinksOrMentions(t *testing.T) {
	for reference, want := range map[string]string{
		"*Packets get lost*":                          " retries[dependency]",
		"[a](net/net.invariants.md#packets-get-lost)": " retries[dependency]",
		"*Sockets live only in net*":                  "",
	} {
		b := sandbox.New(t, cleanFiles)
		record := "### Retries\n**Invariant:** " + reference
		b.Write("z.invariants.md", "## Reality-based invariants\n"+record+"\n## Chosen invariants\n")
		b.Commit()
		b.Edit(scope + "Most.")
		wantScope(b, contracts.ScopeQuery{}, "packets[edited] sockets[dependency]"+want)
	}
}

func TestOnlyAPersonPromotesARecord(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	record, err := b.Open().State().Resolve("Sockets live only in net")
	b.Must(err)
	request, want := checks.Request{To: "established"}, b.Files()
	if _, err := b.Open().Apply(workspace.AgentTransition(record.Ref, request)); err == nil {
		t.Error("an agent promoted the record")
	}
	b.Do(workspace.Transition(record.Ref, request))
	want[contract] = strings.Replace(want[contract], "provisional", "established", 1)
	b.WantFiles(want)
}
