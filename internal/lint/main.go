// Command lint holds the one habit that golangci-lint has no check for: the
// header of an if or a switch may declare names, and changes nothing but err and ok.
package main

import (
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
)

func main() {
	failed := false
	for _, dir := range os.Args[1:] {
		places, err := checkTree(dir)
		if err != nil {
			fmt.Fprintln(os.Stderr, err)
			os.Exit(2)
		}
		for _, place := range places {
			fmt.Printf("%s: this header changes state; give that a statement of its own\n", place)
			failed = true
		}
	}
	if failed {
		os.Exit(1)
	}
}

func checkTree(dir string) ([]token.Position, error) {
	var places []token.Position
	files := token.NewFileSet()
	err := filepath.WalkDir(dir, func(path string, _ fs.DirEntry, err error) error {
		if err != nil || filepath.Ext(path) != ".go" {
			return err
		}
		file, err := parser.ParseFile(files, path, nil, parser.SkipObjectResolution)
		if err != nil {
			return err
		}
		for _, header := range busyHeaders(file) {
			places = append(places, files.Position(header.Pos()))
		}
		return nil
	})
	return places, err
}

func busyHeaders(file *ast.File) []ast.Stmt {
	var busy []ast.Stmt
	for node := range ast.Preorder(file) {
		var header ast.Stmt
		switch node := node.(type) {
		case *ast.IfStmt:
			header = node.Init
		case *ast.SwitchStmt:
			header = node.Init
		case *ast.TypeSwitchStmt:
			header = node.Init
		}
		if header != nil && changesState(header) {
			busy = append(busy, header)
		}
	}
	return busy
}

func changesState(header ast.Stmt) bool {
	assignment, ok := header.(*ast.AssignStmt)
	if !ok {
		return true
	}
	return assignment.Tok != token.DEFINE && slices.ContainsFunc(assignment.Lhs, isState)
}

func isState(target ast.Expr) bool {
	name, ok := target.(*ast.Ident)
	return !ok || !slices.Contains([]string{"err", "ok", "_"}, name.Name)
}
