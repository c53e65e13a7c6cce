package decisions

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/decisions"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// NumberInput is the input of RenumberAction. Without it, a record gets the next number of its series.
const NumberInput = "NUMBER"

// RenumberAction moves a record to another number.
func RenumberAction(ref checks.Ref) checks.Action {
	number := checks.Input{Name: NumberInput, Prompt: "Its new number, or nothing for the next", Check: vetDigits}
	step := func(work checks.Work, values checks.Values) error {
		id, err := renumberedID(work.View(), ref, strings.TrimSpace(values[NumberInput]))
		if err != nil {
			return err
		}
		work.Summarize(fmt.Sprintf("renumbered %s to %s", decisions.IDOf(ref.Path), id))
		return work.Move(ref, id+path.Ext(ref.Path))
	}
	return checks.Action{Kind: "renumber", Verb: "renumber", Inputs: []checks.Input{number}, Steps: []checks.Step{step}}
}

func actionsFor(view checks.View, artifact checks.Artifact) []checks.Action {
	if record, ok := checks.Get[*decisions.Record](view, artifact.Path); ok && record.Numbered {
		return []checks.Action{RenumberAction(artifact.Ref)}
	}
	return nil
}

var fewDigits = regexp.MustCompile(`^\s*\d{1,4}\s*$`)

func vetDigits(_ checks.View, value string) error {
	if !fewDigits.MatchString(value) {
		return fmt.Errorf("%q is no number of one to four digits", value)
	}
	return nil
}

func renumberedID(log checks.View, ref checks.Ref, given string) (string, error) {
	record, ok := checks.Get[*decisions.Record](log, ref.Path)
	if !ok || !record.Numbered {
		return "", checks.Refuse("%s has no number of its own; rename it with `brainwatch move`", ref.Path)
	}
	name := record.Name
	name.Number = nextNumber(log, name)
	if given != "" {
		name.Number, _ = strconv.Atoi(given) // vetDigits has seen it
	}
	id := name.Prefix + name.Digits() + record.ID[len(name.Prefix)+name.Width:]
	if err := vetNumber(name.Number); err != nil {
		return "", err
	}
	return id, vetFree(log, record, name)
}

// vetFree refuses a number that another record has.
func vetFree(log checks.View, record *decisions.Record, name decisions.Name) error {
	for _, holder := range checks.Find[*decisions.Record](log, decisions.NumberKey(name.Number)) {
		if holder.Path != record.Path && sameNumber(holder.Name, name) {
			return checks.Refuse("the number %d is already that of %s", name.Number, holder.Path)
		}
	}
	return nil
}

// relocate renames a record, with its translations and notes. A record's id is its file's name, even after a path.
func relocate(draft *checks.Draft, artifact checks.Artifact, to checks.Destination) error {
	all := logsOf(draft)
	record, _ := all.at(artifact.Abs())
	if strings.Contains(to.To, "/") || !decisions.IsRecord(to.To) {
		return checks.Refuse("%s would be no record, which is a .md file directly in its log", to.To)
	}
	name := decisions.ParseName(to.To)
	isRenumbered := record.Numbered && !sameNumber(record.Name, name)
	if isRenumbered {
		if err := vetFree(record.log, record.Record, name); err != nil {
			return err
		}
	}
	moving := append([]entry{record}, companionsOf(record)...)
	var relocation checks.Relocation
	for _, e := range moving {
		id := decisions.IDOf(to.To) + strings.TrimPrefix(e.ID, record.ID)
		file := id + path.Ext(e.Path)
		if e.Record == record.Record {
			file = to.To
		}
		relocation.Moves = append(relocation.Moves, model.Move{From: e.abs(), To: e.log.Abs(file)})
		relocation.Renames = append(relocation.Renames, checks.Rename{Target: checks.Target{Path: e.abs()}, ID: id})
	}
	if err := followDistant(draft, all, moving, relocation); err != nil {
		return err
	}
	files := draft.References().Files()
	for _, e := range moving {
		if !isRenumbered || !name.Numbered {
			break
		}
		if err := rewrite(draft, e, func(p page) (page, error) { return p.renumbered(record.Name, name) }); err != nil {
			return err
		}
	}
	if err := draft.Relocate(relocation); err != nil {
		return err
	}
	if isRenumbered {
		noteMentions(draft, record, files, relocation)
	}
	return nil
}

// companionsOf returns the records that have no number only because their names extend this one's.
func companionsOf(record entry) []entry {
	return logs{record.log}.where(func(other *decisions.Record) bool {
		extends := strings.HasPrefix(other.ID, record.ID+"-") || strings.HasPrefix(other.ID, record.ID+".")
		return record.Numbered && extends && isCompanion(other)
	})
}

func followDistant(draft *checks.Draft, all logs, moving []entry, relocation checks.Relocation) error {
	byFile := map[string][]*checks.Splice{}
	for _, record := range moving {
		for _, reference := range distantReferences(draft, all, record) {
			file := model.Relative(draft.View().Dir(), reference.File)
			if text, safe := reference.Respell(relocation); safe {
				byFile[file] = append(byFile[file], checks.ReplaceFix("", file, reference.Span, text).Splice)
			} else {
				draft.LeaveUnfollowed(reference.File, reference.Line)
			}
		}
	}
	for file, splices := range byFile {
		if _, err := draft.Splice(file, splices); err != nil {
			return err
		}
	}
	return nil
}

// renumbered gives the title another number, and also the keys that repeat the title or the number.
func (p page) renumbered(was, is decisions.Name) (page, error) {
	if digits := p.Title.Digits; digits != "" {
		p = p.replace(p.Title.DigitsSpan, fmt.Sprintf("%0*d", paddingOf(digits), is.Number))
	}
	// Without the body, the title is that of the frontmatter.
	block := front.Parse(p.data)
	if key := readPage(p.Path, p.data[:block.BodyOffset]).Title; key.Digits != "" && key.Line != p.Title.Line {
		p = p.replace(key.DigitsSpan, fmt.Sprintf("%0*d", paddingOf(key.Digits), is.Number))
	}
	if was.Prefix != "" && block.Get("id").Text == was.Prefix+was.Digits() {
		return p.edit(fields.Set("id", is.Prefix+is.Digits()))
	}
	return p, nil
}

// noteMentions lists the lines that still hold a record's old number, which may mean another record.
func noteMentions(draft *checks.Draft, record entry, files []string, relocation checks.Relocation) {
	for _, file := range files {
		if !strings.HasPrefix(strings.ToLower(path.Ext(file)), ".m") {
			continue
		}
		data, _ := model.ReadFile(draft.Disk(), relocation.Path(file)) // what cannot be read mentions nothing
		for line := range markdown.Lines(data) {
			if citesNumber(string(line.Text), record.Name) {
				draft.LeaveUnfollowed(file, line.Number)
			}
		}
	}
	for _, other := range checks.Find[*decisions.Record](record.log, decisions.CitingNumber(record.Number)) {
		for _, t := range tiesOf(record.log, other) {
			meant, _ := resolve(record.log, other, t.target)
			if t.target.Numbered && t.target.ID != record.ID && slices.Contains(meant, record.Record) {
				draft.LeaveUnfollowed(record.log.Abs(other.Path), t.line)
			}
		}
	}
}
