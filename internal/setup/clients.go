package setup

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"brainwatch/internal/clients"
)

const serverName = "brainwatch"

// People call the program by a path, or with flags of their own; such an entry is ours all the same.
const program = `(?:^|[\s/\\"'])brainwatch(?:\.exe)?["']?`

var (
	isProgram = regexp.MustCompile(program + `$`)
	runsHook  = regexp.MustCompile(program + `\s(?:[^;&|]*\s)?hook(?:$|[\s;&|"'])`)
	runsOnce  = regexp.MustCompile(program + `\s+--once\b`)
)

func clientTarget(client clients.Client) target {
	draft := func(e *editor) error {
		if err := e.server(client); err != nil {
			return err
		}
		return e.agentHook(client)
	}
	return target{name: client.Name, signs: client.Signs, draft: draft}
}

func (e *editor) server(client clients.Client) error {
	return e.edit(client.MCPFile, func(data []byte) ([]byte, error) {
		if path.Ext(client.MCPFile) == ".toml" {
			return addTOMLServer(data, client.ServersKey, client.Server)
		}
		if slices.ContainsFunc(commandsBelow(data, client.ServersKey), isProgram.MatchString) {
			return data, nil
		}
		return addMember(data, []string{client.ServersKey, serverName}, client.Server)
	})
}

func (e *editor) agentHook(client clients.Client) error {
	if e.hookRuns(client, runsHook) {
		return nil
	}
	for _, other := range clients.All() {
		switch {
		case !e.hookRuns(other, runsHook):
		case other.Name == client.AlsoLoads:
			e.remarkf("%s runs the hook in %s, so it gets no second one.", client.Title, other.HookFile)
			return nil
		case other.AlsoLoads == client.Name:
			const twice = "%s loads %s too; take the hook out of %s, or it runs twice there."
			e.remarkf(twice, other.Title, client.HookFile, other.HookFile)
		}
	}
	if e.hookRuns(client, runsOnce) {
		e.remarkf("%s also runs `brainwatch --once` after each edit; that entry can go.", client.HookFile)
	}
	if client.OnNewHook != "" {
		e.remarkf("%s", client.OnNewHook)
	}
	matcher, command := fmt.Sprintf("%q", client.Matcher), fmt.Sprintf("%q", clients.HookCommand)
	entry := strings.NewReplacer("MATCHER", matcher, "COMMAND", command).Replace(client.Hook)
	return e.edit(client.HookFile, func(data []byte) (_ []byte, err error) {
		if client.HookVersion != "" {
			data, err = addMember(data, []string{"version"}, client.HookVersion)
		}
		if err != nil {
			return nil, err
		}
		return addElement(data, []string{"hooks", client.Event}, entry)
	})
}

func (e *editor) hookRuns(client clients.Client, command *regexp.Regexp) bool {
	return slices.ContainsFunc(commandsBelow(e.text(client.HookFile), "hooks", client.Event), command.MatchString)
}
