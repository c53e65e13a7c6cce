package workspace

import (
	"cmp"
	"fmt"
	"time"

	"brainwatch/checks"
)

// ActionsOn lists all that can be done to an artifact. Act runs one, given the artifact's source and root.
func (s *State) ActionsOn(artifact checks.Artifact) []checks.Action {
	result := s.Result(artifact.Source, artifact.Root)
	if result == nil {
		return nil
	}
	return result.Source().ActionsOn(result.View(), artifact)
}

// Act runs an action of a source on the root at dir, which need not exist yet.
func Act(source, dir string, action checks.Action, values checks.Values) Job {
	return Job{func(p *planner) error { return p.act(p.w.place(source, dir), action, values) }}
}

func (p *planner) act(at place, action checks.Action, values checks.Values) error {
	if at.source.Home != nil {
		p.plan.home = at.source.Home(at.dir)
	}
	entry := &p.plan.Entry
	entry.Kind, entry.Summary, entry.Bookkeeping = action.Kind, action.Title, action.Bookkeeping
	if action.Summary != nil {
		entry.Summary = action.Summary(values)
	}
	if err := p.vetInputs(at, action, values); err != nil {
		return err
	}
	if err := p.firstStep(at, action, values); err != nil {
		return err
	}
	if action.Kind == checks.NewKind {
		p.remarkOnSimilar(at.source.Name, action.Argument, values[checks.TitleInput])
		p.plan.Made = p.made(at, action.Argument)
	}
	for _, step := range action.Steps {
		if err := step(work{p, at}, values); err != nil {
			return err
		}
	}
	return nil
}

func (p *planner) vetInputs(at place, action checks.Action, values checks.Values) error {
	if action.Kind == checks.TransitionKind {
		return nil // its pre-flight names what is missing, after what blocks it
	}
	keys := values
	for _, input := range action.Inputs {
		if err := input.Validate(p.result(at).View(), values[input.Name]); err != nil {
			return fmt.Errorf("%s: %w", action.Name(), err)
		}
		keys = keys.Without(input.Name)
	}
	if keys.Body() != "" {
		return fmt.Errorf("%s takes no body", action.Name())
	}
	if !action.TakesKeys {
		return nil
	}
	return p.vetKeys(at.source, keys)
}

func (p *planner) firstStep(at place, action checks.Action, values checks.Values) error {
	if action.Plan == nil {
		return nil
	}
	if !action.Unjudged {
		return work{p, at}.Draft(func(draft *checks.Draft) error { return action.Plan(draft, values) })
	}
	draft := p.draft(at)
	if err := action.Plan(draft, values); err != nil {
		return err
	}
	return p.take(draft)
}

// work is a planner as the steps of an action on one root see it.
type work struct {
	*planner
	at place
}

// View shows the root with all steps so far.
func (w work) View() checks.View { return w.result(w.at).View() }

// Now is the time of the write.
func (w work) Now() time.Time { return w.now }

// Draft validates and takes what write drafts.
func (w work) Draft(write func(draft *checks.Draft) error) error {
	return w.step(w.at, func(draft *checks.Draft) error {
		if err := write(draft); err != nil || draft.Change().Empty() {
			return err
		}
		return refresh(w.at, draft)
	})
}

// summarize gives the ledger's entry a summary, unless the action has one of its own.
func (w work) summarize(summary string) { w.plan.Entry.Summary = cmp.Or(w.plan.Entry.Summary, summary) }
