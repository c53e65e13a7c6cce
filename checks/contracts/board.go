package contracts

import (
	"brainwatch/checks"
	"brainwatch/model/contracts"
)

var recordBoard = checks.Board{
	Pane:  checks.ThreadsPane,
	Empty: "No contract has a record yet. Add one under ## Chosen invariants.",
	Rows: func(view checks.View) []checks.Row {
		backlinks := backlinksOf(view)
		changed, _, _ := uncommitted(view) // without git, nothing is marked
		implicated := changed.implicate(nil)
		var rows []checks.Row
		for _, file := range allContracts(view) {
			if len(file.Contract.Records) > 0 {
				rows = append(rows, checks.Row{Key: file.Path, Heading: true, Title: file.Path})
			}
			for _, record := range file.Contract.Records {
				artifact := recordArtifact(view, file, record)
				row := checks.Row{Key: artifact.ID, Title: record.Name, Time: artifact.Created, Artifact: &artifact}
				if implicated[artifact.ID] != nil {
					row.Tags = append(row.Tags, checks.Tag{Text: "implicated", Tone: checks.Attention})
				}
				row.Tags = append(row.Tags, tagsOf(record, len(backlinks.annotations[record]))...)
				rows = append(rows, row)
			}
		}
		return rows
	},
}

func tagsOf(record *contracts.Record, annotations int) []checks.Tag {
	status := checks.Tag{Text: record.Value(contracts.Status), Tone: checks.Active}
	if status.Text == established {
		status.Tone = checks.Good
	}
	coverage := checks.Tag{Text: checks.Count(annotations, "annotation"), Tone: checks.Quiet}
	if annotations == 0 && record.Exempt() {
		coverage.Text = "exempt"
	} else if annotations == 0 {
		coverage.Tone = checks.Attention
	}
	return []checks.Tag{status, coverage, {Text: record.Kind(), Tone: checks.Quiet}}
}
