package brain

import (
	"cmp"
	"fmt"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
)

// The guidance is in comments, which count neither as entries nor in a search.
const (
	blankCandidates = `# Decision candidates

<!--
Give each possible decision a heading of the form "### [TAG] Title", and its reasons below.
TAG is early (an idea), refining (being worked out) or locking (ready to become a leaf).
-->
`
	blankQuestions = `# Open questions

<!--
Give each question a heading of the form "### [TAG] Title", and what is known so far below.
TAG is blocker (answer it before promoting), deferrable (it can wait) or research (it needs finding out).
-->
`
)

func threadCreation() checks.Action { return checks.NewAction(string(brain.Thread), newThread) }

func newThread(change *checks.Draft, title string, values checks.Values) error {
	view := change.View()
	slug := cmp.Or(values["id"], threadDirName(fields.Slug(title, maxSlug)))
	if err := vetSlug(slug); err != nil {
		return err
	}
	if taken := threadNamed(view, slug); taken != nil {
		return checks.Refuse("the thread %s exists already, in %s", slug, taken.Dir())
	}
	home, err := homeOf(view, "threads")
	if err != nil {
		return err
	}
	dir, now := model.Join(home, threadDirName(slug)), dates.Format(change.Now())
	head := new(fields.Head).Text("id", slug).Text("title", title).
		Date("created_at", now).Text("last_modified_at", now).
		Text("owner", change.Actor()).Text("primary_project", primaryProject(view)).Text("status", string(active)).
		Text("maturity", maturities[0]).List("soft_links").List("tree_prs").List("promoted_to").List("promoted_at")
	file := newFile{
		kind: brain.Thread, path: model.Join(dir, "thread.md"), title: title, head: head,
		sections: []string{"The question", "What we know", "Where it stands"},
	}
	if err := file.create(change, values); err != nil {
		return err
	}
	if err := ensureNotes(change, model.Join(dir, brain.CandidatesFile), blankCandidates); err != nil {
		return err
	}
	return ensureNotes(change, model.Join(dir, brain.QuestionsFile), blankQuestions)
}

// ensureNotes keeps notes that were begun before their thread.
func ensureNotes(change *checks.Draft, at, blank string) error {
	if _, entry := locate(change.View(), at); entry.Exists() {
		return nil
	}
	return change.Create(at, []byte(blank))
}

func vetSlug(slug string) error {
	if flaw := slugFlaw(slug); flaw != "" {
		return fmt.Errorf("%q is no slug (%s); change the title, or give one with --set id=…", slug, flaw)
	}
	return nil
}

// threadDirName keeps clear of the names that the layout or Windows reserves.
func threadDirName(slug string) string {
	if _, reserved := brain.Reserved(slug); reserved {
		return slug + "-thread"
	}
	return fields.Unreserved(slug, "thread")
}
