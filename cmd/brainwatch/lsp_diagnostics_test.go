package main

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"brainwatch/checks/workspace"
	"brainwatch/internal/editor"
	"brainwatch/internal/sandbox"
)

const (
	olderRecord = "docs/adr/0001-poll.md"
	newerRecord = "docs/adr/0002-queue.md"
	retryThread = "project-brain/threads/retry-schedule/thread.md"
	twoRecords  = `
-- docs/adr/0001-poll.md --
# 1. Poll

## Status

Accepted

## Context

See [the queue](0002-queue.md).
-- docs/adr/0002-queue.md --
# 2. Queue

## Status

Proposed

## Context

Polling is slow.
`
)

// marks describes the diagnostics of a file, each as its severity and the text that it covers.
func marks(e *editor.Editor, file string) string {
	var described []string
	for _, each := range e.Diagnostics[file] {
		described = append(described, fmt.Sprintf("%d %s", each.Severity, e.Covered(file, each.Range)))
	}
	return strings.Join(described, " | ")
}

// roundTrip returns once the server has published all that follows from the messages so far.
func roundTrip(e *editor.Editor) {
	e.Call(protocol.MethodTextDocumentCodeAction, &protocol.CodeActionParams{TextDocument: e.Document("../x")}, nil)
}

func wantMarks(t *testing.T, e *editor.Editor, file, want string) {
	t.Helper()
	roundTrip(e)
	if got := marks(e, file); got != want {
		t.Fatalf("%s is marked at %q, want %q: %v", file, got, want, e.Diagnostics[file])
	}
}

func awaitCount(e *editor.Editor, file string, count int) {
	e.Await(fmt.Sprintf("%d diagnostics in %s", count, file), func() bool { return len(e.Diagnostics[file]) == count })
}

func TestLSPMarksAReferenceInEachEncoding(t *testing.T) {
	t.Parallel()
	for encoding, save := range map[string]func(string) string{
		"utf-8":  func(text string) string { return text },
		"utf-16": func(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") },
		"utf-32": func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
	} {
		t.Run(encoding, func(t *testing.T) {
			t.Parallel()
			b := sandbox.New(t, twoRecords)
			b.Encode = save
			b.Write("AGENTS.md", "é😀 [gone.md](docs/gone.md) and [a record](docs/adr/0001-poll.md)\n")
			b.Write(newerRecord, b.Read(newerRecord))
			files := b.Files()
			e := openEditor(t, b, `{"general": {"positionEncodings": ["utf-7", "`+encoding+`"]}}`)
			if got := string(e.Offered.PositionEncoding); got != encoding {
				t.Fatalf("the encoding is %s, want %s", got, encoding)
			}
			awaitCount(e, "AGENTS.md", 1)
			severity := e.Diagnostics["AGENTS.md"][0].Severity
			wantMarks(t, e, "AGENTS.md", fmt.Sprint(severity, " docs/gone.md"))

			e.Open("AGENTS.md")
			e.Replace("AGENTS.md", "docs/gone.md", "docs/😀.md")
			wantMarks(t, e, "AGENTS.md", fmt.Sprint(severity, " docs/😀.md"))
			e.Replace("AGENTS.md", "docs/😀.md", newerRecord)
			wantMarks(t, e, "AGENTS.md", "")
			e.Discard("AGENTS.md")
			wantMarks(t, e, "AGENTS.md", fmt.Sprint(severity, " docs/gone.md"))

			b.WantFiles(files)
			if _, err := os.Stat(b.Abs(".brainwatch")); err == nil {
				t.Error("the server made .brainwatch")
			}
		})
	}
}

func TestLSPPublishesWhatAReportHasAndThenOnlyChanges(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	want := map[string]int{}
	state := b.Open().Settle()
	for _, finding := range state.Findings() {
		want[state.Show(finding.Abs())]++
	}
	e := openEditor(t, b, editor.Capable)
	for file, count := range want {
		awaitCount(e, file, count)
	}
	if len(want) == 0 || len(e.Diagnostics) != len(want) {
		t.Fatalf("got diagnostics in %v, want them in %v", e.Published, want)
	}

	e.Published = nil
	e.Open(retryThread)
	e.Replace(retryThread, "maturity: refining", `maturity: "ripe" # a guess`)
	wantMarks(t, e, retryThread, "1 ripe | 1 /tree/at-least-once.md")
	e.Replace(retryThread, `"ripe"`, "refining")
	e.Replace(retryThread, "/tree/at-least-once.md", "/tree/nowhere.md")
	wantMarks(t, e, retryThread, "1 /tree/nowhere.md")
	other := func(file string) bool { return !strings.HasPrefix(file, "project-brain/") }
	if slices.ContainsFunc(e.Published, other) {
		t.Errorf("typing in a thread published %v", e.Published)
	}

	var published struct {
		Diagnostics []struct{ CodeDescription struct{ Href string } }
	}
	b.Must(json.Unmarshal(e.Raw[retryThread], &published))
	_, encoded, _ := strings.Cut(published.Diagnostics[0].CodeDescription.Href, "base64,")
	page, err := base64.StdEncoding.DecodeString(encoded)
	b.Must(err)
	rule, err := workspace.FindRule(fmt.Sprint(e.Diagnostics[retryThread][0].Code))
	if err != nil || !strings.Contains(string(page), rule.Why) {
		t.Errorf("the link leads to %q (%v), want %q", page, err, rule.Why)
	}
}

func TestLSPFollowsBuffersAndTheDiskIntoOtherFiles(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, twoRecords)
	e := openEditor(t, b, editor.Plain)
	b.Edit("rm " + newerRecord)
	awaitCount(e, olderRecord, 1)
	if got := e.Diagnostics[olderRecord][0]; got.CodeDescription.Href != "" {
		t.Errorf("an editor that shows no links got %s", got.CodeDescription.Href)
	}
	b.Edit(olderRecord + " | See [the | Now see [the")
	e.Await("the mark to move", func() bool { return strings.HasSuffix(marks(e, olderRecord), " 0002-queue.md") })
	e.OpenWith(newerRecord, "# 2. Queue\n\n## Status\n\nProposed\n")
	wantMarks(t, e, olderRecord, "")
}

