package instructions

// Manifests are no documents: one is read when a command needs it. Those beside and above the file settle most
// commands, so the workspace is searched only for a command that they do not define.

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/history"
	"brainwatch/model"
	"brainwatch/model/instructions"
	"brainwatch/model/nearest"
)

var undefinedTarget = checks.Rule{
	Code:     "A-13",
	Severity: checks.Warning,
	Summary:  "a command names a make target, a just recipe or a script that nothing defines",
	Why:      "The agent runs it and fails, and then guesses at another or skips the step.",
	Repair:   "Write the name that it has now, define it, or remove the command.",
	Example:  checks.Example{File: "AGENTS.md", Wrong: "Run `make tset` first.", Right: "Run `make test` first."},
	Check: onSound(func(pass *checks.Pass, file *instructions.Document) {
		if !file.Kind.Listed() || file.Kind == instructions.Shipped {
			return
		}
		for _, run := range file.Invocations {
			if file.Projection.Holds(run.Line) || mayWork(pass.View, path.Dir(file.Path), run) {
				continue
			}
			report := pass.Reportf(run.Line, "%s will fail: %s %s", run, noneDefines[run.Program], run.Target)
			report.About(run.String()).Remedy(func(view checks.View) checks.Remedy {
				return checks.Remedy{Hint: nearestTargetHint(view, run)}
			})
		}
	}),
}

var noneDefines = map[instructions.Program]string{
	instructions.Make: "no makefile has the target",
	instructions.Just: "no justfile has the recipe",
	instructions.Npm:  "no package.json has the script",
}

// mayWork reports whether a command that is written in dir is defined, or cannot be judged.
func mayWork(view checks.View, dir string, run instructions.Invocation) bool {
	for at := dir; ; at = path.Dir(at) {
		if targetsIn(view, run.Program, at).Allow(run) {
			return true
		}
		if at == "." {
			return allTargets(view, run.Program).Allow(run) || runsElsewhere(view, dir, run)
		}
	}
}

// runsElsewhere reports whether a command is run where the workspace's manifests may have no say.
func runsElsewhere(view checks.View, dir string, run instructions.Invocation) bool {
	switch {
	case run.Dir == "":
		return false
	case strings.IndexAny(run.Dir, "/~$") == 0, history.OutOfReach(view, path.Join(dir, run.Dir)):
		return true
	}
	return !isOutside(run.Dir) && history.OutOfReach(view, run.Dir)
}

// targetsIn returns what the manifests in one directory define.
func targetsIn(view checks.View, program instructions.Program, dir string) instructions.Targets {
	key := fmt.Sprint("targets of ", program, " in ", dir)
	return checks.Memo(view, key, func(view checks.View) instructions.Targets {
		var manifests []string
		for _, entry := range view.List(dir) {
			if program.Reads(entry.Name) {
				manifests = append(manifests, model.Join(dir, entry.Name))
			}
		}
		return readTargets(view, program, manifests)
	})
}

// allTargets returns what the workspace defines. That is open without any manifest for the program,
// and in a sparse checkout, which may lack one.
func allTargets(view checks.View, program instructions.Program) instructions.Targets {
	return checks.Memo(view, fmt.Sprint("all targets of ", program), func(view checks.View) instructions.Targets {
		manifests := allManifests(view, program)
		targets := readTargets(view, program, manifests)
		targets.Open = targets.Open || len(manifests) == 0 || history.IsSparse(view)
		return targets
	})
}

func allManifests(view checks.View, program instructions.Program) []string {
	if program == instructions.Npm {
		return pathsNamed(view, instructions.PackageFile)
	}
	var manifests []string
	for file := range filesBelow(view, ".") {
		if program.Reads(path.Base(file)) {
			manifests = append(manifests, file)
		}
	}
	return manifests
}

// readTargets merges manifests with all that they include. One that cannot be read may define anything.
func readTargets(view checks.View, program instructions.Program, manifests []string) instructions.Targets {
	var merged instructions.Targets
	seen := map[string]bool{}
	for pending := slices.Clone(manifests); len(pending) > 0 && !merged.Open; pending = pending[1:] {
		at := pending[0]
		if seen[at] || view.Entry(at).IsDir() {
			continue
		}
		seen[at] = true
		data, err := view.Read(at)
		targets := program.Parse(data)
		merged.Names = append(merged.Names, targets.Names...)
		merged.Open = targets.Open || err != nil
		for _, include := range targets.Includes {
			files, inReach := includedFiles(view, path.Dir(at), include)
			pending = append(pending, files...)
			merged.Open = merged.Open || !inReach
		}
	}
	return merged
}

// includedFiles returns those that an include names. Where make starts is not known, so each directory above counts.
func includedFiles(view checks.View, dir, include string) (files []string, inReach bool) {
	if name := path.Base(include); strings.HasPrefix(name, ".env") || path.Ext(name) == ".env" {
		return nil, true // it holds variables, and git mostly ignores it
	}
	if strings.IndexAny(include, "/~") == 0 || history.OutOfReach(view, path.Join(dir, include)) {
		return nil, false
	}
	for base := dir; ; base = path.Dir(base) {
		if strings.ContainsAny(include, "*?[") {
			files = slices.AppendSeq(files, filesMatching(view, base, include))
		} else if at := path.Join(base, include); !isOutside(at) && isThere(view, at) {
			files = append(files, at)
		}
		if base == "." {
			return files, true
		}
	}
}

func nearestTargetHint(view checks.View, run instructions.Invocation) string {
	names := slices.DeleteFunc(slices.Clone(allTargets(view, run.Program).Names), func(name string) bool {
		return strings.HasPrefix(name, ".") || strings.Contains(name, "%")
	})
	suggestions := nearest.NewIndex(names).Suggest(run.Target)
	if len(suggestions) == 0 {
		return ""
	}
	return fmt.Sprintf("Did you mean %s %s?", run.Runner, suggestions[0])
}
