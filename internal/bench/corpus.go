//go:build linux

package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
)

var kinds = []string{"brain", "vault"}

func corpus(kind string, size int) string {
	dir := value(filepath.Abs(filepath.Join(*corpora, fmt.Sprintf("%s-%d", kind, size))))
	if _, err := os.Stat(dir); err == nil {
		return dir
	}
	if kind == "plan" {
		writePlan(dir, size)
	} else {
		must(exec.Command(*generator, kind, fmt.Sprint(size), dir).Run())
	}
	return dir
}

// writePlan gives each issue two dependencies and a scope, and a milestone to every hundred.
func writePlan(dir string, issues int) {
	write := func(path, format string, args ...any) {
		path = filepath.Join(dir, ".ai", path)
		must(os.MkdirAll(filepath.Dir(path), 0o777))
		must(os.WriteFile(path, fmt.Appendf(nil, format, args...), 0o666))
	}
	write("manifest.yaml", "schema: ai-repository/v1\nsections:\n  project: project\n")
	for i := range issues {
		needs := ""
		if i >= 10 {
			needs = fmt.Sprintf("I%d, I%d", i/2, i/3)
		}
		if i%100 == 0 {
			write(fmt.Sprintf("project/milestones/M%d.yaml", i/100), "id: M%d\ntitle: A milestone\norder: %[1]d\n", i/100)
		}
		write(fmt.Sprintf("project/issues/I%d.yaml", i), "id: I%d\nmilestone: M%d\ntitle: An issue\ndepends_on: [%s]\nscope:\n  - lib/part-%[1]d\n"+
			"acceptance_criteria:\n  - It works\nvalidation:\n  - make test\nevidence_required: [tests]\n", i, i/100, needs)
	}
}
