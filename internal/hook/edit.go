package hook

import (
	"bytes"
	"cmp"
	"encoding/json"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"brainwatch/internal/clients"
	"brainwatch/model/markdown"
)

var (
	editingTool = regexp.MustCompile(`(?i)edit|write|replace|create|patch`)
	patchHeader = regexp.MustCompile(`(?m)^\*\*\* (?:(?:Update|Add|Delete) File|Move to): (.+)$`)
)

// An edit is what a client says after a tool has changed files.
type edit struct {
	event string
	reply clients.Reply
	// cwd and paths are as the client spelt them, and may be empty.
	cwd   string
	paths []string
}

// An object is a JSON object whose members are read one by one, so that an odd one spoils no other.
type object map[string]json.RawMessage

// decode returns the zero value for JSON of another shape.
func decode[T any](data []byte) T {
	var value, zero T
	if json.Unmarshal(data, &value) != nil {
		return zero
	}
	return value
}

func (o object) text(key string) string { return decode[string](o[key]) }

// parseEdit reports false for input that no client sends after an edit.
func parseEdit(input []byte) (edit, bool) {
	message := decode[object](bytes.TrimPrefix(input, []byte(markdown.BOM)))
	event := cmp.Or(message.text("hook_event_name"), message.text("hookEventName"))
	all := clients.All()
	sender := slices.IndexFunc(all, func(client clients.Client) bool { return client.Event == event })
	if sender < 0 || !editingTool.MatchString(message.text("tool_name")) {
		return edit{}, false
	}
	paths := pathsIn(decode[object](message["tool_input"]))
	return edit{event: event, reply: all[sender].Reply, cwd: message.text("cwd"), paths: paths}, true
}

// pathsIn tries the keys of every client, since several share an event, and some load the hooks of others.
func pathsIn(input object) []string {
	var paths []string
	for _, client := range clients.All() {
		for _, key := range client.PathKeys {
			paths = append(paths, pathsAt(input[key])...)
		}
		if client.PatchKey != "" {
			paths = append(paths, patchedPaths(input.text(client.PatchKey))...)
		}
	}
	return withoutRepeats(paths)
}

// pathsAt reads a path, or a list whose items are paths or inputs of their own.
func pathsAt(value json.RawMessage) []string {
	if path := decode[string](value); path != "" {
		return []string{path}
	}
	var paths []string
	for _, item := range decode[[]json.RawMessage](value) {
		if path := decode[string](item); path != "" {
			paths = append(paths, path)
		} else {
			paths = append(paths, pathsIn(decode[object](item))...)
		}
	}
	return paths
}

func patchedPaths(patch string) []string {
	var paths []string
	for _, header := range patchHeader.FindAllStringSubmatch(patch, -1) {
		paths = append(paths, strings.TrimSpace(header[1]))
	}
	return paths
}

func withoutRepeats(paths []string) []string {
	seen := map[string]bool{}
	return slices.DeleteFunc(paths, func(path string) bool {
		isRepeat := seen[path]
		seen[path] = true
		return isRepeat
	})
}

// place returns the agent's directory and the edited files, absolute and spelt as a workspace spells them.
// A file that is a symbolic link is there twice: as the link, and as what was written through it.
func (e edit) place(ownDir string) (cwd string, files []string) {
	cwd = resolved(absolute(ownDir, e.cwd))
	for _, path := range e.paths {
		path = absolute(cwd, path)
		files = append(files, filepath.Join(resolved(filepath.Dir(path)), filepath.Base(path)), resolved(path))
	}
	return cwd, withoutRepeats(files)
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// resolved follows the symbolic links in as much of a path as exists, since an edit may have deleted the rest.
func resolved(path string) string {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		return target
	}
	parent := filepath.Dir(path)
	if parent == path {
		return path
	}
	return filepath.Join(resolved(parent), filepath.Base(path))
}
