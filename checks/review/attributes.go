package review

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"brainwatch/model/ignore"
	"brainwatch/model/markdown"
)

// attributes are the .gitattributes files of one commit. Git before 2.40 can read
// them only from a checkout or an index.
type attributes struct {
	// lines run from the weakest to the strongest.
	lines  []attributeLine
	macros map[string][]string
}

type attributeLine struct {
	pattern ignore.Rules
	states  []string
}

// attributesOf reads the files of a commit that bear on some paths.
func (c *commits) attributesOf(commit string, paths []string) attributes {
	dirs := []string{""}
	for _, at := range paths {
		for dir := path.Dir(at); dir != "."; dir = path.Dir(dir) {
			dirs = append(dirs, dir)
		}
	}
	dirs = sorted(dirs) // which puts each before those below it
	names := make([]string, len(dirs))
	for i, dir := range dirs {
		names[i] = commit + ":" + path.Join(dir, ".gitattributes")
	}
	files := c.files(names...)
	all := attributes{macros: map[string][]string{"binary": {"-diff", "-merge", "-text"}}}
	for i, dir := range dirs {
		for line := range markdown.Lines(files[names[i]]) {
			all.add(dir, strings.TrimSpace(string(line.Text)))
		}
	}
	return all
}

func (a *attributes) add(dir, line string) {
	pattern, states := splitAttributeLine(line)
	switch macro, isMacro := strings.CutPrefix(pattern, "[attr]"); {
	case isMacro && dir == "":
		a.macros[macro] = states
	case !isMacro && !strings.HasPrefix(pattern, "!"): // git passes over macros below the top, and negated patterns
		a.lines = append(a.lines, attributeLine{ignore.Rules{}.With(dir, []byte(pattern)), states})
	}
}

func splitAttributeLine(line string) (pattern string, states []string) {
	if quoted, err := strconv.QuotedPrefix(line); err == nil && line[0] == '"' {
		pattern, _ = strconv.Unquote(quoted) // it has just been found sound
		return pattern, strings.Fields(line[len(quoted):])
	}
	if fields := strings.Fields(line); len(fields) > 0 {
		return fields[0], fields[1:]
	}
	return "", nil
}

// of returns each attribute of a file as it is written: NAME, -NAME, !NAME or NAME=VALUE.
func (a *attributes) of(file string) map[string]string {
	decided := map[string]string{}
	for _, line := range slices.Backward(a.lines) {
		if line.pattern.Ignored(file, false) {
			a.decide(decided, line.states)
		}
	}
	return decided
}

// decide takes the states that nothing stronger has decided, and expands a macro that is set.
func (a *attributes) decide(decided map[string]string, states []string) {
	for _, state := range slices.Backward(states) {
		name, _, _ := strings.Cut(strings.TrimLeft(state, "-!"), "=")
		if decided[name] == "" {
			decided[name] = state
			a.decide(decided, a.macros[state])
		}
	}
}
