package layer

import (
	"cmp"
	"errors"
	"os"
	"path"
	"path/filepath"
	"regexp"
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

// The shell commands that always succeed, alone and as a group, without any that could record the failure in a file.
const (
	message   = `(?:echo|printf)\b(?:"[^"]*"|'[^']*'|>&2|[^;&|<>"'(){}])*`
	harmless  = `(?:(?:(?:/usr)?/bin/)?true|:|(?:exit|return)\s+0|` + message + `)\s*(?:\d?>\s*(?:&\d|/dev/null)\s*)*`
	succeeds  = `(?:` + harmless + `|[{(]\s*(?:` + harmless + `(?:;|&&)?\s*)+[})])`
	statement = `(?:[^;]|;\s*})*`
)

var (
	// quotedOrComment finds quotes too, so that a # between them starts no comment.
	quotedOrComment = regexp.MustCompile(`(?m)\\.|"[^"\n]*"|'[^'\n]*'|(?:^|[ \t;&|(])#.*`)
	// swallowed matches from a command's name on, if what follows the last || of its statement succeeds.
	swallowed = regexp.MustCompile(`^` + statement + `\|\|\s*` + succeeds +
		`(?:\s*&&\s*` + succeeds + `)*[)"'\x60\s]*(?:$|;)`)
	continued = regexp.MustCompile(`\\\r?\n|(\|\||&&)[ \t]*\r?\n`)
)

func withoutComments(script string) string {
	return quotedOrComment.ReplaceAllStringFunc(script, func(found string) string {
		if strings.ContainsAny(found[:1], `\"'`) {
			return found
		}
		return found[:strings.IndexByte(found, '#')]
	})
}

func runs(script string, command []string) (mentioned, heeded bool) {
	const before, after = `(?:^|[^\w.])`, `(?:$|[^\w.-])` // ${TOOL:-name} mentions it too
	pattern := before + `(` + regexp.QuoteMeta(command[0]) + `)` + after
	if len(command) > 1 {
		pattern += `(?:.*[^\w.-])?` + regexp.QuoteMeta(command[1]) + after
	}
	mention, err := regexp.Compile(pattern)
	if err != nil {
		return false, false
	}
	for line := range strings.Lines(continued.ReplaceAllString(withoutComments(script), "$1 ")) {
		if at := mention.FindStringSubmatchIndex(line); at != nil {
			mentioned = true
			heeded = heeded || !swallowed.MatchString(line[at[2]:])
		}
	}
	return mentioned, heeded
}

// hookFiles lists a hook, and the files of its NAME.d directory.
func hookFiles(view checks.View, name string) []string {
	repo, ok := git.Find(view.Dir())
	if !ok {
		return nil
	}
	dir := filepath.Join(repo.CommonDir, "hooks")
	output, _ := view.Git(nil, "config", "-z", "--show-scope", "--type=path", "--get-all", "core.hooksPath")
	for settings := git.Names(output); len(settings) >= 2; settings = settings[2:] {
		if settings[0] == "command" {
			continue // our own, which keeps hooks from running
		}
		dir = settings[1]
		if !filepath.IsAbs(dir) {
			dir = filepath.Join(repo.Top, dir)
		}
	}
	files := []string{filepath.Join(dir, name)}
	entries, _ := view.ReadDir(files[0] + ".d")
	for _, entry := range entries {
		files = append(files, filepath.Join(files[0]+".d", entry.Name))
	}
	return files
}
