package brain

import (
	"cmp"
	"path/filepath"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
)

const extensionDir = "scripts/verify-tree.d"

var extensionFindings = checks.Rule{
	Code:       "X-*",
	Severity:   checks.Error,
	OfCheckout: true,
	Summary:    "a finding of one of the brain's own scripts",
	Why:        "Each scripts/verify-tree.d/*.py can add checks, with codes of its own.",
	Repair:     "See the script in scripts/verify-tree.d/ that gives this code.",
	Example: checks.Example{
		File: exampleScript,
		Wrong: "def check(brain, artifacts):\n" +
			"    return [dict(code=\"X-1\", file=\"tree\", line=0, message=\"no team\")]",
		Right: "def check(brain, artifacts):\n    return []",
	},
	Check: checks.Later(func(pass *checks.Pass) {
		for _, answer := range answersOf(pass.View) {
			for _, found := range answer.Findings {
				file := cmp.Or(found.File, answer.script)
				if filepath.IsAbs(file) {
					file = model.Relative(pass.Dir(), file)
				}
				report := pass.ReportAt(filepath.ToSlash(file), max(found.Line, 0), "%s", found.Message).
					Coded(found.Code).About(found.Message)
				severity := checks.Severity(strings.ToLower(found.Severity))
				if severity == checks.Warning || severity == checks.Note {
					report.As(severity)
				}
				if found.ArtifactID != "" {
					report.In(found.ArtifactID)
				}
			}
		}
	}),
}

var extensionFailed = checks.Rule{
	Code:       "X-IMPORT-ERROR",
	Severity:   checks.Error,
	OfCheckout: true,
	Summary:    "an extension script did not run to its end",
	Why:        "Its checks were not made, so a clean result would mislead.",
	Repair:     "Repair the script; it needs python3, and must define check(brain, artifacts).",
	Example: checks.Example{
		File:  exampleScript,
		Wrong: "def verify(brain, artifacts):\n    return []",
		Right: "def check(brain, artifacts):\n    return []",
	},
	Check: checks.Later(func(pass *checks.Pass) {
		for _, answer := range answersOf(pass.View) {
			if answer.Error != "" {
				pass.ReportAt(answer.script, answer.Line, "the extension failed: %s", answer.Error)
			}
		}
	}),
}

var extensionSkipped = checks.Rule{
	Code:       "X-SKIPPED",
	Severity:   checks.Note,
	OfCheckout: true,
	Summary:    "an extension script was not run",
	Why:        "Opening a repository must not run its code.",
	Repair:     "Read the script, then pass --trust-extensions or use `brainwatch verify-tree`.",
	Example: checks.Example{
		Wrong: "project-brain/scripts/verify-tree.d/team.py",
		Right: "project-brain/scripts/team.py",
	},
	Check: checks.OnRoot(func(pass *checks.Pass) {
		for _, script := range scriptsOf(pass.View) {
			if !pass.Site().TrustExtensions {
				pass.ReportAt(script, 0, "this extension is not run without --trust-extensions")
			}
		}
	}),
}

func scriptsOf(view checks.View) []string {
	var scripts []string
	for _, entry := range view.List(extensionDir) {
		if entry.Kind == model.Regular && strings.HasSuffix(entry.Name, ".py") {
			scripts = append(scripts, extensionDir+"/"+entry.Name)
		}
	}
	return scripts
}

// answersOf runs the scripts, if they are trusted.
//
// invariant: Opening a repository runs none of its code (project.invariants.md)
func answersOf(view checks.View) []answer {
	if !view.Site().TrustExtensions {
		return nil
	}
	return checks.Memo(view, "extensions", func(view checks.View) []answer {
		var answers []answer
		for scripts := scriptsOf(view); len(answers) < len(scripts); {
			answers = append(answers, runScripts(view, scripts[len(answers):])...)
		}
		return answers
	})
}
