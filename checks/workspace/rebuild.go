package workspace

import (
	"fmt"

	"brainwatch/checks"
)

// Rebuild writes the generated files of every root anew, or only those of the root at dir.
func Rebuild(dir string) Job {
	return Job{func(p *planner) error {
		p.plan.Entry.Kind, p.plan.Entry.Summary = "rebuild", "rebuilt the index"
		able := false
		for _, root := range p.w.roots {
			if root.source.Rebuild == nil || dir != "" && root.dir != dir {
				continue
			}
			able = true
			draft := checks.NewDraft(root.result.View(), p.now)
			if err := root.source.Rebuild(draft); err != nil {
				return err
			}
			if err := p.take(draft); err != nil {
				return err
			}
		}
		if !able {
			const why = "no source in %s has an index to rebuild; a brain is a directory with CONVENTIONS.md"
			return fmt.Errorf(why, p.w.Dir())
		}
		return nil
	}}
}
