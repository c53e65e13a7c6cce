package review

import (
	"embed"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"text/template"
	"unicode/utf8"

	"brainwatch/checks"
	"brainwatch/model/review"
)

// promptFiles holds a role for each stage, which a repository may replace, and the frame around it, which stays:
// the frame says what record will refuse.
//
//go:embed prompt.md roles/*.md
var promptFiles embed.FS

const seatsDir = ".brainwatch/seats"

// A Prompt is all that a fresh agent needs to fill a stage.
type Prompt struct {
	Stage string `json:"stage"`
	Text  string `json:"prompt"`
}

// Implicator lists the contract records that the change between two commits may bear on.
type Implicator func(base, snapshot string) ([]checks.Implicated, error)

// A frame is what prompt.md is filled from. It knows the unit only by the brief, so it can give away no more.
type frame struct {
	Brief
	Stage, Dir, Role string
	Contracts        []checks.Implicated

	schema review.Schema
}

// Has reports whether the stage's result has a member.
func (f frame) Has(member string) bool {
	_, has := f.schema.Properties[member]
	return has
}

func (f frame) Writes() bool        { return f.Has("startSha") }
func (f frame) OfSpec() bool        { return !f.Has("snapshotSha") }
func (f frame) HasSpec() bool       { return f.Spec != nil && f.Spec.Exists() }
func (f frame) HasDirectives() bool { return f.Directives != nil && f.Directives.Exists() }
func (f frame) BriefJSON() string   { return string(review.Encode(f.Brief)) }
func (f frame) SchemaJSON() string  { return string(review.Encode(f.schema)) }

// PromptFor joins a stage's role, its brief and the schema of its result.
func PromptFor(view checks.View, unit, stage string, implicated Implicator) (string, error) {
	brief, err := BriefFor(view, unit, stage)
	if err != nil {
		return "", err
	}
	if brief.Base == "" {
		return "", fmt.Errorf("the unit.json of %s cannot be used; `brainwatch review status %s` says why", unit, unit)
	}
	filled := frame{Brief: brief, Stage: stage, Dir: view.Site().Workspace, schema: review.ShapeOf(stage).Schema()}
	filled.Role, err = roleOf(view, stage)
	if err != nil {
		return "", err
	}
	if (stage == review.Correctness || stage == review.ProjectRules) && brief.Base != brief.Snapshot {
		filled.Contracts, err = implicated(brief.Base, brief.Snapshot)
		if err != nil {
			return "", fmt.Errorf("finding the contract records for %s: %w", stage, err)
		}
	}
	layout, err := template.New("prompt.md").Funcs(template.FuncMap{"oneLine": collapsed}).ParseFS(promptFiles, "*.md")
	if err != nil {
		return "", err
	}
	var text strings.Builder
	err = layout.Execute(&text, filled)
	return text.String(), err
}

// roleOf prefers the role in the caller's work tree, then that in the main one, then the built-in one.
func roleOf(view checks.View, stage string) (string, error) {
	name := stage + ".md"
	for _, top := range []string{view.Site().Workspace, filepath.Dir(view.Dir())} {
		dir := filepath.Join(top, filepath.FromSlash(seatsDir))
		if !view.Stat(dir).IsDir() {
			continue
		}
		entries, err := view.ReadDir(dir)
		if err != nil {
			return "", err
		}
		for _, entry := range entries {
			if strings.EqualFold(entry.Name, name) {
				return ownRole(view, filepath.Join(dir, entry.Name))
			}
		}
	}
	role, err := promptFiles.ReadFile("roles/" + name)
	if errors.Is(err, fs.ErrNotExist) {
		role, err = promptFiles.ReadFile("roles/lens.md")
	}
	return strings.TrimSpace(string(role)), err
}

func ownRole(view checks.View, path string) (string, error) {
	data, err := view.Read(path)
	role := strings.TrimSpace(strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n"))
	switch {
	case err != nil:
		return "", fmt.Errorf("the role in %s cannot be read: %w", path, err)
	case !utf8.ValidString(role) || strings.ContainsRune(role, 0):
		return "", fmt.Errorf("the role in %s is not UTF-8 text", path)
	case role == "":
		return "", fmt.Errorf("the role in %s is empty; write one, or delete the file to use the built-in one", path)
	}
	return role, nil
}
