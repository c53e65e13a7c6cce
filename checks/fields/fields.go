// Package fields holds what the sources with frontmatter do alike: report a
// file that does not parse, edit keys in a draft, and write a new file's head.
package fields

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/front"
)

// A Step is one edit of a file's YAML.
type Step func(dialect front.Dialect, data []byte) ([]byte, error)

// Set gives a key a text.
func Set(key, text string) Step {
	return func(d front.Dialect, data []byte) ([]byte, error) { return d.Set(data, key, text) }
}

// SetDate gives a key a day or a time, without the quotes that Set would add.
func SetDate(key, text string) Step {
	return func(d front.Dialect, data []byte) ([]byte, error) { return d.SetDate(data, key, text) }
}

// SetAt sets a nested value or a list entry.
func SetAt(path front.Path, text string) Step {
	return func(d front.Dialect, data []byte) ([]byte, error) { return d.SetAt(data, path, text) }
}

// SetNull makes a key null.
func SetNull(key string) Step {
	return func(d front.Dialect, data []byte) ([]byte, error) { return d.SetNull(data, key) }
}

// SetList makes a key a list of texts.
func SetList(key string, texts []string) Step {
	return func(d front.Dialect, data []byte) ([]byte, error) { return d.SetList(data, key, texts) }
}

// Append adds texts to a key's list.
func Append(key string, texts ...string) Step {
	return func(d front.Dialect, data []byte) ([]byte, error) { return d.Append(data, key, texts...) }
}

// Remove removes keys.
func Remove(keys ...string) Step {
	return func(d front.Dialect, data []byte) ([]byte, error) { return d.Remove(data, keys...) }
}

// Assign turns a person's key=value pairs into steps. An empty value removes
// its key, and commas separate the entries of a key that is, or should be, a list.
// A key with a sign gains or loses entries.
func Assign(present front.Value, values checks.Values, lists ...string) []Step {
	var steps []Step
	for _, key := range slices.Sorted(maps.Keys(values)) {
		list, sign := checks.CutSign(key)
		isText := present.Get(list).Text != "" && !slices.Contains(lists, list)
		switch text := values[key]; {
		case sign != "" && isText:
			steps = append(steps, NoList(list))
		case sign != "":
			steps = append(steps, EditEntries(list, sign, values.Entries(key)))
		case text == "":
			steps = append(steps, Remove(key))
		case present.Get(key).Kind == front.List || slices.Contains(lists, key) && strings.Contains(text, ","):
			steps = append(steps, SetList(key, Split(text)))
		default:
			steps = append(steps, Set(key, text))
		}
	}
	return steps
}

// Split reads a list that was given as one argument.
func Split(text string) []string {
	var entries []string
	for entry := range strings.SplitSeq(strings.TrimSuffix(strings.TrimPrefix(text, "["), "]"), ",") {
		entry = strings.TrimSpace(entry)
		if entry != "" {
			entries = append(entries, entry)
		}
	}
	return entries
}

// Extra returns the values of a request that are keys to set, not inputs with a flag of their own.
func Extra(values checks.Values) checks.Values {
	return values.Without(checks.ReasonInput, checks.TriggerInput, checks.SuccessorInput, checks.PRInput, "status")
}

// Edit applies steps to a file of a draft. What the editor cannot do safely is a refusal.
func Edit(draft *checks.Draft, dialect front.Dialect, path string, steps ...Step) error {
	return draft.Edit(path, func(data []byte) (_ []byte, err error) {
		for _, step := range steps {
			data, err = step(dialect, data)
			if err != nil {
				return nil, checks.Refuse("%v", err)
			}
		}
		return data, nil
	})
}

// Fix is a repair made of steps.
func Fix(title string, dialect front.Dialect, path string, steps ...Step) *checks.Fix {
	apply := func(draft *checks.Draft) error { return Edit(draft, dialect, path, steps...) }
	return &checks.Fix{Title: title, Apply: apply}
}

// SetFix gives a key of a Markdown file's frontmatter a text.
func SetFix(path, key, text string) *checks.Fix {
	return Fix(fmt.Sprintf("set %s to %q", key, text), front.Markdown, path, Set(key, text))
}

// RemoveFix removes keys.
func RemoveFix(dialect front.Dialect, path string, keys ...string) checks.Fix {
	fix := Fix("remove "+strings.Join(keys, ", "), dialect, path, Remove(keys...))
	fix.Removes = true
	return *fix
}

// ReportFault reports why a file cannot be read, with a fix where quotes are all that it lacks.
func ReportFault(pass *checks.Pass, dialect front.Dialect, path string, fault *front.Fault) {
	report := pass.ReportAt(path, fault.Line, "%s", fault.Message).About("syntax").Unparsed()
	report.Remedy(func(view checks.View) checks.Remedy {
		remedy := checks.Remedy{Hint: fault.Hint}
		if fault.Line == 0 {
			return remedy
		}
		if data, err := view.Read(path); err == nil {
			if _, err := dialect.QuoteFaulty(data); err == nil {
				remedy.Fix = Fix("quote the value", dialect, path, front.Dialect.QuoteFaulty)
			}
		}
		return remedy
	})
}
