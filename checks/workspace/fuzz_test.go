package workspace_test

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
)

// FuzzSources gives any bytes to every file of the demo, in memory,
// and runs each source's parser, rules, fixes and rows on them.
func FuzzSources(f *testing.F) {
	b := sandbox.Demo(f)
	files := b.Files()
	paths := slices.Sorted(maps.Keys(files))
	for i, path := range paths {
		f.Add(i, files[path])
	}
	results := b.Open().State().Results
	site := results[0].View().Site()
	f.Fuzz(func(t *testing.T, file int, text string) {
		name := paths[uint(file)%uint(len(paths))]
		path, seen := b.Abs(name), model.Content{Exists: true, Data: []byte(files[name])}
		disk := model.NewDraft(model.RealDisk{})
		if err := disk.Put(path, seen, model.Content{Exists: true, Data: []byte(text)}); err != nil {
			t.Fatal(err)
		}
		for _, known := range results {
			if snapshot, delta := known.Snapshot().Refresh(disk, []string{path}); len(delta.Paths) > 0 {
				exercise(t, checks.NewEngine(known.Source(), site, snapshot, sandbox.Epoch).Result())
			}
		}
	})
}

func exercise(t *testing.T, result *checks.Result) {
	view, source := result.View(), result.Source()
	for _, finding := range result.Findings() {
		if _, err := workspace.FindRule(finding.Code); err != nil || finding.Line < 0 || finding.Message == "" {
			t.Fatalf("a malformed finding: %+v", finding)
		}
		if fix := result.Remedy(finding).Fix; fix != nil {
			_ = fix.Apply(checks.NewDraft(view, sandbox.Epoch)) // it may refuse, but not panic
		}
	}
	for _, document := range result.Snapshot().Documents() {
		for _, artifact := range source.Describe(view, document) {
			if source.Edges != nil {
				source.Edges(view, artifact)
			}
		}
	}
	if source.Name == "contracts" {
		return // its rows ask git
	}
	for _, row := range source.Boards[0].Rows(view) {
		if row.Detail != nil {
			row.Detail()
		}
	}
}

func FuzzARefusedConfigurationOrBaselineIsNamed(f *testing.F) {
	f.Add("version: 1\nignore: [a/**]\nseverity: {V-07: off}\n")
	f.Add(`{"version": 1, "findings": [{"path": "a", "code": "V-07", "count": 1}]}`)
	b := sandbox.New(f, "-- a.invariants.md --\n# A\n")
	f.Fuzz(func(t *testing.T, text string) {
		path := workspace.ConfigPath(b.Dir)
		err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666))
		if err != nil {
			t.Fatal(err)
		}
		_, badConfig := workspace.Open(b.Options())
		_, badBaseline := workspace.ReadBaseline(path)
		for _, err := range []error{badConfig, badBaseline} {
			if err != nil && !strings.Contains(err.Error(), "config.yaml") {
				t.Fatalf("%q gives %v", text, err)
			}
		}
	})
}
