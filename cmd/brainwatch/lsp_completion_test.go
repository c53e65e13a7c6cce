package main

import (
	"testing"

	"go.lsp.dev/protocol"

	"brainwatch/internal/editor"
	"brainwatch/internal/sandbox"
)

func TestTheEditorCompletesAnIdThatIsNotSavedYet(t *testing.T) {
	t.Parallel()
	const file = "vault/briefs/backoff.md"
	e := openEditor(t, sandbox.Demo(t), editor.Plain)
	e.OpenWith("vault/scopes/billing.md", "---\nid: billing\ntype: scope\nstatus: active\n---\n# Who pays\n")
	e.OpenWith(file, "---\r\nid: backoff\r\nscopes: [😀, bil\r\n---\r\nIn prose.\r\n")

	var list protocol.CompletionList
	asked := &protocol.CompletionParams{TextDocumentPositionParams: e.At(file, "bil|")}
	e.Call(protocol.MethodTextDocumentCompletion, asked, &list)
	if len(list.Items) != 2 || list.Items[1].Label != "reliability" || list.IsIncomplete {
		t.Fatalf("got %+v, want billing and then reliability", list)
	}
	edit := list.Items[0].TextEdit.(*protocol.TextEdit)
	if covered := e.Covered(file, edit.Range); covered != "bil" || edit.NewText != "billing" {
		t.Errorf("the edit replaces %q by %q, want bil by billing", covered, edit.NewText)
	}
	if detail, _ := list.Items[0].Detail.Get(); detail != "scope · active · Who pays" {
		t.Errorf("the detail is %q, want the type, the status and the title", detail)
	}

	e.Replace(file, "scopes: [😀, bil", "relates_to: cons")
	asked.TextDocumentPositionParams = e.At(file, "cons|")
	e.Call(protocol.MethodTextDocumentCompletion, asked, &list)
	if !list.IsIncomplete {
		t.Errorf("got %+v, want a list that is asked for again behind the hyphen of console-refresh", list)
	}

	var inProse protocol.CompletionList
	asked.TextDocumentPositionParams = e.At(file, "In |")
	e.Call(protocol.MethodTextDocumentCompletion, asked, &inProse)
	if len(inProse.Items) > 0 {
		t.Errorf("got %+v in prose, want nothing", inProse.Items)
	}
}
