package schema

// The library answers with a tree of errors. breachesOf flattens it to the leaves that a person can act on,
// and Check keeps the first of them for each top-level key.

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6"
	"github.com/santhosh-tekuri/jsonschema/v6/kind"

	"brainwatch/model/front"
)

// A Problem is the first way in which one top-level key breaks a schema.
type Problem struct {
	// Key is empty for what concerns the frontmatter as a whole.
	Key string
	// Line is the key's, and 0 where it is absent or null.
	Line    int
	Message string
	// Unknown is set for a key that the schema has no place for.
	Unknown bool
	// Choices are the texts that would do in the place of Text, which stands at Place.
	Choices []string
	Text    string
	Place   front.Path
}

// Check returns the problems of a map, by line and key. A null key is absent.
func (s *Schema) Check(value front.Value) []Problem {
	if value.Kind != front.Map {
		value = front.Value{Kind: front.Map}
	}
	failure, failed := errors.AsType[*jsonschema.ValidationError](s.compiled.Validate(s.instance(value)))
	if !failed {
		return nil
	}
	byKey := map[string][]breach{}
	for _, found := range breachesOf(failure) {
		byKey[found.key()] = append(byKey[found.key()], found)
	}
	var problems []Problem
	for breaches := range maps.Values(byKey) {
		problems = append(problems, firstOf(breaches).problem(value))
	}
	slices.SortFunc(problems, func(a, b Problem) int {
		return cmp.Or(cmp.Compare(a.Line, b.Line), strings.Compare(a.Key, b.Key))
	})
	return problems
}

// A breach is one keyword that one value fails.
type breach struct {
	at   []string
	kind jsonschema.ErrorKind
	// alternatives has a breach for each branch of an anyOf or a oneOf.
	alternatives []breach
}

func (b breach) key() string {
	if len(b.at) == 0 {
		return ""
	}
	return b.at[0]
}

func (b breach) problem(top front.Value) Problem {
	problem := Problem{Key: b.key(), Message: b.sentence(top)}
	if member := top.Get(b.key()); len(b.at) > 0 && member.Kind != front.Null {
		problem.Line = member.Line
	}
	switch failed := b.kind.(type) {
	case *kind.AdditionalProperties, *kind.FalseSchema:
		problem.Unknown = len(b.at) == 1
	case *kind.Enum:
		if value, place := locate(top, b.at); value.Kind == front.Scalar {
			problem.Choices, problem.Text, problem.Place = textsAmong(failed.Want), value.Text, place
		}
	}
	return problem
}

// locate follows the library's path to a value.
func locate(value front.Value, at []string) (front.Value, front.Path) {
	var place front.Path
	for _, step := range at {
		if index, err := strconv.Atoi(step); err == nil && value.Kind == front.List {
			value, place = value.List()[index], place.Index(index)
		} else {
			value, place = value.Get(step), place.Key(step)
		}
	}
	return value, place
}

// firstOf makes a choice that does not depend on the order in which the library walks a map.
func firstOf(breaches []breach) breach {
	return slices.MinFunc(breaches, func(a, b breach) int {
		return cmp.Or(
			slices.CompareFunc(a.at, b.at, compareSteps),
			strings.Compare(a.sentence(front.Value{}), b.sentence(front.Value{})),
		)
	})
}

// compareSteps puts entry 9 before entry 10.
func compareSteps(a, b string) int { return cmp.Or(cmp.Compare(len(a), len(b)), strings.Compare(a, b)) }

// breachesOf returns at least one.
func breachesOf(failure *jsonschema.ValidationError) []breach {
	var found []breach
	below := func(keys ...string) []breach {
		for _, key := range keys {
			at := append(slices.Clone(failure.InstanceLocation), key)
			found = append(found, breach{at: at, kind: failure.ErrorKind})
		}
		return found
	}
	switch failed := failure.ErrorKind.(type) {
	case *kind.Required:
		return below(failed.Missing...)
	case *kind.DependentRequired:
		return below(failed.Missing...)
	case *kind.Dependency:
		return below(failed.Missing...)
	case *kind.AdditionalProperties:
		return below(failed.Properties...)
	case *kind.PropertyNames:
		return below(failed.Property)
	case *kind.AnyOf, *kind.OneOf:
		if len(failure.Causes) > 0 {
			return breachesOfBranches(failure)
		}
	case *kind.Schema, *kind.Group, *kind.Reference, *kind.AllOf:
		for _, cause := range failure.Causes {
			found = append(found, breachesOf(cause)...)
		}
	}
	if found == nil {
		found = []breach{{at: failure.InstanceLocation, kind: failure.ErrorKind}}
	}
	return found
}

// breachesOfBranches explains a value that fits no branch. Branches for another type were not meant.
func breachesOfBranches(failure *jsonschema.ValidationError) []breach {
	at := failure.InstanceLocation
	otherTypes := new(kind.Type)
	var meant [][]breach
	for _, cause := range failure.Causes {
		branch := breachesOf(cause)
		if mismatch, ok := branch[0].kind.(*kind.Type); ok && len(branch[0].at) == len(at) {
			otherTypes.Got = mismatch.Got
			otherTypes.Want = append(otherTypes.Want, mismatch.Want...)
		} else {
			meant = append(meant, branch)
		}
	}
	switch len(meant) {
	case 0:
		return []breach{{at: at, kind: otherTypes}}
	case 1:
		return meant[0]
	}
	var alternatives []breach
	for _, branch := range meant {
		alternatives = append(alternatives, firstOf(branch))
	}
	shared := alternatives[0].at
	if slices.ContainsFunc(alternatives, func(other breach) bool { return !slices.Equal(other.at, shared) }) {
		shared = at
	} else if choices := asEnum(alternatives); choices != nil {
		return []breach{{at: shared, kind: choices}}
	}
	return []breach{{at: shared, kind: failure.ErrorKind, alternatives: alternatives}}
}

// asEnum joins alternatives that are all constants or enums, and else returns nil.
func asEnum(alternatives []breach) *kind.Enum {
	joined := new(kind.Enum)
	for _, alternative := range alternatives {
		switch failed := alternative.kind.(type) {
		case *kind.Const:
			joined.Got, joined.Want = failed.Got, append(joined.Want, failed.Want)
		case *kind.Enum:
			joined.Got, joined.Want = failed.Got, append(joined.Want, failed.Want...)
		default:
			return nil
		}
	}
	return joined
}

func textsAmong(values []any) []string {
	var texts []string
	for _, value := range values {
		if text, ok := value.(string); ok {
			texts = append(texts, text)
		}
	}
	return texts
}
