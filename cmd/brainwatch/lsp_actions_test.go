package main

import (
	"slices"
	"strings"
	"testing"

	"go.lsp.dev/protocol"

	"brainwatch/internal/editor"
	"brainwatch/internal/sandbox"
)

const literalActions = `"codeActionLiteralSupport": {"codeActionKind": {"valueSet": ["quickfix"]}}`

// actionsAt asks for the actions where a file says something. A bare command comes as an action without a kind.
func actionsAt(e *editor.Editor, file, said string, context protocol.CodeActionContext) []*protocol.CodeAction {
	params := protocol.CodeActionParams{TextDocument: e.Document(file), Range: e.Range(file, said), Context: context}
	var answer []protocol.CommandOrCodeAction
	e.Call(protocol.MethodTextDocumentCodeAction, &params, &answer)
	var actions []*protocol.CodeAction
	for _, each := range answer {
		switch each := each.(type) {
		case *protocol.CodeAction:
			actions = append(actions, each)
		case *protocol.Command:
			actions = append(actions, &protocol.CodeAction{Title: each.Title, Command: *each})
		}
	}
	return actions
}

func actionTitled(t *testing.T, actions []*protocol.CodeAction, part string) *protocol.CodeAction {
	t.Helper()
	var titles []string
	for _, action := range actions {
		if strings.Contains(action.Title, part) {
			return action
		}
		titles = append(titles, action.Title)
	}
	t.Fatalf("no action says %q: %q", part, titles)
	return nil
}

func executeAction(e *editor.Editor, action *protocol.CodeAction) error {
	params := protocol.ExecuteCommandParams{Command: action.Command.Command, Arguments: action.Command.Arguments}
	return e.Try(protocol.MethodWorkspaceExecuteCommand, &params, nil)
}

func TestLSPFixesAnUnsavedBuffer(t *testing.T) {
	t.Parallel()
	for name, capabilities := range map[string]string{
		"with versions": editor.Capable,
		"without":       `{"textDocument": {"codeAction": {` + literalActions + `}}}`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			b := sandbox.New(t, strings.ReplaceAll(twoRecords, "Polling is slow.\n", "Polling is slow.\r\n"))
			files := b.Files()
			e := openEditor(t, b, capabilities)
			e.Open(newerRecord)
			e.Replace(newerRecord, "# 2. Queue", "# 7. Queue 😀")
			fixes := protocol.CodeActionContext{Only: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}}
			actions := actionsAt(e, newerRecord, "Queue", fixes)
			if len(actions) != 2 || len(actions[0].Diagnostics) != 1 || actions[0].Edit == nil {
				t.Fatalf("got %+v, want a fix and an explanation", actions)
			}
			if versioned := actions[0].Edit.DocumentChanges != nil; versioned != (capabilities == editor.Capable) {
				t.Errorf("the edit is %+v", actions[0].Edit)
			}
			b.Must(executeAction(e, actionTitled(t, actions, "Explain")))
			if len(e.Shown) != 1 || !strings.Contains(e.Shown[0], "number") {
				t.Errorf("the explanation is %q", e.Shown)
			}
			e.Apply(actions[0].Edit)
			want := strings.Replace(files[newerRecord], "Queue", "Queue 😀", 1)
			if got := e.Text(newerRecord); got != want {
				t.Errorf("got %q, want %q", got, want)
			}
			wantMarks(t, e, newerRecord, "")
			b.WantFiles(files)
		})
	}
}

