package instructions

import (
	"bytes"
	"encoding/json"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"brainwatch/model/markdown"
)

// PackageFile is the manifest of npm and pnpm.
const PackageFile = "package.json"

// Targets are what one or more manifests define: package.json files, makefiles or justfiles.
type Targets struct {
	// Names may hold a %, as a pattern rule does.
	Names []string
	// Includes are the other files that a manifest reads, from its directory.
	Includes []string
	// Open is set when there may be any target at all, which only running the program would tell.
	Open bool
}

// Reads reports whether a file of this name is one of the program's manifests.
func (t Program) Reads(name string) bool {
	switch t {
	case Make:
		return name == "Makefile" || name == "makefile" || name == "GNUmakefile" || path.Ext(name) == ".mk"
	case Just:
		return strings.EqualFold(strings.TrimPrefix(name, "."), "justfile") || path.Ext(name) == ".just"
	}
	return name == PackageFile
}

// Parse reads one of the program's manifests.
func (t Program) Parse(data []byte) Targets {
	switch t {
	case Make:
		return parseMakefile(data)
	case Just:
		return parseJustfile(data)
	}
	return parsePackage(data)
}

// Allow reports whether an invocation may work with these targets.
func (t Targets) Allow(run Invocation) bool {
	switch {
	case t.Open, run.Program == Npm && run.Target == "env": // npm has that script built in
		return true
	case run.Program == Just:
		isUndefined := func(part string) bool { return !slices.Contains(t.Names, part) }
		return !slices.ContainsFunc(strings.Split(run.Target, "::"), isUndefined)
	}
	return slices.ContainsFunc(t.Names, func(name string) bool {
		prefix, suffix, isPattern := strings.Cut(name, "%")
		if run.Program != Make || !isPattern {
			return name == run.Target
		}
		stem, begins := strings.CutPrefix(run.Target, prefix)
		return begins && len(stem) > len(suffix) && strings.HasSuffix(stem, suffix)
	})
}

func parsePackage(data []byte) Targets {
	var manifest struct {
		Scripts map[string]json.RawMessage `json:"scripts"`
	}
	err := json.Unmarshal(bytes.TrimPrefix(data, []byte(markdown.BOM)), &manifest)
	return Targets{Names: slices.Sorted(maps.Keys(manifest.Scripts)), Open: err != nil}
}

var (
	justName       = regexp.MustCompile(`^(?:alias|mod\??)\s+([\w-]+)\s*(?::=|['"#]|$)`)
	justImport     = regexp.MustCompile(`^(?:import\??|mod\??\s+[\w-]+)\s+['"]([^'"]+)['"]`)
	justAssignment = regexp.MustCompile(`^(?:(?:export|set|alias)\s+)?[\w-]+\s*:=`)
	justRecipe     = regexp.MustCompile(`^(?:\[.*?\]\s*)*@?([A-Za-z_][\w-]*)(?:\s.*)?:`)
)

func parseJustfile(data []byte) Targets {
	var targets Targets
	for _, line := range logicalLines(data) {
		if match := justImport.FindStringSubmatch(line); match != nil {
			targets.Includes = append(targets.Includes, match[1])
		}
		if match := justName.FindStringSubmatch(line); match != nil {
			targets.Names = append(targets.Names, match[1])
		} else if match := justRecipe.FindStringSubmatch(line); match != nil && !justAssignment.MatchString(line) {
			targets.Names = append(targets.Names, match[1])
		}
	}
	return targets
}

// logicalLines joins each line that ends in a backslash to the next.
func logicalLines(data []byte) []string {
	var lines []string
	var begun strings.Builder
	for line := range markdown.Lines(data) {
		text, continues := bytes.CutSuffix(line.Text, []byte(`\`))
		begun.Write(text)
		if continues {
			begun.WriteByte(' ')
			continue
		}
		lines = append(lines, begun.String())
		begun.Reset()
	}
	return append(lines, begun.String())
}
