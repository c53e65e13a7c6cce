package layer

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/ignore"
	"brainwatch/model/layer"
)

var sectionsExist = checks.Rule{
	Code:     "L-03",
	Severity: checks.Error,
	Summary:  "a section of the manifest does not exist, or git would track local/",
	Why:      "What is not where the manifest says is never loaded; and local/ holds one checkout's private state.",
	Repair:   "Create the section, or take it out of the manifest.",
	Fix:      "Adds `local/` to `.gitignore`.",
	Example: checks.Example{
		File:  ".gitignore",
		Wrong: "bin/",
		Right: "bin/\n.ai/local/",
	},
	Check: on(func(pass *checks.Pass, manifest *layer.Document) {
		layout := layer.LayoutOf(manifest.Front)
		for _, section := range manifest.Get("sections").Members() {
			if at := layout.Sections[section.Key]; at != "" && section.Key != "project" && !pass.Exists(at) {
				pass.Reportf(section.Line, "the section %s is at %s, which does not exist", section.Key, at).
					About(section.Key)
			}
		}
		checkLocal(pass, layout.Local, max(manifest.Get("local").Get("path").Line, 1))
	}, layer.Manifest),
}

func checkLocal(pass *checks.Pass, local string, line int) {
	repo, ok := git.Find(pass.Dir())
	if !ok {
		return
	}
	names, err := trackedIn(pass.View, local)
	switch {
	case err != nil:
	case !isIgnored(pass.View, repo.Top, pass.Abs(local), ""):
		report := pass.Reportf(line, "git does not ignore %s/", local).About("local")
		if pattern := patternEscapes.Replace(local) + "/"; isIgnored(pass.View, repo.Top, pass.Abs(local), pattern) {
			report.Hint("Add it to .gitignore.").Fix(ignoring(pattern))
		} else {
			report.Hint("Remove the pattern with a ! that takes it back in, in a .gitignore above it.")
		}
	case len(names) > 0:
		pass.Reportf(line, "git tracks %s", checks.Some(names)).
			About("local").Hint("Run `git rm -r --cached %s`.", local)
	}
}

// trackedIn lists, from the workspace, the files in a directory that git tracks.
func trackedIn(view checks.View, dir string) ([]string, error) {
	if held := view.FromGit(); held != nil {
		names := held.Tracked(view.Site().Workspace)
		inside := model.Relative(view.Site().Workspace, view.Abs(dir))
		return slices.DeleteFunc(names, func(name string) bool { return !model.Within(inside, name) }), nil
	}
	tracked, err := view.Git(nil, "--literal-pathspecs", "ls-files", "-z", "--", view.Abs(dir))
	return git.Names(tracked), err
}

var patternEscapes = strings.NewReplacer(`\`, `\\`, "[", `\[`, "*", `\*`, "?", `\?`)

// isIgnored asks about any file in a directory, as if the root's .gitignore ended in one more pattern.
// It reads the ignore files through the view, so that a draft's count too.
func isIgnored(view checks.View, top, dir, added string) bool {
	inside := model.Relative(top, dir)
	rules, at := ignore.Base(top), ""
	for name := range strings.SplitSeq(inside+"/file", "/") {
		data, _ := view.Read(filepath.Join(top, at, ".gitignore")) // most directories have none
		if filepath.Join(top, at) == view.Dir() {
			data = slices.Concat(data, []byte("\n"+added))
		}
		rules = rules.With(at, data)
		at = path.Join(at, name)
	}
	return rules.Covers(inside+"/file", false) && rules.Covers(inside+"/state/file", false)
}

func ignoring(pattern string) checks.Fix {
	return checks.Fix{Title: "add " + pattern + " to .gitignore", Apply: func(draft *checks.Draft) error {
		return draft.AppendLines(".gitignore", pattern)
	}}
}
