package checks

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
	"brainwatch/model/store"
)

// Body is what follows the H1 of a new artifact: the BodyInput, else the team's template for the kind, else the
// sections. A section is the text of a `##` heading, and may go on with further lines.
// The result has LF endings, and no line ending at its start or end.
func Body(draft *Draft, kind string, values Values, sections ...string) (string, error) {
	if body := values.Body(); body != "" {
		return body, nil
	}
	view := draft.View()
	switch template, err := view.Template(TemplatePath(kind)); {
	case err == nil:
		return trimBody(string(template[BodyStart(template):])), nil
	case !errors.Is(err, fs.ErrNotExist):
		return "", err
	}
	var parts []string
	for _, section := range sections {
		parts = append(parts, "## "+trimBody(section))
	}
	return strings.Join(parts, "\n\n"), nil
}

// Body is the BodyInput as the function Body gives it, or empty.
func (v Values) Body() string { return trimBody(v[BodyInput]) }

// trimBody keeps the indent of the first line and the spaces after the last, which mean something in Markdown.
func trimBody(text string) string {
	text = strings.ReplaceAll(strings.TrimPrefix(text, markdown.BOM), "\r\n", "\n")
	if strings.TrimSpace(text) == "" {
		return ""
	}
	return strings.Trim(text, "\n")
}

// TemplatePath is where a team keeps its template for a kind, from the workspace.
func TemplatePath(kind string) string { return store.DirName + "/templates/" + kind + ".md" }

// Template reads a template, by its path from the workspace, and drops its BOM. An absent one is fs.ErrNotExist.
func (v View) Template(file string) ([]byte, error) {
	workspace := v.Site().Workspace
	abs := filepath.Join(workspace, filepath.FromSlash(file))
	data, err := v.Read(abs)
	if err != nil {
		return nil, fmt.Errorf("the template %s: %w", file, withoutPath(err))
	}
	// A file that only an overlay has cannot be resolved, and is no link.
	resolved, err := filepath.EvalSymlinks(abs)
	top, topErr := filepath.EvalSymlinks(workspace)
	if err == nil && topErr == nil && !model.Within(top, resolved) {
		return nil, Refuse("the template %s is a link that leads out of the workspace", file)
	}
	if err := VetText(data); err != nil {
		return nil, fmt.Errorf("%s:%w", file, err)
	}
	return bytes.TrimPrefix(data, []byte(markdown.BOM)), nil
}

// VetText says, after the number of the line, why data cannot be a part of a Markdown file.
func VetText(data []byte) error {
	number := 0
	for line := range bytes.Lines(data) {
		number++
		if !utf8.Valid(line) || bytes.IndexByte(line, 0) >= 0 {
			return fmt.Errorf("%d: this is not UTF-8 text; save the file as UTF-8", number)
		}
	}
	return nil
}

// BodyStart is the offset of what follows a file's frontmatter, and its H1 if that comes next.
func BodyStart(data []byte) int {
	start := front.Parse(data).BodyOffset
	rest := bytes.TrimLeft(data[start:], "\r\n")
	first, after, _ := bytes.Cut(rest, []byte("\n"))
	second, afterRule, _ := bytes.Cut(after, []byte("\n"))
	switch rule := bytes.TrimSpace(second); {
	case bytes.HasPrefix(first, []byte("# ")), string(bytes.TrimSpace(first)) == "#":
		return len(data) - len(after)
	case len(rule) > 0 && len(bytes.Trim(rule, "=")) == 0:
		return len(data) - len(afterRule)
	}
	return start
}

func vetBody(_ View, body string) error {
	if err := VetText([]byte(body)); err != nil {
		return fmt.Errorf("the body, line %w", err)
	}
	return nil
}

func isBody(input Input) bool { return input.Name == BodyInput }
