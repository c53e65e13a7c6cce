package lsp

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"go.lsp.dev/protocol"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

// A choice is one thing that a person can do at a place in a file: a fix, a status move, or reading about a finding.
type choice struct {
	ticket
	kind protocol.CodeActionKind
	// finding is what a fix or an explanation is about.
	finding *checks.Finding
	// A choice has a job, or else an explanation.
	job         workspace.Job
	explanation string
	// obstacle is why it cannot be made in an editor, where that is known without a preview.
	obstacle error
}

// A ticket finds a choice again once it is chosen, so the server keeps none of them.
type ticket struct {
	Path    string `json:"path"`
	Line    int    `json:"line"`
	Title   string `json:"title"`
	Subject string `json:"subject"`
}

// choicesAt lists the choices on some lines of a file: fixes, then status moves, then explanations.
func (s *server) choicesAt(path string, first, last int) []choice {
	var fixes, explanations []choice
	for _, finding := range s.state.FindingsAt(path) {
		line := min(max(finding.Line, 1), len(s.textOf(path).lines))
		if line < first || line > last {
			continue
		}
		about := choice{kind: protocol.CodeActionKindQuickFix, finding: &finding}
		about.ticket = ticket{Path: path, Line: line, Subject: finding.Code + " " + finding.Subject}
		remedy := s.state.Remedy(finding)
		if remedy.Fix != nil {
			fix := about
			fix.Title, fix.job = views.Clean(finding.Code+": "+remedy.Fix.Title), workspace.FixThese(finding)
			fixes = append(fixes, fix)
		}
		if rule, err := workspace.FindRule(finding.Code); err == nil {
			about.Title = "Explain " + finding.Code
			about.explanation = views.Clean(rule.Code + ": " + rule.Summary + ". " + rule.Why + " " + remedy.Hint)
			explanations = append(explanations, about)
		}
	}
	return slices.Concat(fixes, s.movesAt(path, first, last), explanations)
}

func (s *server) movesAt(path string, first, last int) (moves []choice) {
	for _, artifact := range s.state.ArtifactsAt(path) {
		if artifact.EndLine > 0 && (artifact.Line > last || artifact.EndLine < first) {
			continue
		}
		for _, action := range s.state.ActionsOn(artifact) {
			if action.Kind != checks.TransitionKind {
				continue
			}
			title := fmt.Sprintf("%s: %s → %s", artifact.ID, cmp.Or(artifact.Status, "no status"), action.Argument)
			move := choice{kind: protocol.CodeActionKindRefactorRewrite}
			move.Path, move.Line = path, max(artifact.Line, 1)
			move.Title, move.Subject = views.Clean(title), artifact.Status
			move.job = workspace.Act(artifact.Source, artifact.Root, action, checks.Values{})
			for _, input := range action.Inputs {
				if input.Required {
					move.obstacle = fmt.Errorf("it needs %s; use `brainwatch transition`", input.Flag())
				}
			}
			moves = append(moves, move)
		}
	}
	return moves
}

// isAtHand reports whether a choice is worth showing to someone who has not asked: a move only where the status stands.
func (c choice) isAtHand(lines string) bool {
	return c.finding != nil || c.Subject != "" && strings.Contains(strings.ToLower(lines), strings.ToLower(c.Subject))
}

func (s *server) redeem(wanted ticket) (choice, error) {
	if s.serves(wanted.Path) {
		for _, each := range s.choicesAt(wanted.Path, wanted.Line, wanted.Line) {
			if each.ticket == wanted {
				return each, nil
			}
		}
	}
	return choice{}, fmt.Errorf("%q is no longer on offer, since the files have changed", wanted.Title)
}

// editFor validates a choice as a command would. The warnings are those of a move's pre-flight.
func (s *server) editFor(chosen choice) (edit *protocol.WorkspaceEdit, warnings []string, err error) {
	if chosen.obstacle != nil || chosen.explanation != "" {
		return nil, nil, chosen.obstacle
	}
	plan, err := s.workspace.Preview(chosen.job)
	if err != nil {
		return nil, nil, err
	}
	if plan.Change.Empty() {
		return nil, nil, errors.New("it would change nothing")
	}
	for _, check := range plan.Checks {
		for _, warning := range check.Warnings {
			warnings = append(warnings, views.Clean(warning.Message))
		}
	}
	edit, err = s.workspaceEdit(plan.Change)
	return edit, warnings, err
}
