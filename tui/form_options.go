package tui

import (
	"slices"
	"strings"

	"github.com/sahilm/fuzzy"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

const mostOptions = 200

// An option is a value that a field offers. Its label is shown, and its note after that.
type option struct {
	value, label, note string
}

func indexOfOption(options []option, value string) int {
	return slices.IndexFunc(options, func(o option) bool { return o.value == value })
}

func choiceOptions(input checks.Input) []option {
	options := views.Each(input.Choices, func(choice checks.Choice) option {
		return option{value: choice.Value, label: choice.Value, note: choice.Label}
	})
	if !input.Required && indexOfOption(options, "") < 0 {
		options = append(options, option{label: "(not set)"})
	}
	return options
}

// artifactOptions lists the artifacts that an input may name. Without types to go by, its own root's come first.
func artifactOptions(state *workspace.State, input checks.Input, root string) []option {
	var near, far []option
	for _, artifact := range state.Artifacts() {
		if artifact.Incidental || len(input.Of) > 0 && !slices.Contains(input.Of, artifact.Type) {
			continue
		}
		found := option{artifact.ID, views.TitleOf(artifact), strings.TrimSpace(artifact.Status + " " + artifact.ID)}
		if found.label == "" {
			found.label = artifact.ID
		}
		if artifact.Root == root {
			near = append(near, found)
		} else {
			far = append(far, found)
		}
	}
	return append(near, far...)
}

// narrow keeps the options that fit a text, the best first.
func narrow(options []option, text string) []option {
	names := views.Each(options, func(o option) string { return o.label + " " + o.note })
	best := ranked(names, text)
	if exact := indexOfOption(options, text); exact >= 0 {
		best = append([]int{exact}, slices.DeleteFunc(best, func(i int) bool { return i == exact })...)
	}
	return views.Each(best[:min(len(best), mostOptions)], func(i int) option { return options[i] })
}

// ranked returns the indexes of the names that fit a query: those that start with it, then those that hold each
// word, and only where there are none of these, those that hold its letters in order.
func ranked(names []string, query string) []int {
	words := strings.Fields(strings.ToLower(query))
	whole := strings.Join(words, " ")
	var starting, holding []int
	for i, name := range names {
		name = strings.ToLower(name)
		switch {
		case strings.HasPrefix(name, whole):
			starting = append(starting, i)
		case !slices.ContainsFunc(words, func(word string) bool { return !strings.Contains(name, word) }):
			holding = append(holding, i)
		}
	}
	if len(starting)+len(holding) > 0 {
		return append(starting, holding...)
	}
	return views.Each(fuzzy.Find(strings.Join(words, ""), names), func(match fuzzy.Match) int { return match.Index })
}
