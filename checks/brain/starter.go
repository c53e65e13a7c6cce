package brain

import (
	"cmp"
	"fmt"
	"path/filepath"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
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

func newThread(draft *checks.Draft, title string, values checks.Values) error {
	view := draft.View()
	slug := cmp.Or(values["id"], threadDirName(fields.Slug(title, maxSlug)))
	if flaw := slugFlaw(slug); flaw != "" {
		return fmt.Errorf("%q is no slug (%s); give one with --set id=…", slug, flaw)
	}
	if taken := threadNamed(view, slug); taken != nil {
		return checks.Refuse("the thread %s exists already, in %s", slug, taken.Dir())
	}
	home, err := homeOf(view, "threads")
	if err != nil {
		return err
	}
	at, now := home+"/"+threadDirName(slug)+"/thread.md", dates.Format(draft.Now())
	head := new(fields.Head).Text("id", slug).Text("title", title).
		Date("created_at", now).Text("last_modified_at", now).
		Text("owner", draft.Actor()).Text("primary_project", primaryProject(view)).Text("status", string(active)).
		Text("maturity", maturities[0]).List("soft_links").List("tree_prs").List("promoted_to").List("promoted_at")
	if err := draft.Create(at, head.File(title, "")); err != nil {
		return err
	}
	thread, ok := checks.Get[*brain.Document](draft.View(), at)
	if !ok || thread.Kind != brain.Thread {
		return checks.Refuse("%s would not be read as a thread; give another name with --set id=…", at)
	}
	return edit(draft, thread, assign(thread.Front, values)...)
}

// threadDirName keeps clear of the names that the layout or Windows reserves.
func threadDirName(slug string) string {
	if _, reserved := brain.Reserved(slug); reserved {
		return slug + "-thread"
	}
	return fields.Unreserved(slug, "thread")
}
