// Package layer reads the files of an .ai/ directory. Its root is the directory that holds .ai/. It judges nothing.
package layer

import (
	"cmp"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
)

// The places that every layer has, from its root.
const (
	Dir          = ".ai"
	ManifestPath = Dir + "/manifest.yaml"
)

// Kind is what a file is, by its place.
type Kind string

// The kinds of file. Each is also the space of the keys that find them by name.
const (
	Manifest       Kind = "manifest"
	Policy         Kind = "policy"
	Profile        Kind = "profile"
	Rule           Kind = "rule"
	Prompt         Kind = "prompt"
	Skill          Kind = "skill"
	Decision       Kind = "decision"
	Project        Kind = "project"
	Milestone      Kind = "milestone"
	Issue          Kind = "issue"
	VendorManifest Kind = "vendor manifest"
	Context        Kind = "context"
	Ledger         Kind = "ledger"
	Questions      Kind = "open questions"
	Current        Kind = "current task"
)

// A Layout is what the manifest says. Its paths are from the root.
type Layout struct {
	Local    string
	Sections map[string]string
	// ContextNames are the file names of context documents. Without any there is no context tree.
	ContextNames []string
}

// IsManifest reports whether a manifest is that of a layer, even if it does not parse. Other tools use .ai/ too.
func IsManifest(data []byte) bool {
	schema := cmp.Or(front.ParseLenientYAML(data).Get("schema").Text, front.Guess(data, "schema"))
	return strings.HasPrefix(schema, "ai-repository/")
}

// LayoutOf reads a manifest.
func LayoutOf(manifest front.Value) Layout {
	layout := Layout{
		Local:        path.Join(Dir, cmp.Or(manifest.Get("local").Get("path").Text, "local")),
		Sections:     map[string]string{},
		ContextNames: manifest.Get("context").Get("documents").Texts(),
	}
	for _, section := range manifest.Get("sections").Members() {
		if section.Text != "" {
			layout.Sections[section.Key] = path.Join(Dir, section.Text)
		}
	}
	return layout
}

// Format reads the layer below root, as its manifest lays it out.
func Format(disk model.Disk, root string) model.Format {
	data, _ := model.ReadFile(disk, filepath.Join(root, ManifestPath)) // the manifest's own document reports this
	layout := LayoutOf(front.ParseLenientYAML(data).Value)
	return layout.withDeclaredKinds(disk, root, model.Format{
		Wants: layout.wants, Parse: layout.Parse,
		Outdated: func(_ model.Disk, at string) bool { return at == ManifestPath || at == Dir },
	})
}

func (l Layout) wants(at string, entry model.Entry) model.Want {
	switch {
	case !model.Within(Dir, at) || entry.Name == ".git":
		return model.Skip
	case model.Within(l.Local, at):
		if at == l.Local || at == l.Local+"/state" || l.kindOf(at) != "" {
			return model.Read
		}
		return model.Skip
	case entry.IsDir() || strings.HasSuffix(at, ".md") || l.kindOf(at) != "":
		return model.Read
	}
	return model.Name
}

// below returns the part of a path that lies in a section, or "".
func (l Layout) below(section, at string) string {
	if dir, named := l.Sections[section]; named && len(at) > len(dir) && model.Within(dir, at) {
		return at[len(dir)+1:]
	}
	return ""
}

var (
	stateKinds   = map[string]Kind{"ledger.jsonl": Ledger, "open-questions.md": Questions, "current.yaml": Current}
	decisionName = regexp.MustCompile(`^\d{4}(-[^/]*)?\.md$`)
)

// kindOf is "" for a file that is not checked.
func (l Layout) kindOf(at string) Kind {
	is := func(section, pattern string) bool {
		rest := l.below(section, at)
		matched, _ := path.Match(pattern, rest) // the patterns are well formed
		return rest != "" && matched
	}
	switch name := path.Base(at); {
	case at == ManifestPath:
		return Manifest
	case model.Within(l.Local, at):
		return stateKinds[strings.TrimPrefix(at, l.Local+"/state/")]
	case slices.Contains(l.ContextNames, name):
		return Context
	case name == "README.md" || name[0] == '.':
		return ""
	case is("project", "issues/*.yaml"):
		return Issue
	case is("project", "milestones/*.yaml"):
		return Milestone
	case is("project", "project.yaml"):
		return Project
	case at == l.Sections["policy"]:
		return Policy
	case is("profiles", "*.yaml"):
		return Profile
	case is("rules", "vendor/*/manifest.yaml"):
		return VendorManifest
	case l.below("rules", at) != "" && strings.HasSuffix(name, ".md"):
		return Rule
	case is("prompts", "*.md"):
		return Prompt
	case is("skills", "*/SKILL.md"):
		return Skill
	case decisionName.MatchString(l.below("adrs", at)):
		return Decision
	}
	return ""
}
