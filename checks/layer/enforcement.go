package layer

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"runtime"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/git"
	"brainwatch/model/layer"
)

var enforcementWired = checks.Rule{
	Code:     "L-15",
	Severity: checks.Error,
	Summary:  "an enforcement of the policy is not wired",
	Why: "The policy claims a check that nothing runs, or whose failure is swallowed. " +
		"An absent hook is only a warning, since a clone has none.",
	Repair: "Run the command in that hook or file, without `|| true` or `|| exit 0`, and make the hook executable.",
	Example: checks.Example{
		File:  "ci.sh",
		Wrong: "bin/check all || true",
		Right: "bin/check all",
	},
	Check: on(func(pass *checks.Pass, policy *layer.Document) {
		for _, entry := range policy.Get("enforcement").List() {
			checkWiring(pass, entry)
		}
	}, layer.Policy),
}

func checkWiring(pass *checks.Pass, entry front.Value) {
	kind, where, _ := strings.Cut(entry.Get("wired_by").Text, ":")
	var files []string
	severity := checks.Error
	switch kind {
	case "ci":
		files = []string{cleanPath(where)}
	case "git-hook":
		if _, err := pass.Git(nil, "rev-parse", "--git-dir"); errors.Is(err, git.ErrRefused) {
			return // git then hides core.hooksPath, and the report names its refusal
		}
		pass = pass.OfCheckout()
		files = hookFiles(pass.View, where)
		severity, where = checks.Warning, "the "+where+" hook"
	default:
		return
	}
	command := append([]string{path.Base(entry.Get("path").Text)}, entry.Get("args").Texts()...)
	command = command[:min(2, len(command))]
	name := entry.Get("name").Text
	var exists, mentioned, heeded bool
	idle := "" // a file that would run the command, if it were executable
	for i, file := range files {
		data, err := pass.Read(file)
		if err != nil {
			continue
		}
		mentions, heeds := runs(string(data), command)
		exists = true
		mentioned = mentioned || mentions
		if kind == "ci" || isExecutable(file) {
			heeded = heeded || heeds
		} else if isHookItself := i == 0; isHookItself || heeds {
			idle = cmp.Or(idle, file)
		}
	}
	switch {
	case !exists:
		pass.Reportf(entry.Line, "%s is wired by %s, which does not exist", name, where).About(name).As(severity)
	case !mentioned:
		commandLine := strings.Join(command, " ")
		pass.Reportf(entry.Line, "%s is not wired: %s never runs `%s`", name, where, commandLine).About(name)
	case idle == files[0] || idle != "" && !heeded:
		pass.Reportf(entry.Line, "%s is not wired: %s is not executable", name, model.Relative(pass.Dir(), idle)).
			About(name).Hint("Give it the permission with `chmod +x`.")
	case !heeded:
		pass.Reportf(entry.Line, "%s is not wired: %s swallows its failure after `||`", name, where).About(name)
	}
}

// isExecutable is true of every file on Windows, where git needs no permission to run a hook.
func isExecutable(abs string) bool {
	info, err := os.Stat(abs)
	return runtime.GOOS == "windows" || err != nil || info.Mode()&0o111 != 0
}

// hookFiles lists a hook, and the files of its NAME.d directory.
func hookFiles(view checks.View, name string) []string {
	repo, ok := git.Find(view.Dir())
	if !ok {
		return nil
	}
	output, _ := view.Git(nil, git.HooksQuery()...) // it fails where nothing is set
	files := []string{filepath.Join(repo.HooksFrom(output).Dir, name)}
	entries, _ := view.ReadDir(files[0] + ".d")
	for _, entry := range entries {
		files = append(files, filepath.Join(files[0]+".d", entry.Name))
	}
	return files
}
