//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"

	"go.lsp.dev/protocol"

	"brainwatch/internal/editor"
)

// betweenKeys is the pace of a quick typist.
const betweenKeys = 80 * time.Millisecond

// languageServer times what an editor waits for, from writing a keystroke to having decoded the answer.
func languageServer(all *corpora) {
	size := sized(10_000)
	for _, kind := range kinds {
		diagnostics, completion := typingTimes(all.of(kind, size), kind)
		corpus := fmt.Sprintf("a %s of %d", kind.name, size)
		under(20, milliseconds(diagnostics), "from a keystroke to its diagnostics, "+corpus)
		under(20, milliseconds(completion), "from a keystroke to its completion, "+corpus)
	}
}

// typingTimes types into a reference. For the diagnostics each name is a new one that nothing has; for the
// completion it is a letter or two that most names have.
func typingTimes(dir tree, k kind) (diagnostics, completion time.Duration) {
	server := exec.Command(absolute(*binary), "lsp")
	server.Dir = string(dir)
	e := editor.Launch(panicking{}, server)
	defer func() { must(e.Close()) }()
	e.Initialize(editor.Capable)
	line := k.refers + ": [typed]"
	text := strings.Replace(e.Text(k.edited), "\n"+k.refers+":", "\nformer_"+k.refers+":", 1)
	e.OpenWith(k.edited, strings.Replace(text, "\n---\n", "\n"+line+"\n---\n", 1))
	time.Sleep(4 * *pause) // the first check, and the rules that run after it

	retype := func(name string) time.Time {
		time.Sleep(min(*pause, betweenKeys))
		began, next := time.Now(), k.refers+": ["+name+"]"
		e.Replace(k.edited, line, next)
		line = next
		return began
	}
	var untilDiagnostics, untilCompletion []time.Duration
	for i := range repeats(51) {
		typo := fmt.Sprintf("typo%dx", i)
		began := retype(typo)
		e.Await("a diagnostic about "+typo, func() bool {
			return slices.ContainsFunc(e.Diagnostics[k.edited], func(diagnostic protocol.Diagnostic) bool {
				return strings.Contains(fmt.Sprint(diagnostic.Message), typo)
			})
		})
		untilDiagnostics = append(untilDiagnostics, time.Since(began))
	}
	for i := range repeats(51) {
		began := retype([]string{"e", "d", "de"}[i%3])
		var list protocol.CompletionList
		params := &protocol.CompletionParams{TextDocumentPositionParams: e.At(k.edited, line[:len(line)-1]+"|")}
		e.Call(protocol.MethodTextDocumentCompletion, params, &list)
		untilCompletion = append(untilCompletion, time.Since(began))
		if len(list.Items) == 0 {
			must(fmt.Errorf("nothing completes %q in %s", line, k.edited))
		}
	}
	return median(untilDiagnostics), median(untilCompletion)
}

// panicking fails as must does.
type panicking struct{}

func (panicking) Helper() {}

func (panicking) Fatalf(format string, args ...any) { must(fmt.Errorf(format, args...)) }
