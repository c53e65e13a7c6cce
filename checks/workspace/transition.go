package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
)

// The blockers that every source has.
const (
	ruleIllegal    = "illegal_transition"
	ruleValidation = "validation"
)

// A Check is the pre-flight of one transition.
type Check struct {
	ID            string             `json:"id"`
	Type          string             `json:"type"`
	CurrentStatus string             `json:"current_status"`
	NewStatus     string             `json:"new_status"`
	Allowed       bool               `json:"allowed"`
	Blockers      []checks.Objection `json:"blockers"`
	Warnings      []checks.Objection `json:"warnings"`
	// ForPerson is set when an agent may not make this move.
	ForPerson bool `json:"-"`
	// LacksInput is set when nothing but a missing input has blocked the move so far.
	LacksInput bool `json:"-"`
}

func (c *Check) block(rule, format string, args ...any) {
	blocker := checks.Objection{Rule: rule, Message: fmt.Sprintf(format, args...), Offenders: []checks.Mention{}}
	c.Blockers = append(c.Blockers, blocker)
}

func (c Check) summary() string {
	return fmt.Sprintf("%s: %s → %s", c.ID, cmp.Or(c.CurrentStatus, "no status"), c.NewStatus)
}

func (c Check) refusal() error {
	var reasons []string
	for _, blocker := range c.Blockers {
		reasons = append(reasons, blocker.Rule+": "+blocker.Message)
	}
	return checks.Refuse("%s is blocked by %s", c.summary(), strings.Join(reasons, "; "))
}

func movesOf(result *checks.Result, artifact checks.Artifact) []checks.Move {
	if result == nil || result.Source().Moves == nil {
		return nil
	}
	return result.Source().Moves(result.View(), artifact)
}

// Transition moves an artifact to another status. The plan has one Check, also when it is refused.
func Transition(ref checks.Ref, request checks.Request) Job {
	return Act(ref.Source, ref.Root, checks.StatusAction(ref, checks.Move{To: request.To}), request.Values)
}

// Transition drafts a status move, if its pre-flight allows.
func (w work) Transition(ref checks.Ref, request checks.Request) error {
	at := w.w.place(ref.Source, ref.Root)
	if err := w.vetKeys(at.source, fields.Extra(request.Values)); err != nil {
		return err
	}
	check, draft, err := w.preflight(ref, request)
	if err != nil {
		return err
	}
	w.plan.Checks = append(w.plan.Checks, check)
	w.summarize(check.summary())
	w.plan.Entry.Reason = request.Values[checks.ReasonInput]
	if !check.Allowed {
		return check.refusal()
	}
	if draft.Change().Empty() {
		return nil
	}
	return w.finish(at, draft)
}

// AgentTransition is Transition, but refuses what the formats reserve for a person:
// a human decision, a move with warnings, and a proposal that is not clean or was declined.
func AgentTransition(ref checks.Ref, request checks.Request) Job {
	return Job{func(p *planner) error {
		if err := Transition(ref, request).run(p); err != nil {
			return err
		}
		check := p.plan.Checks[0]
		reserved := slices.ContainsFunc(p.w.State().proposals(), func(offer Offer) bool {
			outcomes := append([]checks.Request{offer.Request}, offer.Alternatives...)
			isWanted := func(outcome checks.Request) bool { return outcome.To == check.NewStatus }
			isOutcome := slices.ContainsFunc(outcomes, isWanted)
			return offer.Artifact.Ref == ref && isOutcome && (len(offer.Review) > 0 || offer.Declined != nil)
		})
		if reserved || check.ForPerson || len(check.Warnings) > 0 {
			const how = "ask one to make it in the dashboard or with `brainwatch transition`"
			return checks.Refuse("%s is a decision for a person; %s", check.summary(), how)
		}
		return nil
	}}
}

func (p *planner) artifact(ref checks.Ref) (place, checks.Artifact, error) {
	at := p.w.place(ref.Source, ref.Root)
	artifact, ok := artifactIn(p.result(at), ref)
	if !ok {
		return at, artifact, checks.Refuse("%s is gone", ref.Path)
	}
	return at, artifact, nil
}

