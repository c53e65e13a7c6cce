package workspace

import "brainwatch/model"

// Edited is what a FileEditor says of its work.
type Edited struct {
	Summary string
	Remarks []string
}

// A FileEditor drafts files that belong to no source, such as another program's settings.
type FileEditor func(files *model.Draft) (Edited, error)

// EditFiles is the job that validates and writes what an editor drafts, as a ledger entry of that kind.
func EditFiles(kind string, edit FileEditor) Job {
	return Job{func(p *planner) error {
		files := model.NewDraft(p.files)
		edited, err := edit(files)
		if err != nil {
			return err
		}
		if err := p.validate(files.Change()); err != nil {
			return err
		}
		p.plan.Entry.Kind, p.plan.Entry.Summary, p.plan.Remarks = kind, edited.Summary, edited.Remarks
		return p.files.Add(files.Change())
	}}
}

// validate refuses edits that add an error. Any root's draft will do, since all sources judge it.
func (p *planner) validate(change model.Change) error {
	if len(p.w.roots) == 0 {
		return nil
	}
	draft := p.draft(p.w.roots[0].place)
	for _, edit := range change.Edits {
		if err := draft.Replace(edit.Path, edit.Before, edit.After.Data); err != nil {
			return err
		}
	}
	return refuseErrors(p.newErrors(draft))
}
