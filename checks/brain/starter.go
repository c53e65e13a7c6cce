package brain

import (
	"cmp"
	"path/filepath"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
)

func start(draft *checks.Draft) error {
	project := filepath.Base(draft.View().Site().Workspace)
	head := new(fields.Head).Text("id", "conventions").Text("title", "Conventions").
		Text("project_title", project).Text("primary_project", cmp.Or(fields.Slug(project, maxSlug), "project"))
	body := "Thinking in progress lives in `threads/`, and decisions in `tree/`. Write the team's own rules here."
	if err := draft.Create(brain.ConventionsFile, head.File("Conventions", body)); err != nil {
		return err
	}
	for _, keep := range []string{"threads/.gitkeep", "tree/.gitkeep"} {
		if !draft.View().Stat(keep).Exists() {
			if err := draft.Create(keep, nil); err != nil {
				return err
			}
		}
	}
	for _, file := range indexFiles(draft.View()) {
		if err := draft.Create(file.path, []byte(file.text)); err != nil {
			return err
		}
	}
	return nil
}
