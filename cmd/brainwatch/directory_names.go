package main

import (
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"brainwatch/checks/workspace"
)

// What the first release knew. Any other word was a DIR to it, and a line that worked then keeps its meaning.
var (
	firstCommands = []string{
		"completion", "context", "contracts", "decline", "demo", "doctor", "dream", "edges", "explain", "fix", "help",
		"history", "init", "man", "mcp", "new", "plan", "reconcile", "reflect", "review", "search", "set", "threads",
		"transition", "undo", "verify-tree",
	}
	firstFlags = []string{
		"baseline", "by", "check", "directory", "dry-run", "format", "json", "once", "path", "poll", "rebuild-index",
		"source", "staging", "thread", "trust-extensions", "warnings-as-errors", "write-baseline",
	}
	firstFormats = []string{"human", "json", "sarif", "github"}
	firstSources = []string{"brain", "vault", "contracts", "layer", "review"}
)

// yieldToDirectory takes a later command out of root where the arguments use its name for a directory.
func (a *app) yieldToDirectory(root *cobra.Command, args []string) {
	command, _, err := root.Find(args)
	isLater := err == nil && command.Parent() == root && !slices.Contains(firstCommands, command.Name())
	if isLater && namesDirectory(a, args) {
		root.RemoveCommand(command)
	}
}

func namesDirectory(a *app, args []string) bool {
	trial := &app{stdin: a.stdin, stdout: a.stdout, stderr: a.stderr}
	bare := trial.rootCommand()
	if bare.ParseFlags(args) != nil || bare.Flags().NArg() != 1 {
		return false
	}
	if bare.Flags().Changed("once") || bare.Flags().Changed("rebuild-index") {
		return true
	}
	hasLaterFlag := false
	bare.Flags().Visit(func(flag *pflag.Flag) {
		hasLaterFlag = hasLaterFlag || !slices.Contains(firstFlags, flag.Name)
	})
	if hasLaterFlag || !slices.Contains(firstFormats, trial.format) {
		return false
	}
	dir := trial.abs(bare.Flags().Arg(0))
	options := workspace.Options{Dir: dir, Workspace: dir, Sources: firstSources, Once: true, AllowBadConfig: true}
	_, err := workspace.Open(options)
	return err == nil
}
