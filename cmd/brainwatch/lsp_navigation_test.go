package main

import (
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"brainwatch/internal/editor"
	"brainwatch/internal/sandbox"
)

const (
	deliveryContract = "deliver/deliver.invariants.md"
	receiverRecord   = "A receiver can fail after it acts"
	receiverAnchor   = "../deliver/deliver.invariants.md#a-receiver-can-fail-after-it-acts"
	pauseRunbook     = "docs/runbooks/pause-an-endpoint.md"
	replayRunbook    = "docs/runbooks/replay-events.md"
	openInquiry      = "vault/inquiries/dead-letters/inquiry.md"
	sealedNote       = "vault/inquiries/dead-letters/explorations/keep-a-month.md"
)

// demoSavedOnWindows has a BOM and CRLF in the files that the tests walk, and wide characters before the names.
func demoSavedOnWindows(t *testing.T) *sandbox.Box {
	b := sandbox.Demo(t)
	b.Write("docs/tour.md", "見て😀 [the queue](adr/0001-one-queue.md#context) 😀 [code](../deliver/send.go#L4)\n\n"+
		"[é](../"+sealedNote+") [gone](gone.md) [asked](../"+path.Dir(openInquiry)+")\n\nPlain words.\n")
	b.Write("deliver/retry.go", "package deliver\n\n/* 😀 */ // invariant: "+receiverRecord+" ("+deliveryContract+")\n")
	b.Write("docs/runbooks/pause.md", "---\nstatus: draft\n---\n\n# 止める <b>*now*</b> [x](y)\n")
	b.Write("docs/runbooks/both.md", "---\nstatus: draft\nfollows: [pause-an-endpoint, \"pause\"]\n---\n\n# Both\n")
	for file, text := range b.Files() {
		if strings.HasPrefix(file, "docs/") || strings.HasPrefix(file, "deliver/") {
			b.Must(os.WriteFile(b.Abs(file), []byte("\ufeff"+strings.ReplaceAll(text, "\n", "\r\n")), 0o666))
		}
	}
	return b
}

func placeOf(e *editor.Editor, location protocol.Location) string {
	file := e.File(location.URI)
	return file + ": " + e.Covered(file, location.Range)
}

func definitionAt(e *editor.Editor, file, marked string) string {
	var location *protocol.Location
	e.Call(protocol.MethodTextDocumentDefinition, new(e.At(file, marked)), &location)
	if location == nil {
		return ""
	}
	return placeOf(e, *location)
}

func referencesAt(e *editor.Editor, file, marked string, withDeclaration bool) (places []string) {
	params := protocol.ReferenceParams{TextDocumentPositionParams: e.At(file, marked)}
	params.Context.IncludeDeclaration = withDeclaration
	var locations []protocol.Location
	e.Call(protocol.MethodTextDocumentReferences, &params, &locations)
	for _, location := range locations {
		places = append(places, placeOf(e, location))
	}
	return places
}

func hoverAt(e *editor.Editor, file, marked string) string {
	var hover *protocol.Hover
	e.Call(protocol.MethodTextDocumentHover, new(e.At(file, marked)), &hover)
	if hover == nil {
		return ""
	}
	return hover.Contents.(*protocol.MarkupContent).Value
}

func renameAt(e *editor.Editor, file, marked, name string) error {
	var edit protocol.WorkspaceEdit
	params := protocol.RenameParams{TextDocumentPositionParams: e.At(file, marked), NewName: name}
	err := e.Try(protocol.MethodTextDocumentRename, &params, &edit)
	e.Apply(&edit)
	return err
}

func symbolsLike(e *editor.Editor, query string) (symbols []protocol.SymbolInformation) {
	e.Call(protocol.MethodWorkspaceSymbol, &protocol.WorkspaceSymbolParams{Query: query}, &symbols)
	return symbols
}

