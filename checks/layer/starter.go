package layer

import (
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
`

// start names every section, since one that is not named is not checked. A README keeps each empty one in git.
func start(draft *checks.Draft) error {
	name := front.LenientYAML.Quote(filepath.Base(draft.View().Dir()))
	for _, file := range []front.Pair{
		{Key: "manifest.yaml", Text: starterManifest},
		{Key: ".gitignore", Text: "/local/\n"},
		{Key: "repo/policy.yaml", Text: "version: 1\nprofiles:\n  default: routine\n"},
		{Key: "repo/profiles/routine.yaml", Text: "name: routine\ncapability: standard\n"},
		{Key: "repo/rules/README.md", Text: "# Rules\n\nOne Markdown file for each rule, with `kind: rule`.\n"},
		{Key: "repo/prompts/README.md", Text: "# Prompts\n\nOne `NAME.md` for each prompt.\n"},
		{Key: "repo/skills/README.md", Text: "# Skills\n\nOne `ID/SKILL.md` for each skill.\n"},
		{Key: "repo/workflows/README.md", Text: "# Workflows\n\nHow recurring work is done here.\n"},
		{Key: "repo/knowledge/README.md", Text: "# Knowledge\n\nWhat a worker should know about this repository.\n"},
		{Key: "repo/adrs/README.md", Text: "# Decisions\n\nOne `NNNN-slug.md` for each decision.\n"},
		{Key: "repo/project/project.yaml", Text: "schema_version: 1\nname: " + name + "\n"},
	} {
		if err := draft.Create(path.Join(layer.Dir, file.Key), []byte(file.Text)); err != nil {
			return err
		}
	}
	return nil
}
