package schema

import (
	"encoding/json"
	"regexp"
	"sync"

	"brainwatch/model"
	"brainwatch/model/front"
)

// LoadAlone is Load for a schema that line-by-line tools use too. No $ref may leave its file, a format is only an
// annotation, and of the values that it checks only a plain true, false, 12 or 0.5 is no string.
func LoadAlone(disk model.Disk, workspace, file string) (*Schema, error) {
	files := loader{disk: disk, workspace: workspace, alone: true}
	document, err := files.read(file)
	if err != nil {
		return nil, err
	}
	return files.compile(file, document)
}

// simpleNumber has two groups: the sign, and the digits without the leading zeros that JSON forbids.
var simpleNumber = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(-?)0*([0-9]+(?:\.[0-9]+)?)$`)
})

// instance returns a value as this schema sees it.
func (s *Schema) instance(value front.Value) any {
	if s.alone {
		return typedSimply(value)
	}
	return typed(value, dropNulls)
}

// typedSimply leaves out a key that has nothing after its colon.
func typedSimply(value front.Value) any {
	switch {
	case value.Kind == front.Map:
		members := make(map[string]any, len(value.Members()))
		for _, member := range value.Members() {
			members[member.Key] = typedSimply(member)
			if member.Kind == front.Null && member.Text == "" {
				delete(members, member.Key)
			}
		}
		return members
	case value.Kind == front.List:
		entries := make([]any, len(value.List()))
		for i, entry := range value.List() {
			entries[i] = typedSimply(entry)
		}
		return entries
	case value.IsPlain() && (value.Text == "true" || value.Text == "false"):
		return value.Text == "true"
	case value.IsPlain() && simpleNumber().MatchString(value.Text):
		return json.Number(simpleNumber().ReplaceAllString(value.Text, "$1$2"))
	}
	return value.Text
}
