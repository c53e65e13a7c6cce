package kinds

// A person gives every value as text. The schema and the other files of the kind say what it stands for.

import (
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
	"brainwatch/model/nearest"
	"brainwatch/model/schema"
)

var (
	// listEntry keeps a comma inside [[id|text]].
	listEntry = regexp.MustCompile(`\s*\[\[[^\[\]]*\]\]\s*|[^,]+`)
	// clearLiteral loses nothing by being read as a number or a boolean, as 007 and 1.10 would.
	clearLiteral = regexp.MustCompile(`^(true|false|0|-?[1-9]\d{0,14})$`)
)

// assignment gives a key a text or a list, beside the value that it has at present.
func assignment(view checks.View, kind *kinds.Declaration, present front.Value, key, text string) fields.Step {
	if !takesList(view, kind, present, key, text) {
		return fitting(kind, key, text)
	}
	entries := entriesIn(text)
	literals := func(d front.Dialect, data []byte) ([]byte, error) { return d.SetLiterals(data, key, entries) }
	return firstAccepted(kind, key, fields.SetList(key, entries), anew(key, literals))
}

// entryEdit adds entries to a key's list or removes them, unless the key can hold only one value.
func entryEdit(kind *kinds.Declaration, key, sign string, entries []string) fields.Step {
	var types []string
	if kind.Schema != nil {
		types = kind.Schema.Types(key)
	}
	if key == "title" || isManaged(kind, key) || len(types) > 0 && !slices.Contains(types, "array") {
		return fields.NoList(key)
	}
	edit := fields.EditEntries(key, sign, entries)
	asLiterals := func(d front.Dialect, data []byte) ([]byte, error) {
		edited, err := edit(d, data)
		if err != nil {
			return nil, err
		}
		return d.SetLiterals(edited, key, d.Parse(edited).Get(key).Texts())
	}
	if sign == checks.RemoveSign {
		return edit
	}
	return firstAccepted(kind, key, edit, asLiterals)
}

// fitting gives a key one value. It keeps the present style, and adds or drops quotes only as the schema demands.
func fitting(kind *kinds.Declaration, key, text string) fields.Step {
	literal := func(d front.Dialect, data []byte) ([]byte, error) { return d.SetLiteral(data, key, text) }
	natural := fields.SetDate(key, text)
	if clearLiteral.MatchString(text) && key != "title" {
		natural = literal
	}
	return firstAccepted(kind, key, natural, anew(key, literal), anew(key, fields.Set(key, text)))
}

// anew has a step write its value without regard to the style of the old one.
func anew(key string, step fields.Step) fields.Step {
	return func(d front.Dialect, data []byte) ([]byte, error) {
		cleared, err := d.SetNull(data, key)
		if err != nil {
			return nil, err
		}
		return step(d, cleared)
	}
}

// firstAccepted takes the first step after which the schema says nothing of a key, or else the very first.
func firstAccepted(kind *kinds.Declaration, key string, steps ...fields.Step) fields.Step {
	if kind.Schema == nil {
		return steps[0]
	}
	isAboutKey := func(problem schema.Problem) bool { return problem.Key == key }
	return func(d front.Dialect, data []byte) ([]byte, error) {
		for _, step := range steps {
			edited, err := step(d, data)
			if err != nil || !slices.ContainsFunc(kind.Schema.Check(d.Parse(edited).Value), isAboutKey) {
				return edited, err
			}
		}
		return steps[0](d, data)
	}
}

func takesList(view checks.View, kind *kinds.Declaration, present front.Value, key, text string) bool {
	var types []string
	if kind.Schema != nil {
		types = kind.Schema.Types(key)
	}
	_, isReference := kind.Reference(key)
	mayBeList, several := slices.Contains(types, "array"), len(entriesIn(text)) > 1
	switch shape := present.WithWikiLinks().Kind; {
	case len(types) > 0 && !mayBeList:
		return false
	case mayBeList && (len(types) == 1 || several), isReference && several, shape == front.List, text == "[]":
		return true
	case shape == front.Scalar && !mayBeList:
		return false
	}
	return isUsuallyList(view, kind, key) || mayBeList && !slices.Contains(types, "string")
}

func isUsuallyList(view checks.View, kind *kinds.Declaration, key string) bool {
	shapes := map[front.Kind]int{}
	for _, document := range documentsOf(view, kind.Name) {
		shapes[document.Get(key).WithWikiLinks().Kind]++
	}
	return shapes[front.List] > shapes[front.Scalar]
}

func documentsOf(view checks.View, kind string) []*kinds.Document {
	isOther := func(document *kinds.Document) bool { return document.Auxiliary || document.Kind.Name != kind }
	return slices.DeleteFunc(checks.All[*kinds.Document](view), isOther)
}

// entriesIn reads a list that was given as one argument, with or without its brackets.
func entriesIn(text string) []string {
	text = strings.TrimSpace(text)
	startsWithLink := strings.HasPrefix(text, "[[") && !strings.HasPrefix(text, "[[[")
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") && !startsWithLink {
		text = text[1 : len(text)-1]
	}
	var entries []string
	for _, entry := range listEntry.FindAllString(text, -1) {
		if trimmed := strings.TrimSpace(entry); trimmed != "" {
			entries = append(entries, trimmed)
		}
	}
	return entries
}

// declaredKeys are those of the schema and the references.
func declaredKeys(kind *kinds.Declaration) []string {
	var keys []string
	if kind.Schema != nil {
		keys = append(kind.Schema.Keys(), requiredKeys(kind)...)
	}
	for _, reference := range kind.References {
		keys = append(keys, reference.Key)
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// requiredKeys are those that the schema misses in empty frontmatter.
func requiredKeys(kind *kinds.Declaration) []string {
	if kind.Schema == nil {
		return nil
	}
	var keys []string
	for _, problem := range kind.Schema.Check(front.Value{Kind: front.Map}) {
		if problem.Key != "" {
			keys = append(keys, problem.Key)
		}
	}
	return keys
}

// remarkOnSlip speaks of a key that no file of the kind has, and that is nearly a declared one.
func remarkOnSlip(draft *checks.Draft, kind *kinds.Declaration, key string) {
	known := declaredKeys(kind)
	hasKey := func(document *kinds.Document) bool { return document.Front.Has(key) }
	if slices.Contains(known, key) || slices.ContainsFunc(documentsOf(draft.View(), kind.Name), hasKey) {
		return
	}
	edits := min(nearest.MaxEdits, len(key)/2) // two edits turn any short word into another
	if near := nearest.NewIndex(known).Within(key, edits); len(near) > 0 {
		draft.Remarkf("%s is no known key; did you mean %s?", key, strings.Join(near, " or "))
	}
}
