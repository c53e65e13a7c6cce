package kinds

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/kinds"
	"brainwatch/model/store"
)

// InitArgument is the word after `init` that declares a kind.
const InitArgument = "kind"

// The inputs of `init kind`. The directory is absolute, or from the workspace.
const (
	NameInput = "NAME"
	DirInput  = "DIR"
)

const configFile = store.DirName + "/config.yaml"

var globEscaper = strings.NewReplacer(`\`, `\\`, "*", `\*`, "?", `\?`, "[", `\[`, "]", `\]`, "{", `\{`, "}", `\}`)

// initAction is unjudged, since finding the errors in the files is its purpose.
func initAction() checks.Action {
	return checks.Action{
		Kind: checks.InitKind, Argument: InitArgument, Verb: "declare", Title: "declared a kind", Dir: ".",
		Summary: func(values checks.Values) string { return "declared the kind " + values[NameInput] },
		Inputs: []checks.Input{
			{Name: NameInput, Prompt: "What is one of them called?", Required: true},
			{Name: DirInput, Prompt: "Which directory holds them?", Required: true},
		},
		Unjudged: true,
		Plan: func(draft *checks.Draft, values checks.Values) error {
			return initKind(draft, strings.TrimSpace(values[NameInput]), values[DirInput])
		},
	}
}

func initKind(draft *checks.Draft, name, given string) error {
	view := draft.View()
	if declarations(view).Named(name) != nil {
		return fmt.Errorf("the kind %q is declared already, in %s", name, configFile)
	}
	abs := view.Abs(filepath.Clean(given))
	switch {
	case !model.Within(view.Dir(), abs):
		return fmt.Errorf("%s lies outside the workspace, %s", given, view.Dir())
	case !view.Stat(abs).IsDir():
		return fmt.Errorf("%s is no directory", given)
	}
	dir := model.Relative(view.Dir(), abs)
	glob := globBelow(dir)
	files := filesToInferFrom(draft, &kinds.Declaration{Name: name, Files: []string{glob}})
	if len(files) == 0 {
		const why = "%s holds no .md file to infer from, beside a README, what git ignores, and what is read already"
		return fmt.Errorf(why, dir)
	}
	inferred := infer(files)
	draft.Remarkf("%s: %s in %s", name, checks.Count(len(files), "file"), glob)
	for _, line := range inferred.summary() {
		draft.Remarkf("%s", line)
	}
	remarkOnNeighbours(draft, dir, inferred)
	return addToConfig(draft, name, inferred.settings(name, glob))
}

func globBelow(dir string) string { return path.Join(globEscaper.Replace(dir), "**/*.md") }

// remarkOnNeighbours names the directories beside dir that hold what its files refer to, as one for finished work does.
func remarkOnNeighbours(draft *checks.Draft, dir string, inferred inference) {
	if len(inferred.unknown) == 0 || dir == "." {
		return
	}
	held := map[string][]string{}
	for _, file := range filesToInferFrom(draft, &kinds.Declaration{Files: []string{globBelow(path.Dir(dir))}}) {
		if id := presumedID(file, inferred.hasID); inferred.unknown[kinds.Called(id)] {
			held[path.Dir(file.Path)] = appendOnce(held[path.Dir(file.Path)], id)
		}
	}
	for _, other := range slices.Sorted(maps.Keys(held)) {
		const advice = "referred to, but outside the kind: %s; if they belong to it, add %s to its files"
		draft.Remarkf(advice, checks.Some(held[other]), globBelow(other))
	}
}

// filesToInferFrom reads what a kind would have, were it declared after all others.
func filesToInferFrom(draft *checks.Draft, kind *kinds.Declaration) []*kinds.Document {
	view := draft.View()
	all := kinds.Declarations{Kinds: append(slices.Clone(declarations(view).Kinds), kind)}
	origin := model.Origin{Dir: view.Dir(), Disk: draft.Disk(), Boundary: view.Dir()}
	origin.Format = all.Format(origin.Disk, origin.Dir, view.Site().OwnedEarlier)
	var files []*kinds.Document
	for _, parsed := range model.Load(origin, nil, nil).Documents() {
		if document := parsed.(*kinds.Document); document.Kind == kind && !document.Auxiliary {
			files = append(files, document)
		}
	}
	return files
}

func addToConfig(draft *checks.Draft, name string, settings []setting) error {
	data, err := draft.View().Read(configFile)
	seen := model.Content{Exists: err == nil, Data: data}
	if errors.Is(err, fs.ErrNotExist) {
		data = []byte("version: 1\n")
	} else if err != nil {
		return err
	}
	edited, err := withDeclaration(data, name, settings)
	if err != nil {
		return checks.Refuse("%s: %v", configFile, err)
	}
	return draft.Replace(configFile, seen, edited)
}

func (i inference) summary() []string {
	listed := func(words []string) string {
		if len(words) == 0 {
			return "none"
		}
		return strings.Join(words, ", ")
	}
	id := "the file's name"
	if i.hasID {
		id = "the key id"
	}
	lines := []string{"id: " + id, "required: " + listed(i.required), "references: " + listed(i.references)}
	for _, miss := range i.nearMisses {
		const why = "not a reference: %s, with an id in only %d of its %d entries"
		lines = append(lines, fmt.Sprintf(why, miss.key, miss.ids, miss.entries))
	}
	statuses := "statuses: " + listed(i.statuses)
	if len(i.statuses) > 1 {
		statuses += fmt.Sprintf(" (each may follow each, and a new file is %s)", i.statuses[0])
	}
	return append(lines, statuses)
}
