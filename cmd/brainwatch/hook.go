package main

import (
	"cmp"
	"os"
	"os/signal"
	"syscall"

	"github.com/spf13/cobra"

	"brainwatch/checks/workspace"
	"brainwatch/internal/hook"
)

// hookCommand returns no error, since a client takes any status but 0 for a failed or blocked step.
// A wrong command line goes into the reply, like every other fault.
func (a *app) hookCommand() *cobra.Command {
	command := a.formats(&cobra.Command{
		Use:   "hook",
		Short: "Tell a coding agent what its edit broke, and which rules it touched",
		Long: "" +
			"An agent's client runs this after an edit, with JSON on stdin; `brainwatch setup` installs " +
			"it. The reply\n" +
			"is the client's JSON, with the errors and warnings that neither HEAD nor the baseline has, and the\n" +
			"invariants annotated at the changed lines. It prints nothing when there is nothing to say, writes no\n" +
			"file, and always exits 0.",
		Args:              cobra.ArbitraryArgs,
		ValidArgsFunction: cobra.NoFileCompletions,
	})
	checkFormat := command.PreRunE
	command.PreRunE = nil
	command.Run = func(_ *cobra.Command, args []string) {
		a.answerHook(cmp.Or(takes(0, 0)(command, args), checkFormat(command, args)))
	}
	command.SetFlagErrorFunc(func(_ *cobra.Command, err error) error {
		a.answerHook(err)
		return nil
	})
	return command
}

func (a *app) answerHook(usage error) {
	if isTerminal(os.Stdin) {
		a.remark("hook reads the JSON of an agent's client; `brainwatch changes` is the report for a person")
		return
	}
	if !hook.IsGuarded() {
		signal.Ignore(syscall.SIGPIPE)
		hook.Guard(a.stdin, a.stdout, os.Args[1:])
		return
	}
	hook.Answer(a.stdin, a.stdout, func() (workspace.Options, error) {
		if usage != nil {
			return workspace.Options{}, usage
		}
		return a.options(workspace.Options{})
	})
}
