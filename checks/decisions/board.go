package decisions

import (
	"cmp"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/decisions"
)

var logBoard = checks.Board{
	Pane:  checks.ThreadsPane,
	Empty: "The log has no decision record yet. Start with: brainwatch new adr TITLE",
	Rows: func(view checks.View) []checks.Row {
		records, lineage := checks.All[*decisions.Record](view), lineageOf(view)
		if len(records) == 0 {
			return nil
		}
		rows := []checks.Row{{Key: ".", Heading: true, Title: fromWorkspace(view, ".")}}
		for _, record := range records {
			artifact := artifactOf(view, record)
			row := checks.Row{Key: record.Path, Title: rowTitle(record), Time: artifact.Created, Artifact: &artifact}
			if state := record.State(); state == decisions.Other {
				row.Tags = append(row.Tags, checks.Tag{Text: firstWords(record.Status().Text)})
			} else if state != "" {
				row.Tags = append(row.Tags, checks.Tag{Text: string(state), Tone: toneOf(state)})
			}
			if successors := distinct(lineage.newer[view.Abs(record.Path)]); len(successors) > 0 {
				row.Tags = append(row.Tags, checks.Tag{Text: "→ " + checks.Some(successors), Tone: checks.Quiet})
			}
			rows = append(rows, row)
		}
		return rows
	},
}

// rowTitle starts with the record's number, even where its title does not.
func rowTitle(record *decisions.Record) string {
	title := record.Title
	if record.Numbered && title.Text != "" && !strings.Contains(title.Text, record.Digits()) && title.Digits == "" {
		return record.Prefix + record.Digits() + " " + title.Text
	}
	return cmp.Or(title.Text, record.ID)
}

// firstWords cuts a status, which may be a paragraph, to the size of a tag.
func firstWords(status string) string {
	const most = 3
	words := strings.Fields(strings.ReplaceAll(status, "*", ""))
	if len(words) > most {
		return strings.Join(words[:most], " ") + "…"
	}
	return strings.Join(words, " ")
}

func toneOf(state decisions.State) checks.Tone {
	switch state {
	case decisions.Proposed:
		return checks.Active
	case decisions.Accepted:
		return checks.Good
	}
	return checks.Quiet
}
