package views

import (
	"fmt"
	"strings"
	"testing"

	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
)

func reportFrom(b *sandbox.Box, dir string) workspace.Report {
	options := b.Options()
	options.Dir = b.Abs(dir)
	w, err := workspace.Open(options)
	b.Must(err)
	defer w.Close()
	report, err := w.Settle().Report(workspace.Selection{})
	b.Must(err)
	return report
}

func TestAnnotationsNamePlacesFromTheTopAndEndWithTheCount(t *testing.T) {
	report := reportFrom(sandbox.Demo(t), "vault/briefs")
	const path = "project-brain/threads/signing-keys/thread.md"
	got := GitHub(report)
	if want := "::error file=" + path + ",line=9,title=V-07::" + path + ":9: "; !strings.Contains(got, want) {
		t.Errorf("want %s in:\n%s", want, got)
	}
	if want := fmt.Sprintf("(%d artifacts walked)\n", report.ArtifactCount); !strings.HasSuffix(got, want) {
		t.Errorf("want %q at the end of:\n%s", want, got)
	}
	for _, result := range NewSARIF(report, "1").Runs[0].Results {
		if uri := result.Locations[0].Physical.Artifact.URI; strings.HasPrefix(uri, "..") {
			t.Errorf("SARIF has the path %s", uri)
		}
	}
}

func TestEveryFormatSaysWhatWasNotReadAndThatAWriteIsPending(t *testing.T) {
	b := sandbox.Demo(t)
	b.Git("init", "other")
	b.Write("other/vault/SCHEMA.md", b.Read("vault/SCHEMA.md"))
	b.Write("other/vault/briefs/backoff.md", b.Read("vault/briefs/backoff.md"))
	b.Write(".brainwatch/journal.json", "{}")
	report := reportFrom(b, ".")
	var asJSON, asSARIF strings.Builder
	b.Must(JSON(&asJSON, NewReport(report, false)))
	b.Must(JSON(&asSARIF, NewSARIF(report, "1")))
	texts := map[string]string{
		"human": Human(report, false), "json": asJSON.String(), "sarif": asSARIF.String(), "github": GitHub(report),
	}
	for format, text := range texts {
		if !strings.Contains(text, "other/vault") {
			t.Errorf("%s does not name the vault that was not read", format)
		}
		if format != "human" && !strings.Contains(text, recoverCommand) { // a person reads that on stderr
			t.Errorf("%s does not say how to settle the write", format)
		}
	}
}
