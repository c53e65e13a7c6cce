//go:build linux

package main

import (
	"fmt"
	"os/exec"
	"strings"
)

// writeInstructions writes a repository of source files, with a commit for every ten. Its AGENTS.md cites some of
// them, and one path that git never had.
func writeInstructions(t tree, files int) {
	const cited = 25
	var history, guide strings.Builder
	guide.WriteString("# Guide\n\nSee [the guide](AGENTS.md). A new part goes into `src/example/part.go`.\n\n")
	for i := range files {
		if i%10 == 0 {
			fmt.Fprintf(&history, "commit refs/heads/main\ncommitter Team <%s> %d +0000\n", person(i), moment(i).Unix())
			history.WriteString("data <<END\nAdd parts\nEND\n")
		}
		file := fmt.Sprintf("src/area%d/part%d.go", i/100, i)
		fmt.Fprintf(&history, "M 100644 inline %s\ndata <<END\n// Part %d.\nEND\n", file, i)
		if i < cited {
			fmt.Fprintf(&guide, "- Part %d is in `%s`.\n", i, file)
		}
	}
	fmt.Fprintf(&history, "M 100644 inline AGENTS.md\ndata <<END\n%sEND\n", &guide)
	t.write("AGENTS.md", "%s", &guide)
	t.git("", "init", "--initial-branch=main")
	t.git(history.String(), "fast-import")
	t.git("", "reset", "--hard")
}

func (t tree) git(input string, args ...string) {
	command := exec.Command("git", args...)
	command.Dir, command.Stdin = string(t), strings.NewReader(input)
	if output, err := command.CombinedOutput(); err != nil {
		must(fmt.Errorf("%s in %s: %w: %s", command, t, err, output))
	}
}
