// Package setup connects brainwatch to coding agents' clients, to git and to GitHub. It only drafts
// files, and only adds to what they hold; the workspace validates and writes the Change.
package setup

import (
	"errors"
	"fmt"
	"io/fs"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/clients"
	"brainwatch/model"
	"brainwatch/model/nearest"
)

// A target is one thing that can be set up.
type target struct {
	name string
	// signs are the paths, from the workspace, that show it to be in use.
	signs []string
	draft func(*editor) error
}

func targets() []target {
	var all []target
	for _, client := range clients.All() {
		all = append(all, clientTarget(client))
	}
	return append(all,
		target{name: "git", signs: []string{".git"}, draft: (*editor).gitHook},
		target{name: gitHub, signs: []string{".github"}, draft: (*editor).workflow},
	)
}

// Names lists what can be set up.
func Names() []string {
	var names []string
	for _, target := range targets() {
		names = append(names, target.name)
	}
	return names
}

// Job sets up the named targets in one Change. From is the action's address, which only github takes.
func Job(state *workspace.State, names []string, from string) (workspace.Job, error) {
	for _, name := range names {
		if !slices.Contains(Names(), name) {
			const unknown = "setup takes %s, not %q%s"
			return workspace.Job{}, fmt.Errorf(unknown, checks.OneOf(Names()), name, nearest.DidYouMean(name, Names()))
		}
	}
	if err := checkAddress(from, slices.Contains(names, gitHub)); err != nil {
		return workspace.Job{}, err
	}
	return workspace.EditFiles("setup", func(files *model.Draft) (workspace.Edited, error) {
		e := &editor{dir: state.Dir, files: files, from: from}
		var written []string
		// In the table's order, whatever was typed: VS Code's hook depends on Claude Code's.
		for _, target := range targets() {
			if !slices.Contains(names, target.name) {
				continue
			}
			before := len(files.Change().Edits)
			if err := target.draft(e); err != nil {
				return workspace.Edited{}, err
			}
			if len(files.Change().Edits) > before {
				written = append(written, target.name)
			}
		}
		remarks := slices.Concat(e.remarks, Advice(state))
		_, err := exec.LookPath("brainwatch")
		if err != nil && slices.ContainsFunc(written, func(name string) bool { return name != gitHub }) {
			remarks = append(remarks, "brainwatch is not on PATH, where these entries look for it.")
		}
		return workspace.Edited{Summary: "set up " + strings.Join(written, ", "), Remarks: remarks}, nil
	}), nil
}

// Advice says what would keep the hooks and the workflow from doing what one expects.
func Advice(state *workspace.State) []string {
	if len(state.Results) == 0 {
		return []string{"There is no source here yet, so git's hook and the workflow fail until `brainwatch init`."}
	}
	if demoted := state.Demoted(); len(demoted) > 0 {
		const advice = "Findings in %s are only notes, which stop nothing, until .brainwatch/config.yaml " +
			"has `sources: all`."
		return []string{fmt.Sprintf(advice, strings.Join(demoted, " and "))}
	}
	return []string{}
}

// An Offer is what setting up one target would do.
type Offer struct {
	Name string `json:"name"`
	// Found are the signs that it is in use, and Writes the files that would change.
	Found   []string `json:"found"`
	Writes  []string `json:"writes"`
	Remarks []string `json:"remarks"`
	// Problem is why it cannot be set up.
	Problem *string `json:"problem"`
}

// Offers drafts each target alone, and writes nothing.
func Offers(state *workspace.State) []Offer {
	var offers []Offer
	for _, target := range targets() {
		e := &editor{dir: state.Dir, files: model.NewDraft(model.RealDisk{})}
		offer := Offer{Name: target.name, Found: []string{}, Writes: []string{}, Remarks: []string{}}
		for _, sign := range target.signs {
			if e.exists(sign) {
				offer.Found = append(offer.Found, state.Show(e.abs(sign)))
			}
		}
		if err := target.draft(e); err != nil {
			offer.Problem = new(err.Error())
		} else {
			offer.Remarks = append(offer.Remarks, e.remarks...)
			for _, path := range e.files.Change().Paths() {
				offer.Writes = append(offer.Writes, state.Show(path))
			}
		}
		offers = append(offers, offer)
	}
	return offers
}

// An editor drafts the files of one run. Its paths are from the workspace, or absolute.
type editor struct {
	dir     string
	files   *model.Draft
	from    string
	remarks []string
}

func (e *editor) abs(path string) string {
	if filepath.IsAbs(path) {
		return path
	}
	return filepath.Join(e.dir, filepath.FromSlash(path))
}

func (e *editor) exists(path string) bool {
	entry := e.files.Stat(e.abs(path))
	return entry.Exists() || entry.Link
}

// text is empty for a file that cannot be read.
func (e *editor) text(path string) []byte {
	data, _ := model.ReadFile(e.files, e.abs(path))
	return data
}

func (e *editor) remarkf(format string, args ...any) {
	e.remarks = append(e.remarks, fmt.Sprintf(format, args...))
}

// edit rewrites a file, or creates it from no bytes. What goes wrong is a refusal that names the file.
func (e *editor) edit(path string, rewrite func(data []byte) ([]byte, error)) error {
	refuse := func(cause error) error {
		return checks.Refuse("%s is left alone: %v", model.Relative(e.dir, e.abs(path)), cause)
	}
	data, err := model.ReadFile(e.files, e.abs(path))
	if err != nil && e.exists(path) {
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			err = failure.Err
		}
		return refuse(err)
	}
	seen := model.Content{Exists: err == nil, Data: data}
	if strings.HasPrefix(string(data), "\xff\xfe") || strings.HasPrefix(string(data), "\xfe\xff") {
		return refuse(errors.New("it is UTF-16; save it as UTF-8"))
	}
	rewritten, err := rewrite(data)
	if err != nil {
		return refuse(err)
	}
	return e.files.Put(e.abs(path), seen, model.Content{Exists: true, Data: rewritten})
}
