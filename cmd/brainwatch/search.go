package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/views"
)

func (a *app) searchCommand() *cobra.Command {
	var query workspace.Query
	var limit int
	command := &cobra.Command{Use: "search [TEXT]", Short: "Find artifacts by words in their id, title, tags or body"}
	command.RunE = func(_ *cobra.Command, args []string) error {
		if limit < 1 {
			return errors.New("--limit must be 1 or more")
		}
		state, err := a.ask()
		if err != nil {
			return err
		}
		query.Text = strings.Join(args, " ")
		all := state.Search(query)
		hits := all[:min(limit, len(all))]
		if len(hits) < len(all) {
			defer a.remark("%d more match; raise --limit to see them", len(all)-len(hits))
		}
		return answer(a, views.NewMatches(hits), func() string {
			if len(hits) == 0 {
				return "Nothing matches.\n"
			}
			header := []string{"ID", "TYPE", "STATUS", "TITLE", "PATH"}
			return views.Table(header, views.Each(hits, func(hit workspace.Hit) []string {
				return []string{hit.ID, hit.Type, hit.Status, views.TitleOf(hit.Artifact), state.Show(hit.Abs())}
			}))
		})
	}
	command.Flags().StringVar(&query.Type, "type", "", "only of this type")
	command.Flags().StringVar(&query.Status, "status", "", "only with this status")
	command.Flags().StringVar(&query.Author, "author", "", "only by this author or owner")
	command.Flags().IntVar(&limit, "limit", 50, "at most `N` matches")
	a.completeStatusFlag(command)
	return a.formats(command)
}
