package main

import (
	"go/parser"
	"go/token"
	"testing"
)

func TestOnlyHeadersThatChangeStateAreReported(t *testing.T) {
	for statement, want := range map[string]int{
		"if n := f(); n > 0 {}":          0,
		"if _, err = f(); err != nil {}": 0,
		"if n = f(); n > 0 {}":           1,
		"if n, err = f(); err != nil {}": 1,
		"if a.err = f(); n > 0 {}":       1,
		"if f(); n > 0 {}":               1,
		"if a {} else if n++; n > 0 {}":  1,
		"switch n += 2; n {}":            1,
		"switch f(); v.(type) {}":        1,
	} {
		file, err := parser.ParseFile(token.NewFileSet(), "", "package p; func f() {"+statement+"}", 0)
		if err != nil {
			t.Fatal(err)
		}
		if got := len(busyHeaders(file)); got != want {
			t.Errorf("%s: %d reported, want %d", statement, got, want)
		}
	}
}
