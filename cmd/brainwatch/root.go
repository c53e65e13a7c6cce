package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/model/version"
	"brainwatch/tui"
)

// reportFlags each ask for a report, and so imply --once.
var reportFlags = []string{
	"format", "json", "warnings-as-errors", "thread", "path", "staging",
	"rebuild-index", "dry-run", "check", "write-baseline", "severity", "staged",
}

func (a *app) rootCommand() *cobra.Command {
	var flags checkFlags
	var once, poll bool
	root := &cobra.Command{
		Use:   "brainwatch [DIR]",
		Short: "Keep a repository's written memory true",
		Long: "" +
			"brainwatch checks the Markdown memory of a repository: AGENTS.md, CLAUDE.md, skills, decision\n" +
			"records and your own kinds; also a project brain, a vault, invariant contracts, an .ai/ layer\n" +
			"and review rounds. Without a command it opens a live dashboard; with --once, or when stdout\n" +
			"is not a terminal, it reports and exits.\n\n" +
			"Exit status: 0 clean or done, 1 errors or a refused change, 2 no answer was possible.",
		Version:           version.String(),
		Args:              a.vetDirectory,
		SilenceErrors:     true,
		SilenceUsage:      true,
		ValidArgsFunction: cobra.FixedCompletions(nil, cobra.ShellCompDirectiveFilterDirs),
	}
	root.RunE = func(_ *cobra.Command, args []string) error {
		options := workspace.Options{Sources: flags.sources}
		if len(args) > 0 {
			options.Workspace = a.abs(args[0])
		}
		if root.Flags().Changed("since") && flags.span.Since == "" {
			return errors.New("--since is empty; name a branch, a tag or a commit")
		}
		headless := slices.ContainsFunc(reportFlags, root.Flags().Changed)
		if once || headless || !isTerminal(a.stdout) {
			return a.once(options, flags)
		}
		return a.dashboard(tui.Options{Workspace: options, Poll: poll, Since: flags.span.Since}, flags.baseline)
	}
	root.SetFlagErrorFunc(a.flagError)
	shared := root.PersistentFlags()
	shared.StringVarP(&a.dir, "directory", "C", "", "act as if started in `DIR`")
	shared.StringVar(&a.actor, "by", "", "who is acting (default: git's user.email, else $USER)")
	shared.BoolVar(&a.trustExtensions, "trust-extensions", false, "run the brain's scripts/verify-tree.d/*.py")
	root.Flags().BoolVar(&once, "once", false, "check once, report and exit")
	root.Flags().BoolVar(&flags.span.Staged, "staged", false, "check git's index: what a commit would hold")
	root.Flags().StringVar(&flags.span.Since, "since", "", "only what is new since the merge base of `REV` and HEAD")
	root.Flags().BoolVar(&poll, "poll", false, "look for changes by polling, where the system sends no events")
	root.Flags().StringSliceVar(&flags.sources, "source", nil, "only these sources")
	root.Flags().StringVar(&flags.baseline, "baseline", "", "leave out the findings that `FILE` has accepted")
	const writeUsage = "accept today's findings, in the file of --baseline, else the config's, else " +
		workspace.DefaultBaseline
	root.Flags().BoolVar(&flags.writeBaseline, "write-baseline", false, writeUsage)
	completeFlag(root, "source", workspace.SourceNames()...)
	a.checkFlags(root, &flags)
	a.formats(root, "sarif", "github")
	a.addCommands(root)
	return root
}

func (a *app) addCommands(root *cobra.Command) {
	add := func(title string, commands ...*cobra.Command) {
		root.AddGroup(&cobra.Group{ID: title, Title: title + ":"})
		for _, command := range commands {
			command.GroupID = title
			root.AddCommand(command)
		}
	}
	add("Ask",
		a.changesCommand(), a.contextCommand(), a.searchCommand(), a.showCommand(), a.edgesCommand(),
		a.explainCommand(), a.historyCommand(),
	)
	add("Change",
		a.newCommand(), a.setCommand(), a.transitionCommand(), a.moveCommand(), a.fixCommand(),
		a.reconcileCommand(), a.declineCommand(), a.undoCommand(),
	)
	add("Set up", a.initCommand(), a.setupCommand(), a.demoCommand(), a.doctorCommand(), a.manCommand())
	add("Serve an agent or an editor", a.mcpCommand(), a.hookCommand(), a.lspCommand())
	add("Work with one source",
		a.instructionsCommand(), a.decisionsCommand(), a.contractsCommand(), a.reviewCommand(),
	)
	add("Work in an .ai/ layer", a.planCommand(), a.taskCommand(), a.generateCommand())
	add("Work in a brain or a vault",
		a.threadsCommand(), a.promoteCommand(), a.finalizeCommand(), a.verifyTreeCommand(),
		a.reflectCommand(), a.dreamCommand(),
	)
	root.SetCompletionCommandGroupID("Set up")
	root.SetHelpCommandGroupID("Set up")
	root.InitDefaultHelpCmd()
	if help, _, err := root.Find([]string{"help"}); err == nil {
		help.Args = vetHelpTopic
	}
	root.InitDefaultCompletionCmd()
	if completion, _, err := root.Find([]string{"completion"}); err == nil {
		// Cobra's own prints its help and succeeds, whatever follows.
		completion.Args, completion.RunE = nil, needsMember
	}
}
