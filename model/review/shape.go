package review

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brainwatch/model/nearest"
)

// A Shape is what a value must look like. It both validates and gives the JSON Schema, so the two agree.
type Shape struct {
	kind     Kind
	members  []member
	item     *Shape
	least    int
	oneOf    []string
	form     *form
	nullable bool
}

type member struct {
	name     string
	optional bool
	Shape
}

// A form narrows a string. The schema has its pattern only where what record takes is no wider.
type form struct {
	meaning string
	pattern *regexp.Regexp
	never   *regexp.Regexp
	// loose forms are widened by record before they are judged.
	loose string
}

func (f *form) fits(text string) bool {
	return f.pattern.MatchString(text) && (f.never == nil || !f.never.MatchString(text))
}

// An Offence is one value that breaks its shape.
type Offence struct {
	Line    int
	Message string
}

// Check returns all that is wrong with a value.
func (s Shape) Check(node Node) []Offence {
	offend := func(format string, args ...any) []Offence {
		return []Offence{{node.Line, node.Pointer + " " + fmt.Sprintf(format, args...)}}
	}
	switch _, notWhole := strconv.Atoi(node.Text); {
	case node.Kind == Null && s.nullable:
	case node.Kind != s.kind || s.kind == Number && notWhole != nil:
		return offend("must be of type %s", s.kind)
	case s.kind == Object:
		return s.checkMembers(node)
	case s.kind == Array && len(node.Items) < s.least:
		return offend("must not be empty")
	case s.kind == Array:
		var offences []Offence
		for _, item := range node.Items {
			offences = append(offences, s.item.Check(item)...)
		}
		return offences
	case s.kind == Number && node.Int() < s.least:
		return offend("must be %d or more", s.least)
	case s.oneOf != nil && !slices.Contains(s.oneOf, node.Text):
		return offend("is %q, and must be one of %s", node.Text, strings.Join(s.oneOf, ", "))
	case s.kind == String && strings.TrimSpace(node.Text) == "":
		return offend("must not be blank")
	case s.form != nil && !s.form.fits(node.Text):
		return offend("is %q, and must be %s", node.Text, s.form.meaning)
	}
	return nil
}

func (s Shape) checkMembers(node Node) []Offence {
	var offences []Offence
	var names []string
	for _, member := range s.members {
		names = append(names, member.name)
		if !member.optional && !node.Get(member.name).Exists() {
			offences = append(offences, Offence{node.Line, node.Pointer + "/" + member.name + " is missing"})
		}
	}
	for i, item := range node.Items {
		switch known := slices.Index(names, item.Key); {
		case known < 0:
			message := fmt.Sprintf("%s is no member (allowed: %s)", item.Pointer, strings.Join(names, ", "))
			message += nearest.DidYouMean(item.Key, names)
			offences = append(offences, Offence{item.Line, message})
		case node.index(item.Key) != i:
			offences = append(offences, Offence{item.Line, item.Pointer + " is given twice"})
		default:
			offences = append(offences, s.members[known].Check(item)...)
		}
	}
	return offences
}

// A Schema is a JSON Schema, of the draft 2020-12.
type Schema struct {
	Dialect     string            `json:"$schema,omitempty"`
	Type        Kind              `json:"type"`
	Description string            `json:"description,omitempty"`
	Properties  map[string]Schema `json:"properties,omitempty"`
	Required    []string          `json:"required,omitempty"`
	Additional  *bool             `json:"additionalProperties,omitempty"`
	Items       *Schema           `json:"items,omitempty"`
	MinItems    int               `json:"minItems,omitempty"`
	Minimum     int               `json:"minimum,omitempty"`
	Enum        []string          `json:"enum,omitempty"`
	Pattern     string            `json:"pattern,omitempty"`
}

// Schema describes what `review record` takes.
func (s Shape) Schema() Schema {
	schema := s.schema("")
	schema.Dialect = "https://json-schema.org/draft/2020-12/schema"
	return schema
}

// schema takes the name of the member that has this shape.
func (s Shape) schema(name string) Schema {
	schema := Schema{Type: s.kind, Enum: s.oneOf}
	switch {
	case s.kind == Object:
		schema.Properties, schema.Additional = map[string]Schema{}, new(false)
		for _, member := range s.members {
			schema.Properties[member.name] = describe(member.schema(member.name), name, member.name)
			if !member.optional {
				schema.Required = append(schema.Required, member.name)
			}
		}
	case s.kind == Array:
		schema.Items, schema.MinItems = new(s.item.schema(name)), s.least
	case s.kind == Number:
		schema.Minimum = s.least
	case s.form != nil && s.form.loose != "":
		schema.Description, schema.Pattern = s.form.loose, `\S`
	case s.form != nil:
		schema.Description, schema.Pattern = s.form.meaning, s.form.pattern.String()
	case s.kind == String && s.oneOf == nil:
		schema.Pattern = `\S`
	}
	return schema
}
