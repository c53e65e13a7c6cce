package kinds

import (
	"bytes"
	"slices"
	"strings"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A setting is one key of a declaration that is to be written: it has a value, already as YAML, or members.
type setting struct {
	key     string
	value   string
	members []setting
}

func (i inference) settings(name, glob string) []setting {
	settings := []setting{{key: "files", value: front.YAML.Quote(glob)}}
	if i.hasID {
		settings = append(settings, setting{key: "id", value: "id"})
	}
	if len(i.required) > 0 {
		required := setting{key: "required", value: front.YAML.QuoteList(i.required)}
		settings = append(settings, setting{key: "schema", members: []setting{required}})
	}
	references := setting{key: "references"}
	for _, key := range i.references {
		references.members = append(references.members, setting{key: key, value: "{to: " + quoteAnywhere(name) + "}"})
	}
	if len(references.members) > 0 {
		settings = append(settings, references)
	}
	moves := setting{key: "moves"}
	for at, status := range i.statuses {
		others := slices.Concat(i.statuses[:at], i.statuses[at+1:])
		moves.members = append(moves.members, setting{key: status, value: front.YAML.QuoteList(others)})
	}
	if len(moves.members) > 0 {
		settings = append(settings, setting{key: "status", members: []setting{moves}})
	}
	return settings
}

// quoteAnywhere spells a text so that it can stand between brackets too.
func quoteAnywhere(text string) string {
	list := front.YAML.QuoteList([]string{text})
	return list[1 : len(list)-1]
}

func blockLines(settings []setting, indent, step string) []string {
	var lines []string
	for _, one := range settings {
		lines = append(lines, strings.TrimRight(indent+quoteAnywhere(one.key)+": "+one.value, " "))
		lines = append(lines, blockLines(one.members, indent+step, step)...)
	}
	return lines
}

func flowText(settings []setting) string {
	var members []string
	for _, one := range settings {
		if one.value == "" {
			one.value = flowText(one.members)
		}
		members = append(members, quoteAnywhere(one.key)+": "+one.value)
	}
	return "{" + strings.Join(members, ", ") + "}"
}

// withDeclaration adds a kind to a configuration, and leaves every other byte as it is.
func withDeclaration(config []byte, name string, settings []setting) ([]byte, error) {
	declaration := []setting{{key: name, members: settings}}
	kinds := front.ParseYAML(config).Get("kinds")
	switch kinds.Kind {
	case front.Absent:
		lines := blockLines([]setting{{key: "kinds", members: declaration}}, "", "  ")
		if added := markdown.InsertLines(config, len(config), lines...); declares(added, name) {
			return added, nil
		}
	case front.Null:
		lines := blockLines(declaration, "  ", "  ")
		if added := markdown.InsertLines(config, kinds.Line, lines...); declares(added, name) {
			return added, nil
		}
	}
	return withDeclarationInPlace(config, name, settings)
}

// withDeclarationInPlace has the YAML editor find the place, and then writes in the style that is in use there.
func withDeclarationInPlace(config []byte, name string, settings []setting) ([]byte, error) {
	placeholder := "declaration"
	for bytes.Contains(config, []byte(placeholder)) || strings.Contains(name, placeholder) {
		placeholder += "_"
	}
	at := front.At("kinds").Key(name)
	marked, err := front.YAML.SetAt(config, at, placeholder)
	if err != nil {
		return nil, err
	}
	number := front.ParseYAML(marked).Find(at).Line
	line := string(slices.Collect(markdown.Lines(marked))[number-1].Text)
	if head, isLast := strings.CutSuffix(line, " "+placeholder); isLast {
		indent := head[:len(head)-len(strings.TrimLeft(head, " "))]
		lines := blockLines(settings, indent+indent, indent)
		added := markdown.InsertLines(markdown.ReplaceLine(marked, number, head), number, lines...)
		if declares(added, name) {
			return added, nil
		}
	}
	marked = bytes.Replace(marked, []byte(`"`+placeholder+`"`), []byte(placeholder), 1)
	return bytes.Replace(marked, []byte(placeholder), []byte(flowText(settings)), 1), nil
}

func declares(config []byte, name string) bool {
	return front.ParseYAML(config).Get("kinds").Get(name).Has("files")
}
