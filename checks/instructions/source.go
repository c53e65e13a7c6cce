// Package instructions holds the rules, queries and moves of the files that coding agents load. It runs no command.
package instructions

import (
	"cmp"
	"path"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/instructions"
)

// Name is the word for this source.
const Name = "instructions"

// Source describes agents' instructions. Their root is the workspace.
func Source() *checks.Source {
	return &checks.Source{
		Name:      Name,
		LookedFor: "AGENTS.md, CLAUDE.md, or an agent's rules, skills, subagents or commands",
		IsMark:    instructions.IsMark,
		Find:      find,
		Format:    format,
		Rules:     rules(),
		Claims:    func(file checks.Candidate) bool { return instructions.IsPlace(file.Path) },
		Context:   contextOf,
		Describe:  describe,
		Relocate:  relocate,
		Boards:    []checks.Board{fileBoard},

		Edges:      edges,
		References: references,

		General:      true,
		Advisory:     true,
		NeedsHistory: true,
	}
}

func rules() []checks.Rule {
	return []checks.Rule{
		frontmatterParses, valuesQuoted, symlinksResolve,
		deadImport, deadLink, stalePath, undefinedTarget,
		importChain,
		skillDescribed, skillStandard, subagentLoads, subagentNamesDiffer, ownKeysUsed, copilotRuleNamed, globsMatch,
		rootBudget, nestedBudget,
	}
}

func find(survey *model.Survey, site checks.Site) []string {
	if instructions.Present(survey, site.OwnedEarlier) {
		return []string{survey.Dir}
	}
	return nil
}

func format(disk model.Disk, dir string, site checks.Site) model.Format {
	return instructions.Format(disk, dir, site.OwnedEarlier)
}

func describe(view checks.View, document model.Document) []checks.Artifact {
	file, ok := document.(*instructions.Document)
	if !ok || file.Kind == instructions.BrokenLink || file.Kind == instructions.Misnamed {
		return nil
	}
	return []checks.Artifact{artifactOf(view, file)}
}

// artifactOf describes a file. One that is only imported is in the graph, but cannot be searched or moved.
func artifactOf(view checks.View, file *instructions.Document) checks.Artifact {
	artifact := checks.Artifact{
		Ref: view.Ref(file.Path), ID: file.Path, Type: string(file.Kind), Title: cmp.Or(file.Name, file.Path),
		Aliases:       file.Aliases,
		OwnsDirectory: ownsDirectory(file),
		Incidental:    !file.Kind.Listed(),
	}
	if file.HasName() && file.Name != "" {
		artifact.Numbers = []string{file.Name}
	}
	return artifact
}

// ownsDirectory is true for a skill, unless it lies directly in the workspace or among the other skills.
func ownsDirectory(file *instructions.Document) bool {
	dir := path.Dir(file.Path)
	return file.IsSkill() && path.Base(file.Path) == instructions.SkillFile && dir != "." && path.Base(dir) != "skills"
}

// onSound runs a check on each file that could be read, since one with a fault gets no other finding.
func onSound(check func(*checks.Pass, *instructions.Document)) checks.Check {
	return checks.OnDocuments(func(pass *checks.Pass, file *instructions.Document) {
		if file.Fault == nil && file.Kind != instructions.BrokenLink {
			check(pass, file)
		}
	})
}
