package contracts

import (
	"bytes"
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/markdown"
)

func recordOf(view checks.View, artifact checks.Artifact) (member, bool) {
	file := contractAt(view, artifact.Path)
	if file == nil {
		return member{}, false
	}
	record := file.Contract.RecordAround(artifact.Line)
	return member{file, record}, record != nil
}

// settable lists the fields that a record has or must have, and Enforcement.
func settable(view checks.View, artifact checks.Artifact) []checks.Input {
	record, ok := recordOf(view, artifact)
	if !ok {
		return nil
	}
	var inputs []checks.Input
	for _, label := range contracts.Labels {
		field, isRequired := record.Field(label), slices.Contains(contracts.Required, label)
		if label == contracts.Status || field == nil && !isRequired && label != contracts.Enforcement {
			continue
		}
		input := checks.Input{Name: label, Prompt: cmp.Or(fieldPrompts[label], label), Required: isRequired}
		if field != nil {
			input.Name, input.Default = field.Intended, linesOf(field)
		}
		if strings.Contains(input.Default, "\n") {
			input.Type = checks.AsText
		}
		inputs = append(inputs, input)
	}
	return inputs
}

func linesOf(field *contracts.Field) string {
	lines := make([]string, len(field.Parts))
	for i, part := range field.Parts {
		lines[i] = part.Text
	}
	return strings.Join(lines, "\n")
}

// set changes fields by their labels, and nothing else: not even Last refined.
func set(draft *checks.Draft, artifact checks.Artifact, values checks.Values) error {
	before, ok := recordOf(draft.View(), artifact)
	if !ok {
		return checks.Refuse("only a record has fields that can be set; name one as CONTRACT#ANCHOR")
	}
	texts, err := byLabel(values)
	if err != nil {
		return err
	}
	for _, label := range contracts.Labels {
		record, _ := recordOf(draft.View(), artifact)
		text, given := texts[label]
		if !given || sameWords(record.Value(label), text) {
			continue
		}
		edit := func(data []byte) ([]byte, error) { return withField(data, record.Record, label, text) }
		if err := draft.Edit(artifact.Path, edit); err != nil {
			return err
		}
		count := len(before.file.Contract.Records)
		if err := readsBack(draft.View(), before.file, before.Name, count, checks.Values{label: text}); err != nil {
			return err
		}
	}
	return nil
}

func withField(data []byte, record *contracts.Record, label, text string) ([]byte, error) {
	field, style := record.Field(label), styleOf(data, record)
	if field == nil {
		return withNewField(data, record, style, style.field(label, text)), nil
	}
	for _, part := range field.Parts {
		if string(data[part.Span.Start:part.Span.End]) != part.Text {
			return nil, checks.Refuse("line %d has a comment inside %s, which would be lost", part.Line, label)
		}
	}
	if text == "" {
		return withoutField(data, field)
	}
	text = strings.ReplaceAll(text, "\n", markdown.LineEnding(data))
	if len(field.Parts) == 0 {
		end := labelEnd(data, field)
		return markdown.Replace(data, markdown.Span{Start: end, End: end}, " "+text), nil
	}
	edits := []replacement{{field.Parts[0].Span, text}}
	for i, part := range field.Parts[1:] {
		gone, previous := part.Span, field.Parts[i].Span
		// Fences and comments between the lines are not the value, and stay.
		if len(bytes.TrimSpace(data[previous.End:gone.Start])) == 0 {
			gone.Start = previous.End
		}
		edits = append(edits, replacement{gone, ""})
	}
	return replaced(data, edits), nil
}

// labelEnd is the offset after a label's colon and emphasis.
func labelEnd(data []byte, field *contracts.Field) int {
	_, rest, _ := bytes.Cut(data[field.LabelSpan.End:], []byte(":"))
	return len(data) - len(bytes.TrimLeft(rest, "*"))
}

// withNewField adds a field above Status, or else after the last one.
func withNewField(data []byte, record *contracts.Record, style fieldStyle, lines []string) []byte {
	if status := record.Field(contracts.Status); status != nil {
		return markdown.InsertLines(data, status.Line-1, append(lines, style.gap()...)...)
	}
	after := record.Line
	if len(record.Fields) > 0 {
		after = lastLine(record.Fields[len(record.Fields)-1])
	}
	return markdown.InsertLines(data, after, append(style.gap(), lines...)...)
}

func withoutField(data []byte, field *contracts.Field) ([]byte, error) {
	lines := slices.Collect(markdown.Lines(data))
	isBlank := func(number int) bool { return number <= len(lines) && len(bytes.TrimSpace(lines[number-1].Text)) == 0 }
	last := lastLine(field)
	if !sameWords(string(data[labelEnd(data, field):lines[last-1].Next]), field.Value) {
		return nil,
			checks.Refuse("%s on line %d has a comment or a fence, which would be lost", field.Label, field.Line)
	}
	if isBlank(field.Line-1) && isBlank(last+1) {
		last++
	}
	return markdown.RemoveLines(data, field.Line, last), nil
}
