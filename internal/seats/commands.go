package seats

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
)

// commands are by stage. The plain one is under "".
type commands map[string]string

func (c commands) of(stage string) string { return cmp.Or(c[stage], c[""]) }

func parseCommands(seats, stages []string) (commands, error) {
	if len(seats) == 0 {
		return nil, errors.New("--seat is needed: the command that fills a seat, given its prompt on stdin")
	}
	parsed := commands{}
	for _, seat := range seats {
		stage, command, hasPrefix := strings.Cut(seat, "=")
		if !hasPrefix || !slices.Contains(stages, stage) {
			stage, command = "", seat
		}
		if strings.TrimSpace(command) == "" {
			return nil, fmt.Errorf("--seat %q has no command", seat)
		}
		if earlier, isTaken := parsed[stage]; isTaken {
			const twice = "--seat gives two commands for %s: %q and %q"
			return nil, fmt.Errorf(twice, cmp.Or(stage, "every stage (X= is a prefix only if X is a stage)"),
				earlier, command)
		}
		parsed[stage] = command
	}
	return parsed, nil
}