func TestTheEditorGoesToWhatANameStandsFor(t *testing.T) {
	t.Parallel()
	b := demoSavedOnWindows(t)
	for _, capabilities := range []string{editor.Capable, `{"general": {"positionEncodings": ["utf-8"]}}`} {
		e := openEditor(t, b, capabilities)
		for _, c := range []struct{ file, at, want string }{
			{"deliver/retry.go", "|A receiver", deliveryContract + ": ### " + receiverRecord},
			{"deliver/retry.go", "inv|ariant:", deliveryContract + ": ### " + receiverRecord},
			{"deliver/retry.go", "(|deliver/", deliveryContract + ": Delivery"},
			{"docs/retries.md", "#a-rec|eiver", deliveryContract + ": ### " + receiverRecord},
			{"docs/tour.md", "the q|ueue", "docs/adr/0001-one-queue.md: Context"},
			{"docs/tour.md", "|[code]", "deliver/send.go: func send(event Event) error {"},
			{"docs/tour.md", "ask|ed", openInquiry + ": dead-letters"},
			{"docs/runbooks/both.md", "pause-an|", pauseRunbook + ": Pause an endpoint"},
			{"docs/runbooks/both.md", `"pa|use"`, "docs/runbooks/pause.md: 止める <b>*now*</b> [x](y)"},
			{"CLAUDE.md", "deliver/se|nd.go", "deliver/send.go: "},
			{"docs/tour.md", "gone.|md", ""},
			{"docs/tour.md", "keep-a-|month", ""},
			{"docs/tour.md", "Plain| words", ""},
		} {
			if got := definitionAt(e, c.file, c.at); got != c.want {
				t.Errorf("%q in %s leads to %q, want %q", c.at, c.file, got, c.want)
			}
		}
		if got := definitionAt(e, "CLAUDE.md", "@AG|ENTS.md"); !strings.HasPrefix(got, "AGENTS.md: ") {
			t.Errorf("an import leads to %q", got)
		}
		e.Open(replayRunbook)
		e.Replace(replayRunbook, "pause-an-endpoint", "both")
		if got, want := definitionAt(e, replayRunbook, "bo|th"), "docs/runbooks/both.md: Both"; got != want {
			t.Errorf("an unsaved id leads to %q, want %q", got, want)
		}
	}
}

func TestTheEditorListsReferences(t *testing.T) {
	t.Parallel()
	b := demoSavedOnWindows(t)
	e := openEditor(t, b, editor.Capable)
	toRecord := []string{
		deliveryContract + ": " + receiverRecord, "deliver/retry.go: " + receiverRecord,
		"deliver/send.go: " + receiverRecord, "docs/retries.md: " + receiverRecord,
		"docs/retries.md: " + receiverAnchor,
	}
	for _, c := range []struct {
		file, at        string
		withDeclaration bool
		want            []string
	}{
		{"deliver/retry.go", "A rec|eiver", false, toRecord},
		{deliveryContract, "A time|out", false, toRecord},
		{"deliver/retry.go", "pack|age", true, nil},
		{replayRunbook, "pause-|an", true, []string{
			pauseRunbook + ": Pause an endpoint", "docs/runbooks/both.md: pause-an-endpoint",
			replayRunbook + ": pause-an-endpoint",
		}},
	} {
		if got := referencesAt(e, c.file, c.at, c.withDeclaration); !slices.Equal(got, c.want) {
			t.Errorf("%q in %s has the references %q, want %q", c.at, c.file, got, c.want)
		}
	}
	toInquiry := strings.Join(referencesAt(e, openInquiry, "dead-|letters", false), "\n")
	if !strings.Contains(toInquiry, "docs/tour.md") || strings.Contains(toInquiry, sealedNote) {
		t.Errorf("want the link to the inquiry's directory and nothing sealed, got:\n%s", toInquiry)
	}
	e.OpenWith("docs/unsaved.md", "😀 [it](runbooks/pause.md)\n")
	want := []string{"docs/runbooks/both.md: pause", "docs/unsaved.md: runbooks/pause.md"}
	if got := referencesAt(e, "docs/runbooks/pause.md", "止|める", false); !slices.Equal(got, want) {
		t.Errorf("with an unsaved link the references are %q, want %q", got, want)
	}
}

func TestHoverSaysWhatANameStandsFor(t *testing.T) {
	t.Parallel()
	b := demoSavedOnWindows(t)
	rich, plain := openEditor(t, b, editor.Capable), openEditor(t, b, editor.Plain)
	for _, c := range []struct {
		e              *editor.Editor
		file, at, want string
	}{
		{rich, "deliver/retry.go", "A rec|eiver",
			"**" + receiverRecord + "**\n\nA timeout does not tell whether an event was handled.\n\n" +
				"record · established"},
		{rich, "docs/runbooks/both.md", `"pa|use"`, `**止める \<b>\*now\*\</b> \[x\](y)**` + "\n\nrunbook · draft"},
		{plain, "docs/runbooks/both.md", `"pa|use"`, "止める <b>*now*</b> [x](y)\n\nrunbook · draft"},
		{rich, "docs/tour.md", "keep-a-|month",
			"This exploration is sealed while its inquiry is open. Only its author can read it."},
		{rich, "docs/tour.md", "gone.|md", ""},
	} {
		if got := hoverAt(c.e, c.file, c.at); got != c.want {
			t.Errorf("%q in %s shows %q, want %q", c.at, c.file, got, c.want)
		}
	}
}

