package task

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/layer"
)

// Supervise adds the Tasks pane, and the task's rules and writes, to the layer's source, which cannot import this
// package.
func Supervise(source *checks.Source) *checks.Source {
	source.Boards = append(source.Boards, Board())
	source.CommandRules = Rules()
	source.Edited = straysIn
	earlier := source.ActionsIn
	source.ActionsIn = func(view checks.View) []checks.Action {
		if earlier == nil {
			return forms(view)
		}
		return append(earlier(view), forms(view)...)
	}
	return source
}

// straysIn says which of some edited files lie outside the scope of the nearest layer's active task.
func straysIn(views []checks.View, edited []string) ([]checks.Finding, error) {
	var found []checks.Finding
	for _, view := range views {
		isOfOtherLayer := func(file string) bool { return layer.Nearest(views, file).Dir() != view.Dir() }
		current, err := Load(view)
		if err != nil {
			return nil, err
		}
		strays, err := current.Strays(slices.DeleteFunc(slices.Clone(edited), isOfOtherLayer))
		if err != nil {
			return nil, err
		}
		found = append(found, strays...)
	}
	return found, nil
}
