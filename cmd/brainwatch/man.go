package main

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

func (a *app) manCommand() *cobra.Command {
	return &cobra.Command{
		Use:   "man",
		Short: "Print the manual page, for `brainwatch man | man -l -`",
		Args:  takes(0, 0),
		RunE:  func(command *cobra.Command, _ []string) error { return a.print(manPage(command.Root())) },
	}
}

const manTail = `.SH ENVIRONMENT
.TP
.B BRAINWATCH_NOW
Overrides the clock, in RFC 3339.
.TP
.B NO_COLOR
Turns colour off.
.TP
.BR VISUAL ", " EDITOR
The editor that the dashboard and new --edit open.
.SH FILES
.TP
.I .brainwatch/config.yaml
Paths to ignore, and a severity for each code.
.TP
.I $XDG_CONFIG_HOME/brainwatch/config.yaml
The dashboard's keys and theme.
`

var roff = strings.NewReplacer(`\`, `\e`, "-", `\-`, "…", "...", "\n\n", "\n.PP\n", "\n.", "\n\\&.", "\n'", "\n\\&'")

// manPage is one page for all commands, drawn from their help.
func manPage(root *cobra.Command) string {
	var page strings.Builder
	fmt.Fprintf(&page, ".TH BRAINWATCH 1 \"\" \"brainwatch %s\"\n", root.Version)
	fmt.Fprintf(&page, ".SH NAME\nbrainwatch \\- %s\n", strings.ToLower(root.Short))
	fmt.Fprintf(&page, ".SH SYNOPSIS\n.B %s\n.br\n.B brainwatch COMMAND [flags]\n", roff.Replace(root.UseLine()))
	fmt.Fprintf(&page, ".SH DESCRIPTION\n%s\n.SH OPTIONS\n", roff.Replace(root.Long))
	manFlags(&page, root)
	page.WriteString(".SH COMMANDS\n")
	manCommands(&page, root)
	return page.String() + manTail
}

func manCommands(page *strings.Builder, parent *cobra.Command) {
	for _, command := range parent.Commands() {
		if command.IsAvailableCommand() && parent.Name() != "completion" {
			help := cmp.Or(command.Long, command.Short)
			fmt.Fprintf(page, ".SS \"%s\"\n%s\n", roff.Replace(command.UseLine()), roff.Replace(help))
			manFlags(page, command)
			manCommands(page, command)
		}
	}
}

func manFlags(page *strings.Builder, command *cobra.Command) {
	command.LocalFlags().VisitAll(func(flag *pflag.Flag) {
		value, usage := pflag.UnquoteUsage(flag)
		name := "--" + flag.Name
		if flag.Shorthand != "" {
			name = "-" + flag.Shorthand + ", " + name
		}
		fmt.Fprintf(page, ".TP\n\\fB%s\\fR %s\n%s\n", roff.Replace(name), value, roff.Replace(usage))
	})
}
