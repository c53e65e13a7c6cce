package main

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks/workspace"
)

// eachSourceFile visits the product's Go files, by their path from the top of the repository.
func eachSourceFile(t *testing.T, visit func(path string, text []byte)) {
	top := os.DirFS("../..")
	err := fs.WalkDir(top, ".", func(at string, _ fs.DirEntry, err error) error {
		if at == "internal" || at == "bin" || at == ".git" {
			return fs.SkipDir
		}
		if err == nil && strings.HasSuffix(at, ".go") && !strings.HasSuffix(at, "_test.go") {
			var text []byte
			text, err = fs.ReadFile(top, at)
			visit(at, text)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
}

// invariant: Imports point one way (project.invariants.md)
func TestImportsPointOneWay(t *testing.T) {
	layers := []string{"cmd", "internal", "tui", "views", "checks", "model", "keymap"}
	listsOfSources := []string{"checks/workspace/sources.go", "checks/workspace/deprecated.go"}
	place := func(pkg string) (layer int, source string) {
		parts := append(strings.Split(pkg, "/"), "")
		if slices.Contains(workspace.SourceNames(), parts[1]) {
			source = parts[1]
		}
		return slices.Index(layers, parts[0]), source
	}
	eachSourceFile(t, func(at string, text []byte) {
		file, err := parser.ParseFile(token.NewFileSet(), at, text, parser.ImportsOnly)
		if err != nil {
			t.Fatal(err)
		}
		layer, source := place(path.Dir(at))
		mayKnowSources := layers[layer] == "cmd" || layers[layer] == "views" || slices.Contains(listsOfSources, at)
		for _, imported := range file.Imports {
			pkg, ours := strings.CutPrefix(strings.Trim(imported.Path.Value, `"`), "brainwatch/")
			otherLayer, otherSource := place(pkg)
			if ours && (otherLayer < layer || otherSource != "" && otherSource != source && !mayKnowSources) {
				t.Errorf("%s must not import %s", at, pkg)
			}
		}
	})
}

func TestOnlyTheStoreWritesFiles(t *testing.T) {
	const calls = "WriteFile|Create|OpenFile|Rename|Remove|RemoveAll|Mkdir|MkdirAll|Chmod|Truncate"
	writes := regexp.MustCompile(`\bos\.(` + calls + `)\(`)
	temporaryOnly := []string{"model/watch/events.go", "model/watch/flush.go", "cmd/brainwatch/demo.go"}
	eachSourceFile(t, func(at string, text []byte) {
		mayWrite := path.Dir(at) == "model/store" || slices.Contains(temporaryOnly, at)
		if call := writes.Find(text); call != nil && !mayWrite {
			t.Errorf("%s calls %s…), and only a Change may write", at, call)
		}
	})
}
