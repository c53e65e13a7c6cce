package layer

import (
	"path"
	"path/filepath"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
	"brainwatch/model/ignore"
	"brainwatch/model/layer"
	"brainwatch/model/markdown"
)

var sectionsExist = checks.Rule{
	Code:     "L-03",
	Severity: checks.Error,
	Summary:  "a section of the manifest does not exist, or git would track local/",
	Why:      "What is not where the manifest says is never loaded; and local/ holds one checkout's private state.",
	Repair:   "Create the section, or take it out of the manifest.",
	Fix:      "Adds `local/` to `.gitignore`.",
	Check: on(func(pass *checks.Pass, manifest *layer.Document) {
		layout := layer.LayoutOf(manifest.Front)
		for _, section := range manifest.Get("sections").Members() {
			if at := layout.Sections[section.Key]; at != "" && section.Key != "project" && !pass.Exists(at) {
				pass.Reportf(section.Line, "the section %s is at %s, which does not exist", section.Key, at).About(section.Key)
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
	tracked, err := pass.Git(nil, "--literal-pathspecs", "ls-files", "-z", "--", pass.Abs(local))
	switch names := git.Names(tracked); {
	case err != nil:
	case !isIgnored(pass.View, repo.Top, pass.Abs(local)):
		pass.Reportf(line, "git does not ignore %s/", local).About("local").Hint("Add it to .gitignore.").Fix(ignoring(local))
	case len(names) > 0:
		pass.Reportf(line, "git tracks %s", checks.Some(names)).About("local").Hint("Run `git rm -r --cached %s`.", local)
	}
}

// isIgnored reads the ignore files through the view, so that a draft's count too.
func isIgnored(view checks.View, top, dir string) bool {
	inside := model.Relative(top, dir) + "/state/file"
	rules, at := ignore.Base(top), ""
	for name := range strings.SplitSeq(inside, "/") {
		if data, err := view.Read(filepath.Join(top, at, ".gitignore")); err == nil {
			rules = rules.With(at, data)
		}
		at = path.Join(at, name)
	}
	return rules.Covers(inside, false)
}

func ignoring(local string) checks.Fix {
	return checks.Fix{Title: "add " + local + "/ to .gitignore", Apply: func(draft *checks.Draft) error {
		if !draft.View().Stat(".gitignore").Exists() {
			return draft.Create(".gitignore", []byte(local+"/\n"))
		}
		return draft.Edit(".gitignore", func(data []byte) ([]byte, error) { return markdown.InsertLines(data, len(data), local+"/"), nil })
	}}
}
