package contracts_test

import (
	_ "embed"
	"strings"
	"testing"

	"brainwatch/checks/contracts"
	"brainwatch/internal/sandbox"
)

//go:embed testdata/clean.txtar
var cleanFiles string

const (
	contract = "net/net.invariants.md"
	code     = "net/send.go"
	doc      = "docs/net.md"
	// marker is spelled in two parts so that this file holds no annotation.
	marker = "invariant" + ": "
)

const governance = "## Reality-based invariants\n## Chosen invariants\n### All is contract-governed\n" +
	"**Invariant:** x\n**Scope:** `src/net`, `ui` and `lib/`\n" +
	"**Mechanism:** x\n**Evidence:** x\n**Impossible if true:** x\n**Verification:** x\n" +
	"**Enforcement:** review-time\n**Status:** provisional\n**Last refined:** 2026-04-02\n"

func edits(edits ...string) []string { return edits }

func TestRules(t *testing.T) {
	const comment, at = code + " | // A comment. | ", "net.invariants.md:"
	record := func(name, more string) string {
		_, fields, _ := strings.Cut(cleanFiles, "### Sockets live only in net\n")
		fields, _, _ = strings.Cut(fields, "-- net/")
		fields += "**Enforcement:** review-time\n"
		return contract + " | 2026-04-02\n | 2026-04-02\n### " + name + "\n" + fields + more
	}
	sandbox.Rules(t, contracts.Source(), func(b *sandbox.Box) { b.Unpack(cleanFiles) }, []sandbox.Case{
		{
			Name:  "repeated section",
			Edits: edits(contract + " | ### Sockets | ## Designed invariants\n### Other"),
			Want:  "I-01 " + at + "16",
		},
		{
			Name:  "conflict",
			Edits: edits(contract + " | **Scope:** All sends. | <<<<<<< a\n=======\n>>>>>>> b"),
			Want:  "I-01 " + at + "6",
		},
		{
			Name: "local",
			Edits: edits(
				"a.invariants.md = ## NET-R001 — Old rule _(aside)_\n",
				comment+"# "+marker+"Old rule (a.invariants.md)",
			),
			Want: "I-02 a.invariants.md:1",
		},
		{
			Name:  "empty",
			Edits: edits("a.invariants.md = ## Reality-based invariants\n## Chosen invariants\n"),
			Want:  "I-03 a.invariants.md:1",
		},
		{Name: "no slug", Edits: edits(record("?!", "")), Want: "I-04 " + at + "26, I-15 " + at + "26"},
		{Name: "same slug", Edits: edits(record("packets get LOST", "")), Want: "I-05 " + at + "26"},
		{Name: "empty field", Edits: edits(contract + " | All sends. | <!-- later -->"), Want: "I-06 " + at + "6"},
		{
			Name:  "label",
			Edits: edits(contract + " | **Scope:** All | - *scop:* All"),
			Want:  "I-07 " + at + "6",
			Fixed: "- *Scope:* All",
		},
		{
			Name:  "renegotiable",
			Edits: edits(record("More", "**Renegotiable at:** Never.\n")),
			Want:  "I-08 " + at + "37",
		},
		{
			Name:  "status",
			Edits: edits(contract + " | provisional | PROVISIONAL"),
			Want:  "I-09 " + at + "24",
			Fixed: "** provisional\n",
		},
		{
			Name:  "date",
			Edits: edits(contract + " | 2026-04-01 | 2026-04-01\n\nProse joins it."),
			Want:  "I-10 " + at + "12",
		},
		{Name: "decomposed name", Edits: edits(record("Cafe\u0301 is plain", ""))},
		{Name: "numbered", Edits: edits(record("NET-R001 — Old", "")), Want: "I-11 " + at + "26, I-15 " + at + "26"},
		{
			Name:  "repeated field",
			Edits: edits(contract + " | All sends. | A.\n**Scope:** B."),
			Want:  "I-12 " + at + "7",
		},
		{
			Name:  "stray and inert",
			Edits: edits(record("More", "## Notes\n### Stray\n**Invariant:** x\n<!--\n### Hidden\n-->\n")),
			Want:  "I-13 " + at + "38, I-14 " + at + "41",
		},
		{
			Name:  "moved contract",
			Edits: edits(comment + marker + "Packets get lost (old/x.invariants.md)"),
			Want:  "I-20 send.go:3",
			Fixed: "lost (net/net.invariants.md)\n",
		},
		{
			Name:  "only the file's name fits",
			Edits: edits(comment + marker + "Unknown (old/net.invariants.md)"),
			Want:  "I-20 send.go:3",
		},
		{
			Name:  "name",
			Edits: edits(comment + marker + "packets get lost! (net/net.invariants.md)"),
			Want:  "I-21 send.go:3",
			Fixed: "\n" + marker + "Packets get lost (net",
		},
		{
			Name:  "brackets",
			Edits: edits(comment + "// " + marker + "Packets get lost [net/net.invariants.md]"),
			Want:  "I-22 send.go:3",
		},
		{
			Name:  "no path",
			Edits: edits(comment + "/* " + marker + "Packets get lost */"),
			Want:  "I-23 send.go:3",
			Fixed: "lost (net/net.invariants.md) */",
		},
		{
			Name:  "no path, capital marker",
			Edits: edits(comment + "// Invariant" + ":  Packets get lost"),
			Want:  "I-23 send.go:3",
			Fixed: "// " + marker + " Packets get lost (net/net.invariants.md)\n",
		},
		{
			Name: "path that no annotation can hold",
			Edits: edits(
				"a)/b.invariants.md = ## Odd",
				comment+"// "+marker+"Odd\n// "+marker+"Odd (b.invariants.md)",
			),
			Want: "I-02 b.invariants.md:1, I-20 send.go:4, I-23 send.go:3",
		},
		{
			Name:  "name that no annotation can hold",
			Edits: edits("b.invariants.md = ## Odd (very)", comment+"// "+marker+"Odd very (b.invariants.md)"),
			Want:  "I-02 b.invariants.md:1, I-21 send.go:3",
		},
		{Name: "wrapped", Edits: edits(comment + " * " + marker + "Sockets live only"), Want: "I-24 send.go:3",
			Fixed: "only in net (net/net.invariants.md)\n"},
		{
			Name:  "no anchor",
			Edits: edits(doc + " | #packets-get-lost | "),
			Want:  "I-30 net.md:1",
			Fixed: "md#packets-get-lost),",
		},
		{
			Name:  "definition",
			Edits: edits(doc + " | </net/ | </old/"),
			Want:  "I-31 net.md:4",
			Fixed: "<../net/net.invariants.md#sockets",
		},
		{
			Name:  "anchor",
			Edits: edits(doc + " | #packets-get-lost | #Packets"),
			Want:  "I-32 net.md:1",
			Fixed: "#packets-get-lost)",
		},
		{
			Name:  "after brackets",
			Edits: edits("a.md = - [x][Packets get lost](net/net.invariants.md#nope)"),
			Want:  "I-32 a.md:1",
			Fixed: "#packets-get-lost)",
		},
		{
			Name:  "reference after brackets",
			Edits: edits(doc + " | [we\nconfine them] | [x][Packets get lost]"),
			Want:  "I-33 net.md:1",
		},
		{
			Name:  "brackets before a link are no key",
			Edits: edits("a.lattice.md = [x][a](https://example.com) [x][b][k]\n\n[k]: a.md\n"),
		},
		{Name: "a defined key comes first", Edits: edits(doc + " | [rule]. | [rule](gone.invariants.md).")},
		{Name: "crossed", Edits: edits(doc + " | we\nconfine them | Packets get\nlost"), Want: "I-33 net.md:1"},
		{
			Name:  "lattice",
			Edits: edits("net/net.lattice.md = \n[a][b] `x[i][j]`\n"),
			Want:  "I-34 net.lattice.md:2, I-42 net.lattice.md:1",
		},
		{Name: "uncovered", Edits: edits("rm " + code), Want: "I-40 " + at + "16, I-40 " + at + "3, I-44 " + at + "7"},
		{
			Name: "exempt code",
			Edits: edits(
				contract + " | **Status:** established | **Enforcement:** no code locus\n**Status:** established",
			),
			Want: "I-41 " + at + "11",
		},
		{
			Name:  "unscanned",
			Edits: edits("INVARIANTS.md = x", "mkdir sub/.git", "big.txt = "+strings.Repeat("x", 2_000_001)),
			Want:  "I-43 INVARIANTS.md:0, I-43 big.txt:0, I-43 sub:0",
		},
		{
			Name: "skipped",
			Edits: edits(
				".brainwatchignore = gen/\n",
				".gitignore = *.log\n",
				"gen/a = # "+marker+"x",
				"a.log = # "+marker+"x",
				"tmp/a = # "+marker+"x",
				"a.bin = \x00 # "+marker+"x",
			),
		},
		{
			Name:  "ungoverned",
			Edits: edits("project.invariants.md = " + governance),
			Want:  "I-45 project.invariants.md:5",
		},
	})
}
