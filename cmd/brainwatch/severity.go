package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"brainwatch/checks"
)

var severities = []string{string(checks.Error), string(checks.Warning), string(checks.Note)}

// severityFlag gives a command that reports findings its --severity.
func severityFlag(command *cobra.Command, into *checks.Severity) {
	const usage = "leave out what is milder than `LEVEL`: error, warning or note"
	command.Flags().Var((*severityValue)(into), "severity", usage)
	completeFlag(command, "severity", severities...)
}

type severityValue checks.Severity

func (v *severityValue) String() string { return string(*v) }

func (v *severityValue) Type() string { return "string" }

func (v *severityValue) Set(text string) error {
	if !slices.Contains(severities, text) {
		return errors.New("it must be error, warning or note")
	}
	*v = severityValue(text)
	return nil
}
