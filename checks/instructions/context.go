package instructions

import "brainwatch/checks"

// contextOf lists what is loaded for a path. A mistyped agent is an error even where there is nothing to load.
func contextOf(roots []checks.View, query checks.ContextQuery) (checks.Context, error) {
	var context checks.Context
	if query.Agent != "" {
		if err := knownAgent(query.Agent); err != nil {
			return context, err
		}
	}
	for _, view := range roots {
		files, err := Applying(view, query.Path, query.Agent)
		if err != nil {
			return context, err
		}
		for _, file := range files {
			loaded := checks.ContextInstruction{Path: file.Path, When: string(file.When),
				OnDemand: file.When == OnDemand}
			context.Instructions = append(context.Instructions, loaded)
		}
	}
	return context, nil
}
