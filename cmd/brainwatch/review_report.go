package main

import (
	"github.com/spf13/cobra"

	"brainwatch/checks/review"
	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) reviewReport() *cobra.Command {
	return a.formats(&cobra.Command{
		Use: "report UNIT", Short: "Print a unit's record for a pull request, in Markdown or JSON",
		Args: takes(1, 1), ValidArgsFunction: a.completeUnit,
		RunE: a.onReview(func(w *workspace.Workspace, args []string) error {
			report, err := review.ReportOf(w.ReviewView(), args[0])
			if err != nil {
				return err
			}
			return answer(a, report, func() string { return views.MarkdownReview(report) })
		}),
	}, formatMarkdown)
}