// preflight drafts a move and judges it. It takes nothing into the plan.
func (p *planner) preflight(ref checks.Ref, request checks.Request) (Check, *checks.Draft, error) {
	at, artifact, err := p.artifact(ref)
	if err != nil {
		return Check{}, nil, err
	}
	check := Check{
		ID: artifact.ID, Type: artifact.Type, CurrentStatus: artifact.Status, NewStatus: request.To,
		Blockers: []checks.Objection{}, Warnings: []checks.Objection{},
	}
	draft, moves := p.draft(at), movesOf(p.result(at), artifact)
	i := slices.IndexFunc(moves, func(move checks.Move) bool { return strings.EqualFold(move.To, request.To) })
	switch {
	case artifact.Status != "" && strings.EqualFold(artifact.Status, request.To):
	case i < 0:
		why := illegal(artifact, request.To, moves) + p.otherWay(at, artifact, request.To)
		check.block(ruleIllegal, "%s", cmp.Or(p.unreadStatus(at, artifact), why))
	default:
		check.NewStatus, request.To = moves[i].To, moves[i].To
		err = p.judge(&check, draft, at, artifact, moves[i], request)
	}
	check.Allowed = len(check.Blockers) == 0
	return check, draft, err
}

// otherWay is the end of a refusal that names the command for such a move, or "".
func (p *planner) otherWay(at place, artifact checks.Artifact, to string) string {
	if at.source.OtherWay == nil {
		return ""
	}
	if way := at.source.OtherWay(p.result(at).View(), artifact, to); way != "" {
		return "; " + way
	}
	return ""
}

// unreadStatus names the error that hides which moves an artifact has, or is "".
func (p *planner) unreadStatus(at place, artifact checks.Artifact) string {
	if len(movesOf(p.result(at), artifact)) > 0 {
		return ""
	}
	for _, finding := range p.result(at).Findings() {
		hidesStatus := finding.Masks() && slices.Contains([]string{"syntax", "type", "status"}, finding.Subject)
		if hidesStatus && finding.File == artifact.Path {
			return fmt.Sprintf("its status cannot be read; repair %s:%d first (%s: %s)",
				p.w.State().Show(finding.Abs()), finding.Line, finding.Code, finding.Message)
		}
	}
	return ""
}

func illegal(artifact checks.Artifact, to string, moves []checks.Move) string {
	if artifact.Type == "" {
		return "its type cannot be read; repair " + artifact.Path + " first"
	} else if len(moves) == 0 {
		return fmt.Sprintf("this %s has no move from %q", artifact.Type, artifact.Status)
	}
	var legal []string
	for _, move := range moves {
		legal = append(legal, move.To)
	}
	return fmt.Sprintf("from %q this %s can become %s, not %q", artifact.Status, artifact.Type, checks.OneOf(legal), to)
}

func (p *planner) judge(
	check *Check, draft *checks.Draft, at place, artifact checks.Artifact, move checks.Move, request checks.Request,
) error {
	if err := mayWrite(at, draft); err != nil {
		check.block(ruleValidation, "%v", err)
		return nil
	}
	objections, err := at.source.Transition(draft, artifact, request)
	for _, list := range [][]checks.Objection{objections.Blockers, objections.Warnings} {
		for i := range list {
			list[i].Offenders = append([]checks.Mention{}, list[i].Offenders...)
			slices.SortFunc(list[i].Offenders, func(a, b checks.Mention) int { return strings.Compare(a.ID, b.ID) })
		}
	}
	check.Blockers = append(check.Blockers, objections.Blockers...)
	check.Warnings = append(check.Warnings, objections.Warnings...)
	check.ForPerson = objections.ForPerson
	if len(check.Blockers) > 0 {
		return nil
	}
	for _, input := range move.Inputs {
		if input.Required && strings.TrimSpace(request.Values[input.Name]) == "" {
			check.LacksInput = true
			check.block(ruleValidation, "this move needs %s (%s)", input.Flag(), input.Prompt)
		}
	}
	if refusal, refused := errors.AsType[*checks.Refusal](err); refused && len(check.Blockers) == 0 {
		check.block(ruleValidation, "%s", refusal.Message)
	}
	if len(check.Blockers) > 0 {
		return nil
	} else if err != nil {
		return err
	}
	p.blockOnErrors(check, p.newErrors(draft))
	return nil
}

func (p *planner) blockOnErrors(check *Check, added []checks.Finding) {
	if len(added) == 0 {
		return
	}
	var messages []string
	offenders := []checks.Mention{}
	for _, finding := range added {
		messages = append(messages, fmt.Sprintf("%s in %s: %s", finding.Code, finding.File, finding.Message))
		if offender, ok := p.w.State().ArtifactOf(finding); ok && !slices.Contains(offenders, offender.Mention()) {
			offenders = append(offenders, offender.Mention())
		}
	}
	slices.SortFunc(offenders, func(a, b checks.Mention) int { return strings.Compare(a.ID, b.ID) })
	count := checks.Count(len(added), "new error")
	message := fmt.Sprintf("the result would have %s: %s", count, strings.Join(messages, "; "))
	blocker := checks.Objection{Rule: ruleValidation, Message: message, Offenders: offenders}
	check.Blockers = append(check.Blockers, blocker)
}
