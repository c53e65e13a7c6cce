//go:build linux

// Command bench measures brainwatch against the bounds in docs/performance.md, as ratios taken in one run.
//
// A group writes the repositories that it needs, runs programs in them, and prints rows of a Markdown table.
// To hold one more command to linear growth, add a line to shapes. For another kind of bound, add a group.
package main

import (
	"flag"
	"log"
	"os"
	"path/filepath"
	"slices"
	"time"
)

var (
	binary     = flag.String("bin", "bin/brainwatch", "the binary to measure")
	reader     = flag.String("read", "bin/bench-read", "the baseline, built from internal/bench/read")
	verifyTree = flag.String("verify-tree", "", "the original verify-tree.py, to compare with")
	only       = flag.String("only", "", "one group: cold, scale, growth, change, task, seats, dashboard, lsp or edit")
	pause      = flag.Duration("pause", 500*time.Millisecond, "the rest before each process")
	quick      = flag.Bool("quick", false, "run each case once and small, to see that it works")
)

type group struct {
	name string
	run  func(*corpora)
}

// Linux counts a parent's memory into its child's peak, so edit, which loads workspaces in this process, comes last.
var groups = []group{
	{"cold", cold},
	{"scale", scale},
	{"growth", growth},
	{"change", change},
	{"task", tasks},
	{"seats", seats},
	{"dashboard", dashboard},
	{"lsp", languageServer},
	{"edit", edit},
}

func main() {
	flag.Parse()
	log.SetFlags(0)
	chosen := slices.DeleteFunc(slices.Clone(groups), func(g group) bool { return *only != "" && *only != g.name })
	if len(chosen) == 0 {
		log.Fatalf("there is no group %q; -help lists them", *only)
	}
	if *quick {
		*pause = 0
	}
	must(os.Setenv("BRAINWATCH_NOW", now))
	all := &corpora{dir: value(os.MkdirTemp("", "brainwatch-bench-"))}
	defer func() { must(os.RemoveAll(all.dir)) }()
	printHeader()
	for _, g := range chosen {
		g.run(all)
	}
}

// sized is the size of a corpus, and repeats the number of times that something is measured. -quick shrinks both.
func sized(size int) int {
	if *quick {
		return max(size/100, 30)
	}
	return size
}

func repeats(count int) int {
	if *quick {
		return 1
	}
	return count
}

func absolute(path string) string { return value(filepath.Abs(path)) }

// must panics, so that the corpora are still removed.
func must(err error) {
	if err != nil {
		panic(err)
	}
}

func value[T any](result T, err error) T {
	must(err)
	return result
}
