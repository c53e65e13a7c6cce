package layer

import (
	"path"
	"path/filepath"
	"regexp"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/git"
	"brainwatch/model/layer"
)

var enforcementWired = checks.Rule{
	Code:     "L-15",
	Severity: checks.Error,
	Summary:  "an enforcement of the policy is not wired",
	Why:      "The policy claims a check that nothing runs, or whose failure is swallowed. An absent hook is only a warning, since a clone has none.",
	Repair:   "Run the command in that hook or file, without `|| true`.",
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
		files, severity, where = hookFiles(pass.View, where), checks.Warning, "the "+where+" hook"
	default:
		return
	}
	var scripts []string
	for _, file := range files {
		if data, err := pass.Read(file); err == nil {
			scripts = append(scripts, string(data))
		}
	}
	command := append([]string{path.Base(entry.Get("path").Text)}, entry.Get("args").Texts()...)
	command = command[:min(2, len(command))]
	name := entry.Get("name").Text
	switch mentioned, heeded := runs(strings.Join(scripts, "\n"), command); {
	case len(scripts) == 0:
		pass.Reportf(entry.Line, "%s is wired by %s, which does not exist", name, where).About(name).As(severity)
	case !mentioned:
		pass.Reportf(entry.Line, "%s is not wired: %s never runs `%s`", name, where, strings.Join(command, " ")).About(name)
	case !heeded:
		pass.Reportf(entry.Line, "%s is not wired: %s swallows its failure with `|| true`", name, where).About(name)
	}
}

var (
	// quotedOrComment finds quotes too, so that a # between them starts no comment.
	quotedOrComment = regexp.MustCompile(`(?m)\\.|"[^"\n]*"|'[^'\n]*'|(?:^|[ \t;&|(])#.*`)
	swallowed       = regexp.MustCompile(`\|\|\s*true\s*;?\s*$`)
	continued       = regexp.MustCompile(`\\\r?\n`)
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
	pattern := before + regexp.QuoteMeta(command[0]) + after
	if len(command) > 1 {
		pattern += `(?:.*[^\w.-])?` + regexp.QuoteMeta(command[1]) + after
	}
	mention, err := regexp.Compile(pattern)
	for line := range strings.Lines(continued.ReplaceAllString(withoutComments(script), " ")) {
		if err == nil && mention.MatchString(line) {
			mentioned, heeded = true, heeded || !swallowed.MatchString(line)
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
		if dir = settings[1]; !filepath.IsAbs(dir) {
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
