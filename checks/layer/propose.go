package layer

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/layer/state"
)

// ProposalType is the KIND of `new` that proposes a decision.
const ProposalType = "adr"

// The inputs of `new adr` in a layer. Each holds one value on a line; tags may also be separated by commas.
const (
	FromInput = "from"
	TagsInput = "tags"
)

// DecisionsDir is the absolute directory of the adrs section, or "" where the manifest names none.
func DecisionsDir(view checks.View) string {
	if dir, named := layoutOf(view).Sections["adrs"]; named {
		return view.Abs(dir)
	}
	return ""
}

func proposalActions(view checks.View) []checks.Action {
	if DecisionsDir(view) == "" {
		return nil
	}
	from := checks.Input{
		Name: FromInput, Prompt: "What was it drawn from, if anything? One TYPE:VALUE on each line",
		Type: checks.AsText, Check: vetOrigins,
	}
	tags := checks.Input{Name: TagsInput, Prompt: "Its tags, separated by commas", Check: vetTags}
	action := checks.NewAction(ProposalType, propose, from, tags)
	action.Into = DecisionsDir(view) // the layer's decisions are one log among the others
	return []checks.Action{action}
}

// listed splits a value at any of some separators, and drops blanks and repeats.
func listed(value, separators string) []string {
	var entries []string
	for entry := range strings.FieldsFuncSeq(value, func(r rune) bool { return strings.ContainsRune(separators, r) }) {
		entry = strings.TrimSpace(entry)
		if entry != "" && !slices.Contains(entries, entry) {
			entries = append(entries, entry)
		}
	}
	return entries
}

var (
	originTypes = words("decision session commit issue file test")
	tagForm     = regexp.MustCompile(`^[a-z][a-z0-9-]*$`)
)

func vetOrigins(view checks.View, value string) error {
	for _, origin := range listed(value, "\n") {
		kind, name, _ := strings.Cut(origin, ":")
		switch isPath := kind == "file" || kind == "test"; {
		case !slices.Contains(originTypes, kind) || name == "" || strings.ContainsFunc(name, unicode.IsControl):
			return fmt.Errorf("%q is not TYPE:VALUE with a TYPE of %s", origin, checks.OneOf(originTypes))
		case isPath && !filepath.IsLocal(name):
			return fmt.Errorf("%q must name a path from the directory that holds .ai/, and within it", origin)
		case isPath && !view.Exists(path.Clean(name)):
			return fmt.Errorf("%q names a file that does not exist", origin)
		}
	}
	return nil
}

func vetTags(_ checks.View, value string) error {
	for _, tag := range listed(value, ",\n") {
		if !tagForm.MatchString(tag) {
			return fmt.Errorf("%q is no tag; use a-z, digits and hyphens, and start with a letter", tag)
		}
	}
	return nil
}

// proposalBody has a line in each section, since other tools refuse an empty one.
const proposalBody = `## Context

Describe the situation that calls for a choice.

## Decision

State the choice in a sentence or two.

## Alternatives rejected

List the other options, each with its drawback.

## Consequences

Say what becomes easier, and what harder.`

func propose(draft *checks.Draft, title string, given checks.Values) error {
	if err := vetProposal(title, given); err != nil {
		return err
	}
	dir := layoutOf(draft.View()).Sections["adrs"]
	highest, err := highestNumber(draft.View(), dir)
	if err != nil {
		return err
	} else if highest >= 9999 {
		return checks.Refuse("%s has reached 9999, and a decision's number has four digits", dir)
	}
	number := highest + 1
	id := fmt.Sprintf("adr-%04d", number)
	head := proposalHead(id, title, dates.FormatDay(draft.Now()), given)
	heading := fields.H1(fmt.Sprintf("%d. %s", number, title))
	data := fmt.Appendf(nil, "---\n%s---\n\n%s\n\n%s\n", head, heading, cmp.Or(given.Body(), proposalBody))
	data, err = withKeys(data, given.Without(FromInput, TagsInput, checks.BodyInput))
	if err != nil {
		return err
	}
	if err := draft.Create(path.Join(dir, fmt.Sprintf("%04d-%s.md", number, proposalSlug(title))), data); err != nil {
		return err
	}
	return appendEventIfKept(draft, state.ADRProposed{ADR: id, Title: title})
}

func vetProposal(title string, given checks.Values) error {
	if strings.ContainsFunc(title, unicode.IsControl) {
		return fmt.Errorf("the title %q holds a control character", title)
	}
	for _, key := range slices.Sorted(maps.Keys(given)) {
		switch strings.ToLower(key) {
		case "status", "supersedes", "superseded_by":
			const why = "a new decision is only proposed, so %s cannot be set; that is a person's edit of the file"
			return checks.Refuse(why, key)
		case "id", "schema", "kind", "title", "provenance":
			return checks.Refuse("a new decision's %s is worked out, and cannot be set", key)
		}
	}
	return nil
}

func proposalHead(id, title, day string, given checks.Values) string {
	const keys = "schema: adr/v1\nid: %s\nkind: adr\ntitle: %s\nstatus: proposed\ndate: %s\n"
	head := fmt.Sprintf(keys, id, front.Quote(title), day) + blockList("", "tags", listed(given[TagsInput], ",\n"))
	origins := listed(given[FromInput], "\n")
	if len(origins) == 0 {
		return head + "provenance:\n  origin: authored\n"
	}
	return head + "provenance:\n  origin: extracted\n" + blockList("  ", "derived_from", origins)
}

func blockList(indent, key string, entries []string) string {
	if len(entries) == 0 {
		return ""
	}
	lines := []string{indent + key + ":"}
	for _, entry := range entries {
		lines = append(lines, indent+"  - "+front.Quote(entry))
	}
	return strings.Join(lines, "\n") + "\n"
}

// withKeys adds what --set gave.
func withKeys(data []byte, values checks.Values) ([]byte, error) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		var err error
		switch value := values[key]; {
		case value == "":
		case key == "date":
			data, err = front.Markdown.SetDate(data, key, value)
		case key == "related":
			list := "\n" + blockList("", key, listed(value, ",\n")) + "provenance:\n"
			data = []byte(strings.Replace(string(data), "\nprovenance:\n", list, 1))
		default:
			data, err = front.Markdown.Set(data, key, value)
		}
		if err != nil {
			return nil, fmt.Errorf("%s: %w", key, err)
		}
	}
	return data, nil
}

var (
	outsideSlug    = regexp.MustCompile(`[^a-z0-9]+`)
	numberedRecord = regexp.MustCompile(`^(\d{4})(-.*)?\.md$`)
)

func proposalSlug(title string) string {
	slug := strings.Trim(outsideSlug.ReplaceAllString(strings.ToLower(title), "-"), "-")
	return cmp.Or(slug[:min(len(slug), 60)], "decision")
}
