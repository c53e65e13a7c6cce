package contracts_test

import (
	"strings"
	"testing"

	"brainwatch/checks/contracts"
	"brainwatch/internal/sandbox"
)

func TestWhatWeakensAContract(t *testing.T) {
	const in, proof, removed = contract + " | ", "net/send_test.go", "packets:record-removed sockets:record-removed"
	text, _, _ := strings.Cut(strings.TrimPrefix(cleanFiles, "-- "+contract+" --\n"), "-- net/")
	first := text[strings.Index(text, "### Packets"):strings.Index(text, "## Chosen")]
	moved := strings.ReplaceAll(packets+sockets, "net/net", "net/wire")
	for name, c := range map[string]struct {
		edits []string
		want  string
	}{
		"deleted, with all it had": {edits(in+first+" | \n", "rm "+proof, code+" = "+sockets),
			"packets:record-removed"},
		"fenced":                {edits(in + first + " | ```\n" + first + "```\n"), "packets:record-removed"},
		"contract deleted":      {edits("rm " + contract), removed},
		"contract ignored":      {edits(".brainwatchignore = " + contract), removed},
		"contract out of reach": {edits("rm "+contract, "testdata/net.invariants.md = "+text), removed},
		"contract broken":       {edits(in + "## Chosen invariants | ## Chosen"), ""},
		"renamed":               {edits(in + "### Packets get lost | ### Loss"), ""},
		"renamed and reworded": {
			edits(in+"### Packets get lost | ### Loss", in+"Any packet | One"), "packets:record-removed",
		},
		"moved and reworded": {
			edits("rm "+contract, "net/wire.invariants.md = "+strings.Replace(text, "Any", "One", 1), code+" = "+moved),
			"packets:record-reworded",
		},
		"demoted and reworded": {
			edits(in+"established | provisional", in+"All sends | Some"),
			"packets:record-demoted packets:record-reworded",
		},
		"impossibility reworded": {edits(in + "always arrives | arrives"), "packets:record-reworded"},
		"rewrapped, relabelled":  {edits(in+"Any packet | Any\npacket", in+"Impossible if true | Rules out"), ""},
		"provisional reworded":   {edits(in + "No other | Hardly any"), ""},
		"exempted": {edits(in + "Review. | Review.\n**Enforcement:** review-time"),
			"sockets:record-exempted"},
		"annotation lost":       {edits(code + " = " + packets), "sockets:annotation-lost"},
		"annotation moved":      {edits(code+" = "+packets, "a.go = "+sockets), ""},
		"evidence deleted":      {edits("rm " + proof), "packets:evidence-deleted"},
		"evidence and citation": {edits("rm "+proof, in+"`"+proof+":3` | It"), "packets:evidence-deleted"},
		"evidence replaced":     {edits("rm "+proof, "net/a.go = other", in+proof+" | net/a.go"), ""},
		"evidence renamed":      {edits("rm "+proof, "net/a_test.go = package net\n"), ""},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := sandbox.New(t, cleanFiles)
			b.Commit()
			b.Edit(c.edits...)
			if len(c.edits) > 1 {
				b.Git("add", "--all") // for git to see a rename
			}
			var got []string
			for _, weakening := range contracts.Source().Weakened(diffOf(b)) {
				slug := strings.TrimPrefix(*weakening.ID, contract+"#")
				got = append(got, slug[:7]+":"+weakening.Rule)
			}
			if strings.Join(got, " ") != c.want {
				t.Errorf("weakened %q, want %q", got, c.want)
			}
		})
	}
}
