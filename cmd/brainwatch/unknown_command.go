package main

import (
	"cmp"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"brainwatch/checks"
	"brainwatch/model/nearest"
	"brainwatch/views"
)

// noSuchCommand is the error for a word that is none of a command's members.
func noSuchCommand(parent *cobra.Command, word string) error {
	typed := strings.TrimPrefix(parent.CommandPath()+" "+word, parent.Root().Name()+" ")
	what := "command"
	if !parent.HasParent() {
		what = "command or directory"
	}
	hint := cmp.Or(nearestCommand(parent, word), "; `"+parent.CommandPath()+" --help` lists the commands")
	return fmt.Errorf("there is no such %s: %q%s", what, typed, hint)
}

// nearestCommand looks among the members, and also for a member's member that was given without its group.
func nearestCommand(parent *cobra.Command, word string) string {
	var names, nested []string
	for _, member := range parent.Commands() {
		if member.Hidden {
			continue
		}
		names = append(names, member.Name())
		if slices.Contains(memberNames(member), word) {
			nested = append(nested, member.Name()+" "+word)
		}
	}
	if len(nested) > 0 {
		return "; did you mean " + strings.Join(nested, " or ") + "?"
	}
	if closest := nearest.NewIndex(names).Within(word, 1); len(closest) > 0 {
		names = closest
	}
	return nearest.DidYouMean(word, names)
}

func memberNames(group *cobra.Command) []string {
	return views.Each(group.Commands(), (*cobra.Command).Name)
}

func needsMember(group *cobra.Command, args []string) error {
	if len(args) > 0 {
		return noSuchCommand(group, args[0])
	}
	return fmt.Errorf("%s is followed by %s", group.Name(), checks.OneOf(memberNames(group)))
}

// vetDirectory checks the arguments of a line without a command: one directory at most.
func (a *app) vetDirectory(root *cobra.Command, args []string) error {
	switch {
	case len(args) == 0 || a.isDirectory(args[0]):
		return takes(0, 1)(root, args)
	case root.Flags().Changed("once") || strings.ContainsAny(args[0], `/\`):
		return fmt.Errorf("%q is neither a directory nor a command%s", args[0], nearestCommand(root, args[0]))
	}
	return noSuchCommand(root, args[0])
}

func (a *app) isDirectory(name string) bool {
	info, err := os.Stat(a.abs(name))
	return err == nil && info.IsDir()
}

// flagError blames a mistyped command, and not the flag that only the intended one has.
func (a *app) flagError(command *cobra.Command, err error) error {
	words := command.Flags().Args()
	if command.HasSubCommands() && len(words) > 0 && !a.isDirectory(words[0]) {
		return noSuchCommand(command, words[0])
	}
	return fmt.Errorf("%w; see `%s --help`", err, command.CommandPath())
}

// vetHelpTopic keeps `help WORD` from answering with the help of another command.
func vetHelpTopic(help *cobra.Command, args []string) error {
	command, rest, err := help.Root().Find(args)
	if err == nil && len(rest) > 0 && command.HasSubCommands() {
		return noSuchCommand(command, rest[0])
	}
	return err
}
