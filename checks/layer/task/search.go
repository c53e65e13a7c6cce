package task

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"unicode"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
	"brainwatch/model/markdown"
)

// A Match is a line that holds the text. Its path is from the workspace.
type Match struct {
	Kind string `json:"kind"`
	Path string `json:"path"`
	Line int    `json:"line"`
	Text string `json:"text"`
}

// A shelf is one kind of record, with the files that hold it, by path.
type shelf struct {
	kind  string
	files func(c *Context) ([]string, error)
}

var shelves = []shelf{
	{"handover", searchedDir("handovers")},
	{"checkpoint", searchedDir("checkpoints")},
	{"decision", searchedFile("decisions.md")},
	{"question", searchedFile("open-questions.md")},
	{"prompt", searchedPrompts},
	{"history", searchedFile("ledger.jsonl")},
}

// SearchKinds lists the kinds of record in the order of their matches.
func SearchKinds() []string {
	var kinds []string
	for _, shelf := range shelves {
		kinds = append(kinds, shelf.kind)
	}
	return kinds
}

// Search finds a literal text, in any letter case, in the records of some kinds, or of all.
func Search(c *Context, text string, kinds []string) ([]Match, error) {
	if err := vetSearch(text, kinds); err != nil {
		return nil, err
	}
	matches := []Match{}
	for _, shelf := range shelves {
		if len(kinds) > 0 && !slices.Contains(kinds, shelf.kind) {
			continue
		}
		found, err := shelf.search(c, caseless(text))
		if err != nil {
			return nil, err
		}
		matches = append(matches, found...)
	}
	return matches, nil
}

func vetSearch(text string, kinds []string) error {
	if text == "" || strings.ContainsFunc(text, unicode.IsControl) {
		return fmt.Errorf("cannot search for %q; give one line of text, without control characters", text)
	}
	for _, kind := range kinds {
		if !slices.Contains(SearchKinds(), kind) {
			return fmt.Errorf("--kind is %q; choose %s", kind, checks.OneOf(SearchKinds()))
		}
	}
	return nil
}

// caseless goes through upper case, since some letters have two lower ones.
func caseless(text string) string { return strings.ToLower(strings.ToUpper(text)) }

func (s shelf) search(c *Context, wanted string) ([]Match, error) {
	files, err := s.files(c)
	if err != nil && !errors.Is(err, fs.ErrNotExist) {
		return nil, err
	}
	var matches []Match
	for _, file := range files {
		data, err := c.View.Read(file)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return nil, err
		}
		shown := model.Relative(c.View.Site().Workspace, c.View.Abs(file))
		for line := range markdown.Lines(data) {
			if text := string(line.Text); strings.Contains(caseless(text), wanted) {
				matches = append(matches, Match{Kind: s.kind, Path: shown, Line: line.Number, Text: text})
			}
		}
	}
	return matches, nil
}

func searchedFile(name string) func(*Context) ([]string, error) {
	return func(c *Context) ([]string, error) { return []string{c.Path(name)}, nil }
}

func searchedDir(name string) func(*Context) ([]string, error) {
	return func(c *Context) ([]string, error) {
		dir := c.Path(name)
		entries, err := c.View.ReadDir(dir)
		var files []string
		for _, entry := range entries {
			if !entry.IsDir() && strings.HasSuffix(entry.Name, ".md") {
				files = append(files, path.Join(dir, entry.Name))
			}
		}
		slices.Sort(files)
		return files, err
	}
}

func searchedPrompts(c *Context) ([]string, error) {
	var files []string
	for _, document := range checks.All[*layer.Document](c.View) {
		if document.Kind == layer.Prompt {
			files = append(files, document.Path)
		}
	}
	return files, nil
}
