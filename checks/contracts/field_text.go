package contracts

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/nearest"
)

// byLabel keys the texts that a person gave by what their labels mean. Letter case does not count.
func byLabel(values checks.Values) (checks.Values, error) {
	texts := checks.Values{}
	for _, key := range slices.Sorted(maps.Keys(values)) {
		i := slices.IndexFunc(contracts.Labels, func(label string) bool { return strings.EqualFold(label, key) })
		if i < 0 {
			return nil, checks.Refuse("a record has no field %q%s", key, nearest.DidYouMean(key, contracts.Labels))
		}
		meaning := contracts.MeaningOf(contracts.Labels[i])
		if meaning == contracts.Status {
			return nil, checks.Refuse("Status changes only through `brainwatch transition ID STATUS`")
		}
		if _, twice := texts[meaning]; twice {
			return nil, fmt.Errorf("%s is given twice", meaning)
		}
		texts[meaning] = strings.TrimSpace(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(values[key]))
	}
	return texts, nil
}

// A fieldStyle is how a record lays out its fields, which new ones follow.
type fieldStyle struct {
	bullet string
	// tight fields have no blank line between them.
	tight bool
	// impossible is the label in use, of the two that mean contracts.Impossible.
	impossible string
}

func styleOf(data []byte, record *contracts.Record) fieldStyle {
	style := fieldStyle{impossible: contracts.Impossible}
	if field := record.Field(contracts.Impossible); field != nil {
		style.impossible = field.Intended
	}
	if len(record.Fields) < 2 {
		return style
	}
	first, second := record.Fields[0], record.Fields[1]
	lead := data[bytes.LastIndexByte(data[:first.LabelSpan.Start], '\n')+1 : first.LabelSpan.Start]
	if bytes.Contains(lead, []byte("-")) {
		style.bullet = "- "
	}
	style.tight = second.Line == lastLine(first)+1
	return style
}

func lastLine(field *contracts.Field) int {
	if len(field.Parts) == 0 {
		return field.Line
	}
	return field.Parts[len(field.Parts)-1].Line
}

func (s fieldStyle) field(label, text string) []string {
	if label == contracts.Impossible {
		label = s.impossible
	}
	return strings.Split(s.bullet+"**"+label+":** "+text, "\n")
}

// gap is what stands between two fields.
func (s fieldStyle) gap() []string {
	if s.tight {
		return nil
	}
	return []string{""}
}

func (s fieldStyle) record(name string, texts checks.Values) []string {
	closing := []string{contracts.Status, contracts.LastRefined}
	isClosing := func(label string) bool { return slices.Contains(closing, label) }
	lines, gap := []string{"### " + name}, []string{""}
	for _, label := range append(slices.DeleteFunc(slices.Clone(contracts.Labels), isClosing), closing...) {
		if texts[label] != "" {
			lines = slices.Concat(lines, gap, s.field(label, texts[label]))
			gap = s.gap()
		}
	}
	return lines
}

func sameWords(a, b string) bool { return slices.Equal(strings.Fields(a), strings.Fields(b)) }

// readsBack refuses a text that the contract would read as more than a value, or as less.
func readsBack(view checks.View, file *contracts.File, name string, records int, texts checks.Values) error {
	const cause = "a heading, a label, a --- line, a fence or a comment"
	written := contractAt(view, file.Path).Contract
	record, _ := written.Named(name)
	if record == nil || len(written.Records) != records {
		return checks.Refuse("%s would not read %q as one record; look for %s", file.Path, name, cause)
	}
	for _, label := range contracts.Labels {
		if text, given := texts[label]; given && !sameWords(record.Value(label), text) {
			return checks.Refuse("%s would not be read as it is given; a value cannot hold %s", label, cause)
		}
	}
	return nil
}
