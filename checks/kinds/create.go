package kinds

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
	"brainwatch/model/markdown"
)

const maxSlug = 60

// newActions offers a `new` for each declared kind.
func newActions(view checks.View) []checks.Action {
	var actions []checks.Action
	for _, kind := range declarations(view).Kinds {
		// None is Required: a template may have it, and a file that lacks it is refused with the schema's own words.
		var inputs []checks.Input
		for _, key := range requiredKeys(kind) {
			if key != "title" && !isManaged(kind, key) {
				inputs = append(inputs, inputFor(kind, key))
			}
		}
		write := func(draft *checks.Draft, title string, values checks.Values) error {
			// The declaration may have been saved anew since the action was offered.
			if current := declarations(draft.View()).Named(kind.Name); current != nil {
				return create(draft, current, title, values)
			}
			return checks.Refuse("the kind %s is no longer declared", kind.Name)
		}
		actions = append(actions, checks.NewAction(kind.Name, write, inputs...))
	}
	return actions
}

func create(draft *checks.Draft, kind *kinds.Declaration, title string, given checks.Values) error {
	view := draft.View()
	id, err := newID(view, kind, title, given[kind.IDKey])
	if err != nil {
		return err
	}
	template, err := templateOf(view, kind)
	if err != nil {
		return err
	}
	body, data := given.Body(), template
	if body != "" {
		data, given = template[:front.Parse(template).BodyOffset], given.Without(checks.BodyInput)
	}
	for _, step := range newKeys(draft, kind, front.Parse(template).Value, id, title, given) {
		data, err = step(front.Markdown, data)
		if err != nil {
			return checks.Refuse("%v", err)
		}
	}
	file := newPath(view, kind, id)
	data = withTitle(data, title)
	if body != "" {
		data = append(data, strings.ReplaceAll("\n"+body+"\n", "\n", markdown.LineEnding(data))...)
	}
	if err := draft.Create(file, data); err != nil {
		return err
	}
	return vetNewFile(draft.View(), kind, file)
}

func newID(view checks.View, kind *kinds.Declaration, title, given string) (string, error) {
	var ids []string
	for _, document := range documentsOf(view, kind.Name) {
		ids = append(ids, document.ID)
	}
	id, numbered := nextNumbered(ids)
	if !numbered {
		id = fields.Unreserved(fields.Slug(title, maxSlug), fields.Slug(kind.Name, maxSlug))
	}
	id = cmp.Or(given, id)
	if id == "" {
		return "", fmt.Errorf("the title %q has no letter or digit to make an id of", title)
	}
	return id, vetID(view, kind, nil, id)
}

// newPath is ID.md, or that name in lower case where only so the kind's globs take it.
func newPath(view checks.View, kind *kinds.Declaration, id string) string {
	file, lower := path.Join(kind.Dir(), id+".md"), path.Join(kind.Dir(), strings.ToLower(id)+".md")
	if all := declarations(view); kind.IDKey != "" && all.Of(file) != kind && all.Of(lower) == kind {
		return lower
	}
	return file
}

// templateOf reads the declared template, else the workspace's own for the kind. Without either it is empty.
func templateOf(view checks.View, kind *kinds.Declaration) ([]byte, error) {
	file := cmp.Or(kind.Template, checks.TemplatePath(kind.Name))
	data, err := view.Template(file)
	switch isAbsent := errors.Is(err, fs.ErrNotExist); {
	case isAbsent && kind.Template == "":
		return nil, nil
	case isAbsent:
		return nil, fmt.Errorf("the template of %s, %s, does not exist", kind.Name, file)
	case err != nil:
		return nil, err
	}
	if fault := front.Parse(data).Fault; fault != nil {
		return nil, fmt.Errorf("%s:%d: %s", file, fault.Line, fault.Message)
	}
	return data, nil
}

func newKeys(
	draft *checks.Draft, kind *kinds.Declaration, template front.Value, id, title string, given checks.Values,
) []fields.Step {
	var steps []fields.Step
	if kind.IDKey != "" {
		steps = append(steps, fitting(kind, kind.IDKey, id))
	}
	if template.Has("title") || kind.Schema != nil && kind.Schema.Names("title") {
		steps = append(steps, fitting(kind, "title", title))
	}
	if kind.Status != nil {
		wanted := cmp.Or(given[kind.Status.Key], kind.Status.Stages[0].Name)
		status, _ := kind.Status.Match(wanted)
		steps = append(steps, fitting(kind, kind.Status.Key, cmp.Or(status, wanted)))
	}
	view := draft.View()
	for _, key := range slices.Sorted(maps.Keys(given)) {
		// A blank field of a form leaves the template's value, and is an empty list where the key must be one.
		text, present := given[key], template.Get(key)
		if isManaged(kind, key) || text == "" && (present.IsSet() || !takesList(view, kind, present, key, text)) {
			continue
		}
		steps = append(steps, assignment(view, kind, present, key, text))
		remarkOnSlip(draft, kind, key)
	}
	return steps
}

// withTitle puts a title in the place of a file's H1, or else at the top of its body.
func withTitle(data []byte, title string) []byte {
	block := front.Parse(data)
	ending, h1 := markdown.LineEnding(data), fields.H1(title)
	if heading, found := markdown.FirstHeading(data, block.BodyStart()); found {
		line := slices.Collect(markdown.Lines(data))[heading.Line-1]
		if bytes.HasPrefix(bytes.TrimSpace(line.Text), []byte("#")) {
			return markdown.ReplaceLine(data, heading.Line, h1)
		}
		// The lines of an underlined heading go, and so does the line under them.
		last := 1 + bytes.Count(data[:heading.Span.End], []byte("\n"))
		return markdown.ReplaceLine(markdown.RemoveLines(data, heading.Line+1, last+1), heading.Line, h1)
	}
	head := strings.TrimRight(string(data[:block.BodyOffset]), "\r\n")
	body := strings.Trim(string(data[block.BodyOffset:]), "\r\n")
	parts := slices.DeleteFunc([]string{head, h1, body}, func(part string) bool { return part == "" })
	return []byte(strings.Join(parts, ending+ending) + ending)
}

// vetNewFile refuses a file that breaks the schema, at whatever severity the configuration gives that.
func vetNewFile(view checks.View, kind *kinds.Declaration, file string) error {
	document, ok := checks.Get[*kinds.Document](view, file)
	if !ok || document.Kind != kind {
		const why = "%s would not be read as a %s, whose files are %s"
		return checks.Refuse(why, file, kind.Name, strings.Join(kind.Files, ", "))
	}
	if len(document.Problems) == 0 {
		return nil
	}
	refusal := &checks.Refusal{Message: "the new " + kind.Name + " would break its schema"}
	var flags []string
	for _, problem := range document.Problems {
		refusal.Findings = append(refusal.Findings, checks.Finding{
			Code: "S-02", Severity: checks.Error, Source: Name, Root: view.Dir(), File: file,
			Line: max(1, problem.Line), Message: problem.Message, ArtifactID: document.ID,
		})
		if problem.Key != "" && problem.Line == 0 {
			flags = append(flags, "--set "+problem.Key+"=…")
		}
	}
	if len(flags) > 0 {
		refusal.Message += "; give " + strings.Join(flags, " ")
	}
	return refusal
}
