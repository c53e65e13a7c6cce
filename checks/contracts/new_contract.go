package contracts

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/contracts"
	"brainwatch/model/dates"
)

const (
	dirInput     = "dir"
	maxNameBytes = 100
)

func actions() []checks.Action {
	first := newContractAction("")
	first.Dir = "." // it needs no contract before it
	return []checks.Action{checks.InitAction("contract", ".", start), first, newRecordAction("", "")}
}

func actionsIn(checks.View) []checks.Action { return []checks.Action{newContractAction("")} }

// actionsFor offers a record beside the selected one, and a contract for the directory of any other file.
func actionsFor(view checks.View, artifact checks.Artifact) []checks.Action {
	file := contractAt(view, artifact.Path)
	switch {
	case file == nil:
		return []checks.Action{newContractAction(path.Dir(artifact.Path))}
	case file.Contract.Layout() != "canonical":
		return nil
	}
	kind := chosenKind
	if record := file.Contract.RecordAround(artifact.Line); record != nil && !record.Chosen {
		kind = realityKind
	}
	return []checks.Action{newRecordAction(file.Path, kind)}
}

func newContractAction(dir string) checks.Action {
	place := checks.Input{
		Name: dirInput, Prompt: "the directory that it governs, from the workspace", Required: true, Default: dir,
		Suggest: ungoverned,
		Check: func(view checks.View, dir string) error {
			_, err := contractDir(view, dir)
			return err
		},
	}
	return checks.NewAction("contract", newContract, place)
}

// ungoverned lists the directories of code that have no contract of their own.
func ungoverned(view checks.View, _ checks.Values) []string {
	governed := map[string]bool{}
	for _, file := range allContracts(view) {
		governed[path.Dir(file.Path)] = true
	}
	var dirs []string
	for _, file := range checks.All[*contracts.File](view) {
		if dir := path.Dir(file.Path); isCode(file) && !governed[dir] {
			dirs = append(dirs, dir)
		}
	}
	slices.Sort(dirs)
	return slices.Compact(dirs)
}

func isCode(file *contracts.File) bool {
	return file.Unscanned == "" && !contracts.IsMarkdown(file.Path)
}

func contractDir(view checks.View, given string) (string, error) {
	abs := filepath.Clean(view.Abs(strings.TrimSpace(given)))
	if !model.Within(view.Dir(), abs) {
		return "", checks.Refuse("%s is outside the workspace", given)
	}
	dir := model.Relative(view.Dir(), abs)
	if entry := view.Stat(dir); entry.Exists() && !entry.IsDir() {
		return "", checks.Refuse("%s is no directory", given)
	}
	return dir, nil
}

func newContract(draft *checks.Draft, title string, values checks.Values) error {
	for key := range values.Without(dirInput, checks.BodyInput) {
		return fmt.Errorf("a contract has no key %q; it takes only --set dir=…", key)
	}
	dir, err := contractDir(draft.View(), values[dirInput])
	if err != nil {
		return err
	}
	title = strings.TrimSuffix(title, contracts.ContractSuffix)
	name := contractName(title)
	if name == "" {
		return fmt.Errorf("%q cannot name a contract: it has no letter or digit", title)
	}
	body, err := checks.Body(draft, "contract", values)
	if err != nil {
		return err
	}
	if strings.TrimSpace(body) == "" {
		body = fmt.Sprintf(sampleSections, sampleName(title), "this contract", "This contract",
			dates.FormatDay(draft.Now()))
	}
	if !draft.View().Stat(dir).Exists() {
		draft.Remarkf("%s did not exist, and holds only this contract", dir)
	}
	at := path.Join(dir, name+contracts.ContractSuffix)
	text := fields.H1(title+" invariants") + "\n\n" + strings.TrimRight(body, "\n") + "\n"
	if err := draft.Create(at, []byte(text)); err != nil {
		return err
	}
	if contractAt(draft.View(), at) == nil {
		return checks.Refuse("%s is not scanned, so nothing would check a contract there", dir)
	}
	return nil
}

// contractName keeps a name that is spelt as directories are, and makes a slug of any other.
func contractName(title string) string {
	name := fields.Slug(title, maxNameBytes)
	if strings.EqualFold(name, strings.NewReplacer("_", "-", ".", "-").Replace(title)) {
		name = title
	}
	if name == "" {
		return ""
	}
	return fields.Unreserved(name, "contract")
}

// sampleName differs between contracts, so that it names one record.
func sampleName(title string) string {
	if name := "The " + title + " contract says only what holds"; isPlainName(name) {
		return name
	}
	return "This contract says only what holds"
}
