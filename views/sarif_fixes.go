package views

import (
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/aymanbagabas/go-udiff"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
	"brainwatch/model/markdown"
)

// maxDraftsPerFile bounds the fixes that are no splice, since each of those costs a pass over its whole file.
const maxDraftsPerFile = 100

type sarifFix struct {
	Description sarifText     `json:"description"`
	Changes     []sarifChange `json:"artifactChanges"`
}

type sarifChange struct {
	Artifact     sarifURI           `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifRegion `json:"deletedRegion"`
	Inserted sarifText   `json:"insertedContent"`
}

// A fixDescriber turns fixes into replacements. It keeps the file that it read last, since findings come by file.
type fixDescriber struct {
	state   *workspace.State
	top     string
	drafts  map[string]int
	leftOut int

	path  string
	text  *checks.Text
	lines lineTable
}

func (d *fixDescriber) describe(finding checks.Finding) []sarifFix {
	fix := d.state.Remedy(finding).Fix
	if fix == nil || finding.FixOnRequest() {
		return nil
	}
	var changes []sarifChange
	if fix.Splice != nil {
		changes = d.spliced(d.state.Result(finding.Source, finding.Root), *fix.Splice)
	} else {
		changes = d.drafted(finding, *fix)
	}
	if len(changes) == 0 {
		return nil
	}
	return []sarifFix{{sarifText{fix.Title}, changes}}
}

func (d *fixDescriber) spliced(result *checks.Result, splice checks.Splice) []sarifChange {
	if path := result.View().Abs(splice.Path); path != d.path {
		data, err := result.View().Read(splice.Path)
		if err != nil || result.Snapshot().Parsed(splice.Path) && !result.Snapshot().Holds(splice.Path, data) {
			return nil // the file has changed, and the fix's offsets hold no more
		}
		d.path = path
		d.text = checks.NewText(data)
		d.lines = newLineTable(string(data))
	}
	span, text := splice.In(d.text)
	return []sarifChange{{uriOf(d.top, d.path), []sarifReplacement{d.lines.replacement(span.Start, span.End, text)}}}
}

func (d *fixDescriber) drafted(finding checks.Finding, fix checks.Fix) []sarifChange {
	d.drafts[finding.Abs()]++
	if d.drafts[finding.Abs()] > maxDraftsPerFile {
		d.leftOut++
		return nil
	}
	change, err := d.state.FixChange(finding, fix)
	creates := slices.ContainsFunc(change.Edits, func(edit model.Edit) bool { return !edit.Before.Exists })
	if err != nil || len(change.Moves) > 0 || creates {
		return nil // SARIF has words only for edits
	}
	return Each(change.Edits, func(edit model.Edit) sarifChange {
		before := strings.TrimPrefix(string(edit.Before.Data), markdown.BOM)
		after := strings.TrimPrefix(string(edit.After.Data), markdown.BOM)
		lines := newLineTable(before)
		steps := udiff.Lines(before, after)
		return sarifChange{uriOf(d.top, edit.Path), Each(steps, func(step udiff.Edit) sarifReplacement {
			return lines.replacement(step.Start, step.End, step.New)
		})}
	})
}

// A lineTable turns offsets into lines and UTF-16 columns. A BOM takes no column.
type lineTable struct {
	text   string
	starts []int
}

func newLineTable(text string) lineTable {
	table, offset := lineTable{text, []int{0}}, 0
	for line := range strings.Lines(text) {
		offset += len(line)
		if strings.HasSuffix(line, "\n") {
			table.starts = append(table.starts, offset)
		}
	}
	return table
}

func (t lineTable) position(offset int) (line, column int) {
	line, _ = slices.BinarySearch(t.starts, offset+1)
	before := t.text[t.starts[line-1]:offset]
	if line == 1 {
		before = strings.TrimPrefix(before, markdown.BOM)
	}
	return line, len(utf16.Encode([]rune(before))) + 1
}

func (t lineTable) replacement(start, end int, text string) sarifReplacement {
	var region sarifRegion
	region.StartLine, region.StartColumn = t.position(start)
	region.EndLine, region.EndColumn = t.position(end)
	return sarifReplacement{region, sarifText{text}}
}