func TestARenameInTheEditorComesToWhatMoveWrites(t *testing.T) {
	t.Parallel()
	b, twin := demoSavedOnWindows(t), demoSavedOnWindows(t)
	e := openEditor(t, b, editor.Capable)
	for _, c := range []struct{ file, at, id, moved, to string }{
		{"deliver/retry.go", "A rec|eiver", receiverRecord, receiverRecord, "A reply may be lost"},
		{replayRunbook, "pause-|an", "pause-an-endpoint", pauseRunbook, "hold-an-endpoint"},
		{"docs/tour.md", "the q|ueue", "0001-one-queue", "0001-one-queue", "0001-single-queue"},
		{"docs/tour.md", "ask|ed", "dead-letters", "dead-letters", "lost-letters"},
		{".claude/skills/replay/SKILL.md", "name: re|play", "replay", ".claude/skills/replay/SKILL.md", "resend"},
	} {
		var offer protocol.PrepareRenamePlaceholder
		e.Call(protocol.MethodTextDocumentPrepareRename, new(e.At(c.file, c.at)), &offer)
		if offer.Placeholder != c.id {
			t.Errorf("%q in %s is offered as %q, want %q", c.at, c.file, offer.Placeholder, c.id)
		}
		b.Must(renameAt(e, c.file, c.at, c.to))
		if said, err := command(twin, "move", c.moved, c.to).CombinedOutput(); err != nil {
			t.Fatalf("move %s: %v\n%s", c.id, err, said)
		}
	}
	for file, text := range twin.Files() {
		if strings.HasPrefix(file, ".brainwatch/") || strings.Contains(text, twin.Dir) {
			continue
		}
		if got, want := e.Text(file), strings.TrimPrefix(text, "\ufeff"); got != want {
			t.Errorf("%s is\n%q\nin the editor, want\n%q", file, got, want)
		}
	}
	b.WantText("deliver/send.go", receiverRecord) // it changed in a buffer only
}

func TestARenameIsRefusedWithItsReason(t *testing.T) {
	t.Parallel()
	b := demoSavedOnWindows(t)
	files := b.Files()
	rich, plain := openEditor(t, b, editor.Capable), openEditor(t, b, editor.Plain)
	for _, c := range []struct {
		e                  *editor.Editor
		file, at, to, want string
	}{
		{rich, replayRunbook, "pause-|an", "both", "both"},
		{rich, "deliver/retry.go", "A rec|eiver", "😀", "cannot be its name"},
		{rich, replayRunbook, "pause-|an", "../elsewhere.md", "outside"},
		{rich, "docs/tour.md", "gone.|md", "back", "names no artifact"},
		{rich, "docs/tour.md", "Plain| words", "other", "put the cursor"},
		{plain, replayRunbook, "pause-|an", "hold", "the editor cannot"},
	} {
		if err := renameAt(c.e, c.file, c.at, c.to); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("renaming %q to %q gives %v, want %q", c.at, c.to, err, c.want)
		}
	}
	b.Must(renameAt(plain, "deliver/retry.go", "A rec|eiver", "A reply can be lost")) // no file moves
	if text := plain.Text("deliver/send.go"); !strings.Contains(text, "A reply can be lost") {
		t.Errorf("the annotation was not renamed:\n%s", text)
	}
	b.WantFiles(files)
}

func TestWorkspaceSymbolsAreTheArtifacts(t *testing.T) {
	t.Parallel()
	e := openEditor(t, demoSavedOnWindows(t), editor.Capable)
	for query, want := range map[string]string{
		"FAIL receiver": receiverRecord, "pause": "pause: 止める <b>*now*</b> [x](y)",
		"psanendp": "pause-an-endpoint: Pause an endpoint",
	} {
		if got := symbolsLike(e, query); len(got) == 0 || got[0].Name != want {
			t.Errorf("%q finds %v, want %q first", query, got, want)
		}
	}
	start, want := symbolsLike(e, receiverRecord)[0].Location.Range.Start, e.At(deliveryContract, "### A rec").Position
	if start != want {
		t.Errorf("the record is at %v, want %v", start, want)
	}
	all, _ := json.Marshal(symbolsLike(e, ""))
	if !strings.Contains(string(all), "dead-letters") || strings.Contains(string(all), "keep-a-month") {
		t.Errorf("want the inquiry and not its sealed exploration, got %s", all)
	}
}
