package workspace

import (
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
)

// made lists, by absolute path, the files that a `new` has drafted, with its artifact's first.
// For an artifact that is a part of a file, that is the file which took it.
func (p *planner) made(at place, kind string) []string {
	var artifacts, others, hosts []string
	isOfKind := func(artifact checks.Artifact) bool { return artifact.Type == kind }
	for _, edit := range p.files.Change().Edits {
		held := describe(p.result(at), model.Relative(at.dir, edit.Path))
		switch {
		case !edit.Before.Exists && slices.ContainsFunc(held, isOfKind):
			artifacts = append(artifacts, edit.Path)
		case !edit.Before.Exists:
			others = append(others, edit.Path)
		case len(held) > 0:
			hosts = append(hosts, edit.Path)
		}
	}
	if created := slices.Concat(artifacts, others); len(created) > 0 {
		return created
	}
	return hosts
}

// AgentNew is RunIn for a `new`, but refuses to choose a status: that would pass by the moves reserved for a person.
func AgentNew(dir, kind string, values checks.Values) Job {
	return Job{func(p *planner) error {
		offered, err := p.w.findAction(dir, checks.NewKind, kind)
		if err != nil {
			return err
		}
		at := p.w.place(offered.Source, offered.Root)
		if err := p.act(at, offered.Action, values); err != nil {
			return err
		}
		statuses := p.newStatuses(at)
		for key, value := range values.Without(checks.TitleInput, checks.BodyInput) {
			isGiven := func(status string) bool { return strings.EqualFold(status, strings.TrimSpace(value)) }
			if strings.EqualFold(key, "status") || slices.ContainsFunc(statuses, isGiven) {
				return checks.Refuse("a new %s takes its first status; leave out %s, and use transition", kind, key)
			}
		}
		return nil
	}}
}

// newStatuses are those of the artifacts in the files that the plan creates.
func (p *planner) newStatuses(at place) []string {
	var statuses []string
	for _, edit := range p.files.Change().Edits {
		for _, artifact := range describe(p.result(at), model.Relative(at.dir, edit.Path)) {
			if !edit.Before.Exists && artifact.Status != "" {
				statuses = append(statuses, artifact.Status)
			}
		}
	}
	return statuses
}
