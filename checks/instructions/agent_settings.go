package instructions

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/jsonc"

	"brainwatch/checks"
	"brainwatch/model/instructions"
	"brainwatch/model/markdown"
)

// A settingsFile is an agent's configuration in the workspace. Where apply fails, it changes nothing.
type settingsFile struct {
	path  string
	apply func(row *agent, data []byte) error
}

// configured returns the row as the workspace's settings leave it. With an error, that is the default one.
func (a agent) configured(view checks.View) (agent, error) {
	if a.settings.apply == nil {
		return a, nil
	}
	data, err := view.Read(a.settings.path)
	if errors.Is(err, fs.ErrNotExist) {
		return a, nil
	} else if unread, ok := errors.AsType[*fs.PathError](err); ok {
		return a, fmt.Errorf("%s: %w", a.settings.path, unread.Err)
	}
	data = bytes.TrimPrefix(data, []byte(markdown.BOM))
	if len(bytes.TrimSpace(data)) == 0 {
		return a, nil
	}
	err = a.settings.apply(&a, data)
	if malformed, ok := errors.AsType[*toml.DecodeError](err); ok {
		line, _ := malformed.Position()
		return a, fmt.Errorf("%s:%d: %w", a.settings.path, line, err)
	} else if malformed, ok := errors.AsType[*json.SyntaxError](err); ok {
		return a, fmt.Errorf("%s:%d: %w", a.settings.path, lineAt(data, int(malformed.Offset)-1), err)
	} else if err != nil {
		return a, fmt.Errorf("%s: %w", a.settings.path, err)
	}
	return a, nil
}

// lineAt is the line of the byte at offset.
func lineAt(data []byte, offset int) int {
	return 1 + bytes.Count(data[:min(max(offset, 0), len(data))], []byte("\n"))
}

func applyCodexSettings(row *agent, data []byte) error {
	var settings struct {
		Budget *int `toml:"project_doc_max_bytes"`
	}
	if err := toml.Unmarshal(data, &settings); err != nil {
		return err
	}
	if settings.Budget == nil {
		return nil
	} else if *settings.Budget < 0 {
		return fmt.Errorf("project_doc_max_bytes is %d, which is no size", *settings.Budget)
	}
	row.budget = settings.Budget
	return nil
}

// applyGeminiSettings puts the names in context.fileName in the place of GEMINI.md. Gemini allows comments there.
func applyGeminiSettings(row *agent, data []byte) error {
	data = jsonc.ToJSON(data)
	if err := json.Unmarshal(data, new(json.RawMessage)); err != nil {
		return err
	}
	var memory []place
	for _, name := range instructions.GeminiNames(data) {
		memory = append(memory, place{file: name, imports: true})
	}
	row.places = slices.Concat(memory, row.places[1:])
	return nil
}
