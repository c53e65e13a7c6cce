package workspace

import (
	"cmp"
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

// Run finds one of the sources' actions, and runs it on the root that holds
// the working directory, or else on the only root that offers it.
func Run(kind, argument string, values checks.Values) Job { return RunIn("", kind, argument, values) }

// RunIn is Run on the root at dir, which is absolute, or else from the working directory or
// the workspace. An action that starts a root starts it at dir. An empty dir names no root.
func RunIn(dir, kind, argument string, values checks.Values) Job {
	return Job{func(p *planner) error {
		offered, err := p.w.findAction(dir, kind, argument)
		if err != nil {
			return err
		}
		return p.act(p.w.place(offered.Source, offered.Root), offered.Action, values)
	}}
}

// A RootAction is an action with the root that offers it, as Act takes them.
type RootAction struct {
	Source string
	// Root is absolute.
	Root   string
	Action checks.Action
}

// RootActions lists all that can be done to the roots that exist, root by root.
func (s *State) RootActions() []RootAction {
	var offers []RootAction
	for _, result := range s.Results {
		for _, action := range result.Source().ActionsAt(result.View()) {
			offers = append(offers, RootAction{result.Source().Name, result.Dir(), action})
		}
	}
	return offers
}

// Arguments is the package's Arguments, followed by those that only this workspace's roots offer.
func (s *State) Arguments(kind string) []string {
	arguments := Arguments(kind)
	for _, offer := range s.RootActions() {
		if offer.Action.Kind == kind && !slices.Contains(arguments, offer.Action.Argument) {
			arguments = append(arguments, offer.Action.Argument)
		}
	}
	return arguments
}

// Dirs lists the absolute directories by which RunIn knows the places where an action can be done.
func (s *State) Dirs(kind, argument string) []string {
	var dirs []string
	for _, offer := range s.RootActions() {
		if offer.Action.Kind == kind && offer.Action.Argument == argument {
			dirs = append(dirs, offer.dir())
		}
	}
	return dirs
}

func (r RootAction) dir() string { return cmp.Or(r.Action.Into, r.Root) }

// Asks reports whether the action that RunIn would run has an input.
func (w *Workspace) Asks(dir, kind, argument, input string) (bool, error) {
	offer, err := w.findAction(dir, kind, argument)
	return slices.ContainsFunc(offer.Action.Inputs, func(i checks.Input) bool { return i.Name == input }), err
}

func (w *Workspace) findAction(dir, kind, argument string) (RootAction, error) {
	var rootless *checks.Source
	for _, source := range w.sources {
		i := slices.IndexFunc(source.Actions, func(action checks.Action) bool {
			return action.Kind == kind && (action.Argument == argument || action.Dir != "" && source.Name == argument)
		})
		switch {
		case i < 0:
		case source.Actions[i].Dir == "":
			rootless = source
		case dir == "":
			return RootAction{source.Name, filepath.Join(w.Dir(), source.Actions[i].Dir), source.Actions[i]}, nil
		default:
			return RootAction{source.Name, absoluteFrom(w.options.Dir, dir), source.Actions[i]}, nil
		}
	}
	offers := slices.DeleteFunc(w.State().RootActions(), func(offer RootAction) bool {
		return offer.Action.Kind != kind || offer.Action.Argument != argument
	})
	switch {
	case len(offers) > 0 && dir != "":
		return w.offeredIn(dir, offers)
	case len(offers) > 0:
		return w.nearest(offers)
	case rootless != nil:
		const why = "`%s %s` needs a %s, and there is none; start one with `brainwatch init %[3]s`"
		return RootAction{}, fmt.Errorf(why, kind, argument, rootless.Name)
	}
	known := w.State().Arguments(kind)
	return RootAction{}, fmt.Errorf("there is no `%s %s`; choose %s", kind, argument, checks.OneOf(known))
}

// offeredIn picks the root that a person has named.
func (w *Workspace) offeredIn(dir string, offers []RootAction) (RootAction, error) {
	for _, base := range []string{w.options.Dir, w.Dir()} {
		named := absoluteFrom(base, dir)
		isNamed := func(offer RootAction) bool { return offer.dir() == named }
		if i := slices.IndexFunc(offers, isNamed); i >= 0 {
			return offers[i], nil
		}
	}
	const why = "`%s` cannot be done in %s; choose %s"
	return RootAction{}, fmt.Errorf(why, offers[0].Action.Name(), dir, w.rootsOf(offers))
}

// nearest picks the innermost root that holds the working directory, or the only one.
func (w *Workspace) nearest(offers []RootAction) (RootAction, error) {
	var chosen RootAction
	var innermost string
	for _, offer := range offers {
		if dir := offer.dir(); model.Within(dir, w.options.Dir) && len(dir) > len(innermost) {
			chosen, innermost = offer, dir
		}
	}
	switch {
	case chosen.Root != "":
		return chosen, nil
	case len(offers) == 1:
		return offers[0], nil
	case slices.ContainsFunc(offers, func(offer RootAction) bool { return offer.Source != offers[0].Source }):
		const why = "`%s` can be done in more than one place; choose %s with -C"
		return chosen, fmt.Errorf(why, offers[0].Action.Name(), w.rootsOf(offers))
	}
	return chosen, fmt.Errorf("there is more than one %s; choose %s with -C", offers[0].Source, w.rootsOf(offers))
}

func (w *Workspace) rootsOf(offers []RootAction) string {
	var dirs []string
	for _, offer := range offers {
		dirs = append(dirs, model.Relative(w.Dir(), offer.dir()))
	}
	return checks.OneOf(dirs)
}

func absoluteFrom(base, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(base, path)
}
