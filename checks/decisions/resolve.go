package decisions

// A View is one log. A link can lead to a record of another, which is then read from the disk, and has a Path that
// leads there from this log. So each function here takes such records too.

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/decisions"
)

// A tie is one target of a relation, looked up.
type tie struct {
	kind decisions.Kind
	// from holds the relation, on line.
	from   *decisions.Record
	line   int
	target decisions.Target
	// to is nil for a dead link, a link to what is no record, and a number that no record or several have.
	to *decisions.Record
	// unknown is set for a number that no record has.
	unknown bool
}

func (t tie) isSupersession() bool {
	return t.kind == decisions.Supersedes || t.kind == decisions.SupersededBy
}

// ends returns the record that supersedes or amends, and the one to which that is done.
func (t tie) ends() (newer, older *decisions.Record) {
	if t.kind == decisions.SupersededBy || t.kind == decisions.AmendedBy {
		return t.to, t.from
	}
	return t.from, t.to
}

// leadsTo compares paths, since a record of another log is read anew each time.
func (t tie) leadsTo(record *decisions.Record) bool { return t.to != nil && t.to.Path == record.Path }

// tiesOf resolves the relations that a record writes, in the order of the file.
func tiesOf(view checks.View, record *decisions.Record) []tie {
	var ties []tie
	for _, relation := range record.Relations {
		for _, target := range relation.Targets {
			found, isTarget := resolve(view, record, target)
			if !isTarget {
				break
			}
			next := tie{kind: relation.Kind, from: record, line: relation.Line, target: target}
			next.unknown = len(found) == 0 && target.Link == nil
			if len(found) == 1 {
				next.to = found[0]
			}
			ties = append(ties, next)
		}
	}
	return ties
}

// tiesInto returns the relations of this log's other records that lead to a record.
func tiesInto(view checks.View, record *decisions.Record) []tie {
	var ties []tie
	for _, other := range mayCite(view, record) {
		ties = append(ties, slices.DeleteFunc(tiesOf(view, other), func(t tie) bool { return !t.leadsTo(record) })...)
	}
	return ties
}

// mayCite returns, by path, the other records of this log whose links or relations may lead to a record.
func mayCite(view checks.View, record *decisions.Record) []*decisions.Record {
	found := checks.Find[*decisions.Record](view, decisions.CitingID(record.ID))
	if record.Numbered {
		found = append(found, checks.Find[*decisions.Record](view, decisions.CitingNumber(record.Number))...)
	}
	slices.SortFunc(found, func(a, b *decisions.Record) int { return strings.Compare(a.Path, b.Path) })
	isItself := func(other *decisions.Record) bool { return other.Path == record.Path }
	return slices.DeleteFunc(slices.Compact(found), isItself)
}

// resolve returns the records that a target may mean, and false for a word that names none and so is no target.
func resolve(view checks.View, from *decisions.Record, target decisions.Target) ([]*decisions.Record, bool) {
	if target.Link != nil {
		if record := linkedRecord(view, from.Path, *target.Link); record != nil {
			return []*decisions.Record{record}, true
		}
		return nil, true
	}
	if isElsewhere(from) {
		return nil, target.Numbered
	}
	if found := checks.Find[*decisions.Record](view, decisions.IDKey(target.ID)); len(found) > 0 {
		return found, true
	}
	if !target.Numbered {
		return nil, false
	}
	numbered := checks.Find[*decisions.Record](view, decisions.NumberKey(target.Number))
	var preferred []string
	switch target.Prefix {
	case "":
		if len(numbered) == 0 && year.MatchString(target.Text) {
			return nil, false
		}
		preferred = []string{from.Series()}
	case "adr-":
		preferred = []string{target.Prefix, "", from.Series()}
	default:
		// Any other prefix must be one of the log's, or it is a ticket or a standard.
		found := inSeries(numbered, target.Prefix)
		return found, len(found) > 0 || target.Prefix == from.Series()
	}
	for _, series := range preferred {
		if found := inSeries(numbered, series); len(found) > 0 {
			return found, true
		}
	}
	return numbered, true
}

// year matches the end of "Superseded by ADR-7, 2031".
var year = regexp.MustCompile(`^(19|20)\d\d$`)

func inSeries(records []*decisions.Record, series string) []*decisions.Record {
	isOutside := func(record *decisions.Record) bool { return record.Series() != series }
	return slices.DeleteFunc(slices.Clone(records), isOutside)
}

// linkPath is the path from the log to what a link in a file names.
func linkPath(view checks.View, file string, link decisions.Link) string {
	abs := view.Abs(path.Join(path.Dir(file), link.Path))
	if strings.HasPrefix(link.Path, "/") {
		abs = filepath.Join(view.Site().Workspace, filepath.FromSlash(link.Path))
	}
	return model.Relative(view.Dir(), abs)
}

// sourceOf is the Markdown file that a site would make a page of.
func sourceOf(page string) string { return strings.TrimSuffix(page, path.Ext(page)) + ".md" }

// linkedRecord returns the record, of any log, to which a link in a file leads, or nil.
func linkedRecord(view checks.View, file string, link decisions.Link) *decisions.Record {
	at := linkPath(view, file, link)
	if link.IsHTML() {
		at = sourceOf(at)
	}
	return recordAt(view, at)
}

// recordAt returns the record at a path from this log, or nil.
func recordAt(view checks.View, at string) *decisions.Record {
	if !strings.Contains(at, "/") {
		record, _ := checks.Get[*decisions.Record](view, at)
		return record
	}
	abs, site := view.Abs(at), view.Site()
	if !decisions.IsRecord(path.Base(at)) || !model.Within(site.Workspace, abs) || site.OwnedEarlier(abs) {
		return nil
	}
	data, err := view.Read(at)
	if err != nil {
		return nil
	}
	record := decisions.ParseRecord(model.File{Path: at, Data: data})
	if !decisions.IsLogName(filepath.Base(filepath.Dir(abs))) && len(record.Statuses) == 0 {
		return nil
	}
	return record
}

func isElsewhere(record *decisions.Record) bool { return strings.Contains(record.Path, "/") }

func refOf(view checks.View, record *decisions.Record) checks.Ref {
	abs := view.Abs(record.Path)
	return checks.Ref{Source: Name, Root: filepath.Dir(abs), Path: filepath.Base(abs)}
}
