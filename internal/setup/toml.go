package setup

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"brainwatch/model/markdown"
)

// addTOMLServer appends our table below key, unless a server there is ours.
func addTOMLServer(data []byte, key, settings string) ([]byte, error) {
	document, err := parseTOML(data)
	if err != nil {
		return nil, err
	}
	servers, isTable := document[key].(map[string]any)
	if !isTable && document[key] != nil {
		return nil, fmt.Errorf("%s must be a table", key)
	}
	for name, server := range servers {
		table, _ := server.(map[string]any)
		command, _ := table["command"].(string)
		if name == serverName || isProgram.MatchString(command) {
			return data, nil
		}
	}
	table := fmt.Sprintf("[%s.%s]\n%s", key, serverName, settings)
	if len(data) > 0 {
		table = "\n" + table
	}
	data = appendLines(data, table)
	if _, err := parseTOML(data); err != nil {
		const inline = "%s is an inline table, which nothing can extend; add `%s = {%s}` to it"
		return nil, fmt.Errorf(inline, key, serverName, strings.ReplaceAll(settings, "\n", ", "))
	}
	return data, nil
}

func parseTOML(data []byte) (map[string]any, error) {
	var document map[string]any
	err := toml.Unmarshal(bytes.TrimPrefix(data, []byte(markdown.BOM)), &document)
	if err == nil {
		return document, nil
	}
	cause := strings.TrimPrefix(err.Error(), "toml: ")
	if placed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, column := placed.Position()
		cause = fmt.Sprintf("line %d, column %d: %s", line, column, cause)
	}
	return nil, fmt.Errorf("it does not parse as TOML: %s", cause)
}
