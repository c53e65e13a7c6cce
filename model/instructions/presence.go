package instructions

import (
	"path"
	"slices"
	"strings"

	"brainwatch/model"
)

// shelfNames are the directories of a tool in which a file of any name may be instructions.
var shelfNames = []string{"rules", "agents", "commands", "instructions", "skills"}

// IsMark reports whether a file or directory of this name can show that a workspace has instructions.
func IsMark(name string) bool {
	switch {
	case name == SkillFile, name == ignoreFile, name == path.Base(copilotMemory), name == path.Base(GeminiSettings):
		return true
	case slices.Contains(memoryNames, name), slices.Contains(shelfNames, name), slices.Contains(skillTools, Tool(name)):
		return true
	}
	return name == string(Copilot) || strings.HasSuffix(name, ".mdc") || strings.HasSuffix(name, CopilotRuleSuffix)
}

// Present reports whether the surveyed workspace has instructions, or a failed attempt at some.
func Present(survey *model.Survey, ownedEarlier func(abs string) bool) bool {
	marks := survey.Marks(IsMark)
	if len(marks) == 0 {
		return false
	}
	d := newDiscovery(survey.Disk, survey.Dir, ownedEarlier)
	if slices.Contains(marks, GeminiSettings) {
		marks = append(marks, slices.DeleteFunc(slices.Clone(d.geminiNames), func(at string) bool {
			return !survey.Sees(at)
		})...)
	}
	return slices.ContainsFunc(marks, d.shows) || slices.ContainsFunc(marks, d.holds)
}

// shows reports whether one entry is reason enough for the source.
func (d *discovery) shows(at string) bool {
	kind := d.placeOf(at).Kind
	if kind == "" && !isAgentDirectory(at) || !d.admits(at) {
		return false
	}
	switch entry := d.disk.Stat(d.abs(at)); {
	case entry.Kind == model.BrokenLink:
		return d.missesLink(at)
	case entry.Link && (d.isForeign(d.realPath(at)) || !d.admits(d.realPath(at))):
		return false
	case entry.IsDir():
		return entry.Link && kind == ""
	case kind == Misnamed:
		data, _ := model.ReadFile(d.disk, d.abs(at)) // what cannot be read has no keys
		rule := Document{Kind: Misnamed}
		rule.readFrontmatter(data)
		return rule.Front.Has("applyTo")
	default:
		return entry.Kind == model.Regular && kind != ""
	}
}

// holds reports whether a tool's shelf has such an entry.
func (d *discovery) holds(dir string) bool {
	if !slices.Contains(shelfNames, path.Base(dir)) || !isAgentDirectory(dir) || d.disk.Stat(d.abs(dir)).Link {
		return false
	}
	files, _ := d.walk(dir, nil, func(string, model.Entry) bool { return true })
	return slices.ContainsFunc(files, d.shows)
}

// IsPlace reports whether agents look for a file at this path, as far as the path alone tells.
func IsPlace(at string) bool { return placeOf(at, nil).Kind.Listed() && !new(scope).skips(at) }
