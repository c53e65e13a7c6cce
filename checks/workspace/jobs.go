package workspace

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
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
			return fmt.Errorf("no source in %s has an index to rebuild; a brain is a directory with CONVENTIONS.md", p.w.Dir())
		}
		return nil
	}}
}

// Settable lists the keys that can be changed in an artifact beside its status.
func (s *State) Settable(artifact checks.Artifact) []checks.Input {
	if result := s.Result(artifact.Source, artifact.Root); result != nil && result.Source().Settable != nil {
		return result.Source().Settable(result.View(), artifact)
	}
	return nil
}

// Set gives keys of an artifact new values. An empty value removes its key.
func Set(ref checks.Ref, values checks.Values) Job {
	return Job{func(p *planner) error {
		at, artifact, err := p.artifact(ref)
		switch _, setsStatus := values["status"]; {
		case err != nil:
			return err
		case setsStatus:
			return checks.Refuse("a status changes only through its pre-flight: use `brainwatch transition %s STATUS`", artifact.ID)
		case at.source.Set == nil:
			return checks.Refuse("this %s has no keys that can be set", artifact.Type)
		}
		if err := p.vetKeys(at.source, values); err != nil {
			return err
		}
		var pairs []string
		for _, key := range slices.Sorted(maps.Keys(values)) {
			pairs = append(pairs, key+"="+values[key])
		}
		p.plan.Entry.Kind, p.plan.Entry.Summary = "set", artifact.ID+": "+strings.Join(pairs, " ")
		return p.setKeys(at, artifact, values)
	}}
}

// Act runs an action of a source on the root at dir, which need not exist yet.
func Act(source, dir string, action checks.Action, values checks.Values) Job {
	return Job{func(p *planner) error {
		at := p.w.place(source, dir)
		if at.source.Home != nil {
			p.plan.home = at.source.Home(dir)
		}
		entry := &p.plan.Entry
		entry.Kind, entry.Summary, entry.Bookkeeping = action.Kind, action.Title, action.Bookkeeping
		if !action.Unjudged {
			return p.step(at, func(draft *checks.Draft) error { return action.Plan(draft, values) })
		}
		draft := p.draft(at)
		if err := action.Plan(draft, values); err != nil {
			return err
		}
		return p.take(draft)
	}}
}

// StarterNames are the arguments of Init.
func StarterNames() []string {
	var names []string
	for _, source := range Sources() {
		if source.Starter != nil {
			names = append(names, source.Starter.Name)
		}
	}
	return names
}

// Init writes a minimal valid source, and never overwrites.
func Init(name string) Job {
	return Job{func(p *planner) error {
		for _, source := range p.w.sources {
			if starter := source.Starter; starter != nil && (starter.Name == name || source.Name == name) {
				p.plan.Entry.Kind, p.plan.Entry.Summary = "init", "started a "+starter.Name
				return p.step(place{source, filepath.Join(p.w.Dir(), starter.Dir)}, starter.Write)
			}
		}
		return fmt.Errorf("%q cannot be started; choose %s", name, checks.OneOf(StarterNames()))
	}}
}

// TemplateKinds are the arguments of New.
func TemplateKinds() []string {
	var kinds []string
	for _, source := range Sources() {
		for _, template := range source.Templates {
			kinds = append(kinds, template.Kind)
		}
	}
	return kinds
}

// New writes a valid artifact in the root that holds the working directory, or else the first that takes its kind.
func New(kind, title string, values checks.Values) Job {
	return Job{func(p *planner) error {
		if title = strings.Join(strings.Fields(title), " "); title == "" {
			return fmt.Errorf("a new %s needs a title", kind)
		}
		at, template, err := p.w.templateFor(kind)
		if err != nil {
			return err
		}
		if err := p.vetKeys(at.source, values); err != nil {
			return err
		}
		for _, input := range template.Inputs {
			if input.Required && values[input.Name] == "" {
				return fmt.Errorf("a new %s needs --set %s=… (%s)", kind, input.Name, input.Prompt)
			}
		}
		p.plan.Entry.Kind, p.plan.Entry.Summary = "new", fmt.Sprintf("new %s: %s", kind, title)
		return p.step(at, func(draft *checks.Draft) error {
			if err := template.Write(draft, title, values); err != nil {
				return err
			}
			return refresh(at, draft)
		})
	}}
}

func (w *Workspace) templateFor(kind string) (at place, template checks.Template, err error) {
	for _, source := range w.sources {
		i := slices.IndexFunc(source.Templates, func(t checks.Template) bool { return t.Kind == kind })
		if i < 0 {
			continue
		}
		var dirs []string
		for _, root := range w.roots {
			if root.source == source {
				if dirs = append(dirs, model.Relative(w.Dir(), root.dir)); at.source == nil || model.Within(root.dir, w.options.Dir) {
					at = root.place
				}
			}
		}
		if len(dirs) > 1 && !model.Within(at.dir, w.options.Dir) {
			return at, template, fmt.Errorf("there is more than one %s; choose %s with -C", source.Name, checks.OneOf(dirs))
		} else if at.source == nil {
			return at, template, fmt.Errorf("a %s belongs in a %s, and there is none; start one with `brainwatch init %s`", kind, source.Name, source.Starter.Name)
		}
		return at, source.Templates[i], nil
	}
	return at, template, fmt.Errorf("%q is no kind of artifact; choose %s", kind, checks.OneOf(TemplateKinds()))
}
