package workspace

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
)

// Arguments lists those of the sources' actions of one kind, such as the types that `new` can make.
func Arguments(kind string) []string {
	var arguments []string
	for _, source := range Sources() {
		for _, action := range source.Actions {
			if action.Kind == kind && !slices.Contains(arguments, action.Argument) {
				arguments = append(arguments, action.Argument)
			}
		}
	}
	return arguments
}

// Init writes a minimal valid source, and never overwrites.
func Init(name string) Job { return Run(checks.InitKind, name, nil) }

// New writes a valid artifact.
func New(kind, title string, given checks.Values) Job {
	values := checks.Values{checks.TitleInput: title}
	maps.Copy(values, given)
	return Run(checks.NewKind, kind, values)
}

// Run finds one of the sources' Actions, and runs it on the root that holds
// the working directory, or else on the only root that offers it.
func Run(kind, argument string, values checks.Values) Job {
	return Job{func(p *planner) error {
		offered, err := p.w.findAction(kind, argument)
		if err != nil {
			return err
		}
		return p.act(offered.place, offered.action, values)
	}}
}

type rootAction struct {
	place
	action checks.Action
}

func (w *Workspace) findAction(kind, argument string) (rootAction, error) {
	var offers []rootAction
	var rootless *checks.Source
	for _, source := range w.sources {
		i := slices.IndexFunc(source.Actions, func(action checks.Action) bool {
			return action.Kind == kind && (action.Argument == argument || action.Dir != "" && source.Name == argument)
		})
		if i < 0 {
			continue
		}
		action := source.Actions[i]
		if action.Dir != "" {
			return rootAction{place{source, filepath.Join(w.Dir(), action.Dir)}, action}, nil
		}
		rootless = source
		for _, root := range w.roots {
			if root.source == source {
				offers = append(offers, rootAction{root.place, action})
			}
		}
	}
	switch {
	case len(offers) > 0:
		return w.nearest(offers)
	case rootless != nil:
		const why = "`%s %s` needs a %s, and there is none; start one with `brainwatch init %[3]s`"
		return rootAction{}, fmt.Errorf(why, kind, argument, rootless.Name)
	}
	return rootAction{}, fmt.Errorf("there is no `%s %s`; choose %s", kind, argument, checks.OneOf(Arguments(kind)))
}

// nearest picks the innermost root that holds the working directory, or the only one.
func (w *Workspace) nearest(offers []rootAction) (rootAction, error) {
	var chosen rootAction
	var dirs []string
	for _, offer := range offers {
		dirs = append(dirs, model.Relative(w.Dir(), offer.dir))
		if model.Within(offer.dir, w.options.Dir) && len(offer.dir) > len(chosen.dir) {
			chosen = offer
		}
	}
	switch {
	case chosen.source != nil:
		return chosen, nil
	case len(offers) == 1:
		return offers[0], nil
	}
	return chosen, fmt.Errorf("there is more than one %s; choose %s with -C", offers[0].source.Name, checks.OneOf(dirs))
}
