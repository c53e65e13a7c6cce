package layer

import (
	"errors"
	"fmt"
	"path"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
)

// A TargetState says whether one instruction file is what `generate` would write.
type TargetState struct {
	// Path is from the root.
	Path string `json:"path"`
	// State is fresh, stale, missing or edited.
	State string `json:"state"`
}

// Fresh reports whether there is nothing to write.
func (t TargetState) Fresh() bool { return t.State == string(checks.Fresh) }

// TargetStates judges every projection, in the policy's order.
func TargetStates(view checks.View) ([]TargetState, error) {
	renderings, err := renderAll(view)
	if err != nil {
		return nil, err
	}
	var states []TargetState
	for _, r := range renderings {
		word := string(r.state)
		if r.state == checks.EditedByHand {
			word = "edited"
		}
		states = append(states, TargetState{Path: r.target, State: word})
	}
	return states, nil
}

// Generate writes every projection that is not fresh, or none.
func Generate() checks.Action {
	return checks.Action{
		Kind: "generate", Verb: "generate", Title: "generated the instruction files",
		Plan: func(draft *checks.Draft, _ checks.Values) error { return generate(draft) },
	}
}

func generate(draft *checks.Draft) error {
	view := draft.View()
	renderings, err := renderAll(view)
	if err != nil {
		return err
	}
	if objections := objectionsTo(renderings, policyOf(view)); len(objections) > 0 {
		return checks.Refuse("%s", strings.Join(objections, "\n"))
	}
	event := state.ProjectionsUpdated{PolicySHA256: policyHash(view, policyOf(view)), Targets: len(renderings)}
	written := map[string]bool{}
	for _, r := range renderings {
		if r.state == checks.Fresh || written[r.resolved] {
			continue
		}
		written[r.resolved] = true
		if err := draft.Replace(r.target, model.Content{Exists: r.absent == nil, Data: r.data}, r.next); err != nil {
			return err
		}
	}
	if len(written) == 0 {
		return nil
	}
	return appendEventIfKept(draft, event)
}

func objectionsTo(renderings []rendering, policy *layer.Document) []string {
	var objections []string
	budget, hasBudget := budgetOf(policy)
	for _, r := range renderings {
		switch {
		case r.state == checks.EditedByHand:
			objections = append(objections, r.whyKept())
		case r.state != checks.Fresh && r.alwaysLoaded && hasBudget && r.countedLines() > budget:
			const why = "%s would have %d lines, and context.always_loaded_budget_lines is %d; shorten it in %s"
			objections = append(objections, fmt.Sprintf(why, r.target, r.countedLines(), budget, r.template))
		}
	}
	return objections
}

// whyKept names the ways out, and shows what a write would lose.
func (r rendering) whyKept() string {
	why := fmt.Sprintf("%s:%d is never overwritten: %s. %s", r.target, r.line, r.editedHow(), r.wayOut())
	if r.brokenMarkers {
		return why
	}
	diff := udiff.Unified(r.target, r.target+" (generated)", asLF(r.data), asLF(r.next))
	return why + "\n" + strings.TrimSuffix(diff, "\n")
}

func renderAll(view checks.View) ([]rendering, error) {
	policy := policyOf(view)
	if err := vetPolicy(view, policy); err != nil {
		return nil, err
	}
	var renderings []rendering
	first := map[string]rendering{}
	for _, p := range projectionsOf(view, policy) {
		r, err := render(view, policy, p)
		if err != nil {
			return nil, err
		}
		if other, taken := first[r.resolved]; taken && (other.body != r.body || other.isRegion != r.isRegion) {
			const why = "%s:%d: %s is the same file as the target on line %d, and would get another text"
			return nil, checks.Refuse(why, policy.Path, r.entryLine, r.target, other.entryLine)
		}
		first[r.resolved] = r
		renderings = append(renderings, r)
	}
	return renderings, nil
}

func vetPolicy(view checks.View, policy *layer.Document) error {
	if policy == nil {
		return errors.New("the layer has no policy, so there is nothing to generate")
	}
	for _, document := range []*layer.Document{policy, profileOfTask(view)} {
		if document != nil && !document.Sound() {
			return checks.Refuse("%s does not parse; `brainwatch --once` says where", document.Path)
		}
	}
	entries := policy.Get("projections").List()
	if len(entries) == 0 {
		const why = "%s has no projections; add one, such as `projections: [{provider: agents, target: AGENTS.md}]`"
		return fmt.Errorf(why, policy.Path)
	}
	for _, entry := range entries {
		if !isProjection(entry) {
			const why = "%s:%d: a projection needs a target, and its mode is file or region"
			return checks.Refuse(why, policy.Path, entry.Line)
		}
	}
	return nil
}

// profileOfTask is nil without a task.
func profileOfTask(view checks.View) *layer.Document {
	layout := layoutOf(view)
	task, ok := checks.Get[*layer.Document](view, path.Join(layout.Local, "state", "current.yaml"))
	if !ok {
		return nil
	}
	file := path.Join(layout.Sections["profiles"], task.Text("profile")+".yaml")
	profile, _ := checks.Get[*layer.Document](view, file)
	return profile
}

func generated(view checks.View) []checks.GeneratedFile {
	policy := policyOf(view)
	if policy == nil {
		return nil
	}
	var files []checks.GeneratedFile
	for _, p := range projectionsOf(view, policy) {
		file := checks.GeneratedFile{Path: p.target, Command: regenerate}
		r, err := render(view, policy, p)
		switch {
		case err != nil:
			file.State, file.Note = p.stampedState(view, policy), "It cannot be generated here."
		case r.state == checks.EditedByHand:
			file.State, file.Note = r.state, fmt.Sprintf("Line %d: %s.", r.line, r.editedHow())
		case r.hasTemplate:
			file.State, file.Note = r.state, "It is made from "+r.template+", "+policy.Path+" and the profiles."
		default:
			file.State, file.Note = r.state, "It is made from "+policy.Path+" and the profiles."
		}
		files = append(files, file)
	}
	return files
}
