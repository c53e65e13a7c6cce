package decisions

import (
	"bytes"
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/decisions"
	"brainwatch/model/markdown"
)

// RecordType is the KIND of `new` that makes a record.
const RecordType = recordType

// SupersedesInput is the input of `new adr` that names what the new record is to replace.
const SupersedesInput = "supersedes"

func actions() []checks.Action {
	supersedes := checks.Input{
		Name: SupersedesInput, Prompt: "Which record is it to replace, if any?",
		Type: checks.AsArtifact, Of: []string{recordType},
	}
	initial := checks.InitAction(Name, "docs/decisions", start)
	initial.Title = "started a log of decisions"
	return []checks.Action{initial, checks.NewAction(recordType, create, supersedes)}
}

const firstRecord = `## Context and Problem Statement

The code shows what was built, but not why, nor what else was weighed.

## Considered Options

- One short file for each decision, beside the code
- Commit messages and reviews alone

## Decision Outcome

Each decision that is costly to reverse gets a file in this directory. When one no longer holds, a new record
supersedes it, and the old one stays.`

func start(draft *checks.Draft) error {
	if records := checks.All[*decisions.Record](draft.View()); len(records) > 0 {
		return checks.Refuse("there is a log with %s already; add to it with `brainwatch new adr`", records[0].Path)
	}
	head := new(fields.Head).Text("status", string(decisions.Accepted)).Date("date", dates.FormatDay(draft.Now()))
	return draft.Create("0001-record-decisions.md", head.File("Record decisions", firstRecord))
}

func create(draft *checks.Draft, title string, given checks.Values) error {
	log := draft.View()
	for key := range given {
		if strings.EqualFold(key, "status") {
			return checks.Refuse("a new record is always proposed; move it afterwards with `brainwatch transition`")
		}
	}
	name, err := nameNext(log, title, draft.Now())
	if err != nil {
		return err
	}
	blank := form{naming: name, date: cmp.Or(given["date"], dates.FormatDay(draft.Now())), style: statusStyleOf(log)}
	p, err := blank.fill(draft, given)
	if err != nil {
		return err
	}
	extra := given.Without(SupersedesInput, checks.BodyInput)
	for _, key := range slices.Sorted(maps.Keys(extra)) {
		p, err = p.withField(key, extra[key])
		if err != nil {
			return err
		}
	}
	if older := given[SupersedesInput]; older != "" {
		record := *p.Record
		record.Name = name.Name
		p, err = p.superseding(logsOf(draft), entry{log, &record}, older)
		if err != nil {
			return err
		}
	}
	return draft.Create(name.file, p.data)
}

// superseding writes only the new record's side. The old one moves when this one is accepted.
func (p page) superseding(all logs, newer entry, name string) (page, error) {
	older, err := all.named(name)
	if err != nil {
		return p, err
	}
	return citation{from: newer, to: older}.addSupersedes(p)
}

// withField writes a value where the record has a place for it, or else beside the status.
func (p page) withField(key, value string) (page, error) {
	line, status := strings.Join(strings.Fields(value), " "), p.Status()
	isKey := p.HasKey(p.key(key))
	if filled, found := p.fillLabel(key, line); found && !isKey {
		return filled, nil
	}
	switch {
	case isKey || status.Dialect == decisions.InFrontmatter:
		return p.setKey(p.key(key), value)
	case line == "":
		return p, nil
	case status.Dialect == decisions.InSection:
		return p.insertBlock(p.HeaderEnd, bareLabel.line(key, line)), nil
	}
	last := status.Line
	for last < p.HeaderEnd && !isBlank(p.line(last+1)) {
		last++
	}
	return p.insert(last, styleOf(status).label.line(key, line)), nil
}

// A form is what every new record is told.
type form struct {
	naming
	date  string
	style statusStyle
}

func (f form) status() string { return wording{state: decisions.Proposed}.in(f.style) }

func (f form) fill(draft *checks.Draft, given checks.Values) (page, error) {
	log := draft.View()
	if at, found := templateOf(log); found && given.Body() == "" {
		data, err := log.Read(at)
		if err != nil {
			return page{}, err
		}
		p, err := f.fillTemplate(bytes.TrimPrefix(data, []byte(markdown.BOM)))
		if err != nil {
			return p, fmt.Errorf("%s: %w", at, err)
		}
		return p, nil
	}
	body, err := checks.Body(draft, recordType, given, f.sections()...)
	text := f.head(log) + "\n" + body + "\n"
	return readPage(f.file, []byte(strings.ReplaceAll(text, "\n", lineEndingOf(log)))), err
}

func (f form) head(log checks.View) string {
	title, label := fields.H1(f.heading), f.style.label
	switch f.style.dialect {
	case decisions.InSection:
		return fmt.Sprintf("%s\n\nDate: %s\n\n## Status\n\n%s\n", title, f.date, f.status())
	case decisions.InList, decisions.InLine:
		return fmt.Sprintf("%s\n\n%s\n%s\n", title, label.line("status", f.status()), label.line("date", f.date))
	}
	// Backlog.md and site generators read a record's name from these keys.
	head, records := new(fields.Head), checks.All[*decisions.Record](log)
	if f.Prefix != "" && commonest(records, func(record *decisions.Record) bool { return record.HasKey("id") }) {
		head.Text("id", f.Prefix+f.Digits())
	}
	if commonest(records, func(record *decisions.Record) bool { return record.HasKey("title") }) {
		head.Text("title", f.heading)
	}
	return string(head.Text("status", f.status()).Date("date", f.date).File(f.heading, ""))
}

// sections follow the title and the status.
func (f form) sections() []string {
	if dialect := f.style.dialect; dialect == decisions.InSection || dialect == decisions.InLine {
		return []string{"Context", "Decision", "Consequences"}
	}
	return []string{"Context and Problem Statement", "Considered Options", "Decision Outcome"}
}

func lineEndingOf(log checks.View) string {
	return cmp.Or(commonest(checks.All[*decisions.Record](log), func(record *decisions.Record) string {
		data, _ := log.Read(record.Path) // what cannot be read votes for LF
		return markdown.LineEnding(data)
	}), "\n")
}
