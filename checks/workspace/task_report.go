package workspace

import (
	"cmp"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/layer"
	"brainwatch/checks/layer/task"
	"brainwatch/model"
)

// A TaskReport is the findings about a layer's task, and the task, which is nil without a sound record.
type TaskReport struct {
	Report
	Task *task.Summary
}

// CheckTask judges the task of one of the state's layers. With all, the layer's other findings are there too.
func (s *State) CheckTask(current *task.Context, all bool) (TaskReport, error) {
	report, err := s.Only(layer.Name).Report(Selection{})
	if err != nil {
		return TaskReport{}, err
	}
	ofLayer := slices.DeleteFunc(slices.Clone(report.Selected), func(finding checks.Finding) bool {
		isWanted := current.Concerns(finding) || all && finding.Root == current.View.Dir()
		return !isWanted || current.Repeats(finding)
	})
	ofTask, err := current.Findings()
	if err != nil {
		return TaskReport{}, err
	}
	report.Selected = append(ofLayer, s.graded(ofTask)...)
	slices.SortStableFunc(report.Selected, func(a, b checks.Finding) int {
		return cmp.Or(model.ComparePaths(a.File, b.File), cmp.Compare(a.Line, b.Line))
	})
	summary, err := current.Summary()
	return TaskReport{Report: report, Task: summary}, err
}

// graded gives task findings their configured severity. A file that the configuration ignores is still one
// that the task has touched, so those patterns play no part.
func (s *State) graded(findings []checks.Finding) []checks.Finding {
	return Config{severities: s.config.severities}.adjust(findings)
}

// strays says which of some edited files lie outside the scope of the nearest layer's active task.
func (s *State) strays(edited []string) ([]checks.Finding, error) {
	views := s.Views(layer.Name)
	var found []checks.Finding
	for _, view := range views {
		isOfOtherLayer := func(file string) bool { return layer.Nearest(views, file).Dir() != view.Dir() }
		current, err := task.Load(view)
		if err != nil {
			return nil, err
		}
		strays, err := current.Strays(slices.DeleteFunc(slices.Clone(edited), isOfOtherLayer))
		if err != nil {
			return nil, err
		}
		found = append(found, strays...)
	}
	return AtLeast(checks.Warning, s.graded(found)), nil
}