func TestLSPObeysTheConfigurationAndOutlivesABrokenOne(t *testing.T) {
	t.Parallel()
	const config = ".brainwatch/config.yaml"
	b := sandbox.New(t, twoRecords)
	b.Edit("rm " + newerRecord)
	finding := b.Open().State().Findings()[0]
	b.Do(workspace.WriteBaseline(b.Abs("accepted.json"), b.Open().State().Findings()))
	b.Write(config, "version: 1\ncolour: red\n")
	e := openEditor(t, b, editor.Capable)
	wantMarks(t, e, config, "1 colour: red")

	e.Open(config)
	e.Replace(config, "colour: red", "severity: {"+finding.Code+": note}")
	wantMarks(t, e, config, "")
	wantMarks(t, e, olderRecord, "3 0002-queue.md")
	e.Replace(config, "note", "off")
	wantMarks(t, e, olderRecord, "")
	e.Replace(config, "off", "error")
	wantMarks(t, e, olderRecord, "1 0002-queue.md")
	e.Replace(config, "version: 1", "baseline: accepted.json")
	wantMarks(t, e, olderRecord, "")
	e.Open(olderRecord)
	e.Replace(olderRecord, "See ", "[Also](0003-new.md) see ")
	wantMarks(t, e, olderRecord, "1 0003-new.md")
	e.Replace(config, "baseline: accepted.json", "ignore: [docs/adr]")
	wantMarks(t, e, olderRecord, "")
}

func TestLSPPicksUpASourceThatAppears(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, "")
	e := openEditor(t, b, editor.Capable)
	e.OpenWith("AGENTS.md", "Read [this](docs/gone.md).\n")
	awaitCount(e, "AGENTS.md", 1)
	b.Unpack(strings.Replace(twoRecords, "(0002-queue.md)", "(0009-gone.md)", 1))
	awaitCount(e, olderRecord, 1)
	b.Edit("rm docs")
	awaitCount(e, olderRecord, 0)
}

func TestLSPKeepsTheEditorsSpellingOfALinkedFolder(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, twoRecords)
	b.Edit("rm " + newerRecord)
	link := b.Abs("../a link é")
	if err := os.Symlink(b.Dir, link); err != nil {
		t.Skip(err)
	}
	e := launchServer(t, b)
	e.Dir = link
	e.Initialize(editor.Capable)
	awaitCount(e, olderRecord, 1)
	e.Open(olderRecord)
	e.Replace(olderRecord, "0002-queue.md", "0001-poll.md")
	wantMarks(t, e, olderRecord, "")
}