func TestLSPMovesAStatusByCommand(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, twoRecords)
	b.Write(newerRecord, "\ufeff"+strings.ReplaceAll(b.Read(newerRecord), "\n", "\r\n"))
	files := b.Files()
	e := openEditor(t, b, `{"workspace": {"applyEdit": true}}`)
	want := strings.Replace(e.Text(newerRecord), "Proposed", "Accepted", 1)
	accept := actionTitled(t, actionsAt(e, newerRecord, "Polling", protocol.CodeActionContext{}), "→ accepted")
	if accept.Kind != nil {
		t.Fatalf("an editor that knows only commands got %+v", accept)
	}
	b.Must(executeAction(e, accept))
	if got := e.Text(newerRecord); got != want {
		t.Errorf("got %q, want %q", got, want)
	}
	if err := executeAction(e, accept); err == nil || !strings.Contains(err.Error(), "no longer on offer") {
		t.Errorf("the same command again gave %v", err)
	}
	b.WantFiles(files)
}

func TestLSPPreviewsAnUnaskedActionOnlyWhenItIsChosen(t *testing.T) {
	t.Parallel()
	b := sandbox.New(t, twoRecords)
	e := openEditor(t, b, `{"textDocument": {"codeAction": {"resolveSupport": {"properties": ["edit"]}, `+
		literalActions+`}}}`)
	unasked := protocol.CodeActionContext{TriggerKind: protocol.CodeActionTriggerKindAutomatic}
	if actions := actionsAt(e, newerRecord, "Polling", unasked); len(actions) > 0 {
		t.Errorf("a line of prose offers %q", actions[0].Title)
	}
	accept := actionTitled(t, actionsAt(e, newerRecord, "Proposed", unasked), "→ accepted")
	if accept.Edit != nil {
		t.Errorf("the edit came at once: %+v", accept.Edit)
	}
	var resolved protocol.CodeAction
	e.Call(protocol.MethodCodeActionResolve, accept, &resolved)
	e.Apply(resolved.Edit)
	if got := e.Text(newerRecord); !strings.Contains(got, "\nAccepted\n") {
		t.Errorf("the record is %q", got)
	}
}

func TestLSPOffersOnlyWhatTheEditorCanFinish(t *testing.T) {
	t.Parallel()
	const misnamed = ".github/instructions/tests.md"
	b := sandbox.New(t, "-- "+misnamed+" --\n---\napplyTo: '**'\n---\nWrite tests.\n")
	b.Write("AGENTS.md", "\ufeff😀 [Tests]("+misnamed+")\r\nmatter.\r\n")
	fixes := protocol.CodeActionContext{Only: []protocol.CodeActionKind{protocol.CodeActionKindQuickFix}}
	firstFix := func(capabilities string) (*editor.Editor, *protocol.CodeAction) {
		e := openEditor(t, b, capabilities)
		return e, actionsAt(e, misnamed, "---\napplyTo: '**'", fixes)[0]
	}
	if _, first := firstFix(`{"textDocument": {"codeAction": {` + literalActions + `}}}`); first.Edit != nil {
		t.Errorf("an editor that cannot rename got %+v", first.Edit)
	}
	_, first := firstFix(`{"textDocument": {"codeAction": {"disabledSupport": true, ` + literalActions + `}}}`)
	if !strings.Contains(first.Disabled.Reason, "must rename "+misnamed) {
		t.Errorf("%s is disabled for %q", first.Title, first.Disabled.Reason)
	}
	e, first := firstFix(editor.Capable)
	e.Apply(first.Edit)
	if got := e.Text("AGENTS.md"); got != "😀 [Tests](.github/instructions/tests.instructions.md)\r\nmatter.\r\n" {
		t.Errorf("AGENTS.md is %q", got)
	}
	b.WantText(".github/instructions/tests.instructions.md", "Write tests.")
}

func TestLSPSaysWhyAMoveCannotBeMade(t *testing.T) {
	t.Parallel()
	e := openEditor(t, sandbox.Demo(t), editor.Capable)
	actions := actionsAt(e, retryThread, "active", protocol.CodeActionContext{})
	needsInput := func(action *protocol.CodeAction) bool {
		return action.Edit == nil && strings.Contains(action.Disabled.Reason, "it needs --reason")
	}
	if !slices.ContainsFunc(actions, needsInput) {
		t.Errorf("no move asks for its reason: %+v", actionTitled(t, actions, "parked"))
	}
}
