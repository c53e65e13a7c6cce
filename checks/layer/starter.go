package layer

import (
	"fmt"
	"path"
	"path/filepath"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/layer"
)

const starterManifest = `schema: ai-repository/v1
repo:
  path: repo
local:
  path: local
sections:
  policy: repo/policy.yaml
  profiles: repo/profiles
  rules: repo/rules
  prompts: repo/prompts
  skills: repo/skills
  workflows: repo/workflows
  knowledge: repo/knowledge
  adrs: repo/adrs
  project: repo/project
context:
  documents: [README.md]
`

// The projection is a region, so that AGENTS.md stays its author's, whether it is written before or after.
const starterPolicy = `version: 1
context:
  always_loaded_budget_lines: 150
profiles:
  default: routine
  checkpoint_interval_default: 15m
ledger:
  retention_max_lines: 5000
projections:
  - provider: agents
    target: AGENTS.md
    mode: region
    always_loaded: true
`

const starterProfile = `name: routine
capability: standard
context:
  decisions: true
  relevant_files: true
`

const starterPrompt = `---
name: continue
description: Take up the current task where it was left.
---

Continue this task: {{TASK}}
Change only what lies in: {{SCOPE}}

The last checkpoint:

{{CHECKPOINT}}
`

const starterContext = `---
schema: context/v1
id: %[1]s
kind: context
title: %[2]s
description: %[3]s
status: active
scope: subtree
providers: ["*"]
composition: extend
order: 100
%[4]s---

# %[2]s

%[3]s
`

const starterGuide = "\n`manifest.yaml` names each section. `repo/` is shared through git; " +
	"`local/` holds this checkout's task.\n" +
	"Start work with `brainwatch task start TITLE --scope PATH`, and end it with `brainwatch task finish`.\n"

// start names every section, since one that is not named is not checked. A README keeps each empty one in git.
func start(draft *checks.Draft) error {
	name := front.LenientYAML.Quote(filepath.Base(draft.View().Dir()))
	section := func(dir, title, description string) front.Pair {
		text := fmt.Sprintf(starterContext, "ai."+dir, title, description, "")
		return front.Pair{Key: "repo/" + dir + "/README.md", Text: text}
	}
	const about, lenient = "The rules, decisions and plan of this repository.", "children:\n  require_contract: false\n"
	for _, file := range []front.Pair{
		{Key: "manifest.yaml", Text: starterManifest},
		{Key: ".gitignore", Text: "/local/\n"},
		{Key: "README.md", Text: fmt.Sprintf(starterContext, "ai", "The layer", about, lenient) + starterGuide},
		{Key: "repo/policy.yaml", Text: starterPolicy},
		{Key: "repo/profiles/routine.yaml", Text: starterProfile},
		{Key: "repo/prompts/continue.md", Text: starterPrompt},
		{Key: "repo/project/project.yaml", Text: "schema_version: 1\nname: " + name + "\n"},
		section("rules", "Rules", "One Markdown file for each rule, whose `kind` is `rule`."),
		section("prompts", "Prompts", "One `NAME.md` for each prompt."),
		section("skills", "Skills", "One `ID/SKILL.md` for each skill."),
		section("workflows", "Workflows", "How recurring work is done here."),
		section("knowledge", "Knowledge", "What a worker should know about this repository."),
		section("adrs", "Decisions", "One `NNNN-slug.md` for each decision."),
	} {
		if err := draft.Create(path.Join(layer.Dir, file.Key), []byte(file.Text)); err != nil {
			return err
		}
	}
	return generate(draft)
}
