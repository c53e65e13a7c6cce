package instructions

import (
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/instructions"
)

// doubleEndings stay when a file gets a new name, as a plain extension does.
var doubleEndings = []string{instructions.CopilotRuleSuffix, ".agent.md"}

// relocate moves a file, or a skill's directory, and keeps the name in its frontmatter in step.
func relocate(draft *checks.Draft, artifact checks.Artifact, to checks.Destination) error {
	view := draft.View()
	file := documentAt(view, artifact.Path)
	if file == nil {
		return model.ErrMovedOn
	}
	to = withEnding(file, to)
	if err := mayMove(file); err != nil && to.From != to.To {
		return err
	}
	if err := setName(draft, file, nameAfter(file, artifact, to)); err != nil {
		return err
	}
	move := model.Move{From: view.Abs(to.From), To: view.Abs(to.To)}
	if err := draft.Relocate(checks.Relocation{Moves: []model.Move{move}}); err != nil {
		return err
	}
	if moved := documentAt(draft.View(), to.To); moved != nil && len(file.Globs) > 0 && moved.Base != file.Base {
		draft.Remarkf("the globs of %s now start at %s/, and are left as they were written", to.To, moved.Base)
	}
	return nil
}

// mayMove refuses to move what something depends on that a move cannot take along.
func mayMove(file *instructions.Document) error {
	if len(file.LinkedFrom) > 0 {
		const why = "the symbolic link %s would lead to nothing; remove it first, and make it again after the move"
		return checks.Refuse(why, file.LinkedFrom[0])
	}
	if file.Projection != (instructions.LineRange{}) {
		return checks.Refuse("a layer generates %s; change the target in its policy instead", file.Path)
	}
	return nil
}

// withEnding corrects the file name that a new id gives, where the last extension is not all that must stay.
func withEnding(file *instructions.Document, to checks.Destination) checks.Destination {
	if to.ID == "" || file.IsSkill() {
		return to
	}
	dir := path.Dir(to.From)
	if asGiven := path.Join(dir, to.ID); file.Kind == instructions.Memory && instructions.IsPlace(asGiven) {
		to.To = asGiven
	}
	for _, ending := range doubleEndings {
		if strings.HasSuffix(to.From, ending) {
			to.ID = strings.TrimSuffix(to.ID, strings.TrimSuffix(ending, ".md"))
			to.To = path.Join(dir, to.ID+ending)
		}
	}
	return to
}

// nameAfter is the new id, or the new directory of a skill that was named as its old one.
// A file without a name gets none.
func nameAfter(file *instructions.Document, artifact checks.Artifact, to checks.Destination) string {
	switch {
	case !file.HasName() || file.Name == "":
		return file.Name
	case to.ID != "":
		return to.ID
	case artifact.OwnsDirectory && file.Name == path.Base(to.From):
		return path.Base(to.To)
	}
	return file.Name
}

func setName(draft *checks.Draft, file *instructions.Document, name string) error {
	switch {
	case name == file.Name:
		return nil
	case file.Fault != nil:
		return checks.Refuse("the name in %s cannot be changed: %v", file.Path, file.Fault)
	case len(file.Repairs) > 0:
		return checks.Refuse("%s is not YAML as it stands; run `brainwatch fix A-02` first", file.Path)
	}
	return fields.Edit(draft, front.Markdown, file.Path, fields.Set("name", name))
}
