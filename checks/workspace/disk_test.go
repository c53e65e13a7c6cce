package workspace_test

import (
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/sandbox"
	"brainwatch/model"
)

// A memoryDisk holds files below dir, and nothing else.
type memoryDisk struct {
	dir   string
	files fstest.MapFS
}

func inMemory(b *sandbox.Box) memoryDisk {
	disk := memoryDisk{b.Dir, fstest.MapFS{}}
	for path, text := range b.Files() {
		disk.files[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return disk
}

func memoryEntry(name string, isDir bool) model.Entry {
	if isDir {
		return model.Entry{Name: name, Kind: model.Directory}
	}
	return model.Entry{Name: name, Kind: model.Regular}
}

func (d memoryDisk) Stat(path string) model.Entry {
	info, err := d.files.Stat(model.Relative(d.dir, path))
	if err != nil {
		return model.Entry{}
	}
	return memoryEntry(filepath.Base(path), info.IsDir())
}

func (d memoryDisk) List(dir string) ([]model.Entry, error) {
	found, err := fs.ReadDir(d.files, model.Relative(d.dir, dir))
	var entries []model.Entry
	for _, entry := range found {
		entries = append(entries, memoryEntry(entry.Name(), entry.IsDir()))
	}
	return entries, err
}

func (d memoryDisk) Read(path string, _ []byte) ([]byte, error) {
	return d.files.ReadFile(model.Relative(d.dir, path))
}

// answers is what a workspace says to each kind of question that reads files.
func answers(b *sandbox.Box, w *workspace.Workspace) map[string]string {
	state := w.Settle()
	all := map[string]string{"verdict": sandbox.Verdict(state)}
	for _, artifact := range state.Artifacts() {
		text, err := state.Text(artifact)
		all["text of "+fmt.Sprint(artifact.Ref)] = fmt.Sprint(text, err, len(state.Edges(artifact)))
	}
	all["search"] = fmt.Sprint(len(state.Search(workspace.Query{Text: "for a day"})))
	for _, file := range state.Generated() {
		all["generated "+file.Abs()] = fmt.Sprint(file.State)
	}
	report, err := state.Report(workspace.Selection{Scope: workspace.Scope{Path: keysThread}})
	b.Must(err)
	all["report"] = sandbox.Brief(report.Selected)
	wanted, err := state.Matcher([]string{"."})
	b.Must(err)
	thread, err := state.Resolve(keysThread)
	b.Must(err)
	jobs := map[string]workspace.Job{"fix": workspace.Fix(wanted), "move": workspace.Move(thread.Ref, "other-keys")}
	for name, job := range jobs {
		plan, err := w.Preview(job)
		all[name] = fmt.Sprint(plan.Change, plan.Remarks, err)
	}
	return all
}

func TestAWorkspaceInMemoryAnswersAsTheFilesDo(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	const config, configured = ".brainwatch/config.yaml", "severity: {V-07: note}\n"
	b.Write(config, configured)
	b.Edit("rm .git") // git reads the checkout, whatever the disk
	want, disk := answers(b, b.Open()), inMemory(b)
	disk.files[config] = &fstest.MapFile{Data: []byte(configured)}
	b.Must(os.RemoveAll(b.Dir)) // whatever is read around the disk is now missing

	options := b.Options()
	options.Disk = disk
	w, err := workspace.Open(options)
	b.Must(err)
	got := answers(b, w)
	for question := range want {
		if got[question] != want[question] {
			t.Errorf("%s: got\n%s\nwant\n%s", question, got[question], want[question])
		}
	}
}

func TestAWorkspaceFollowsUnsavedText(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	w, saved := b.Watch(false), sandbox.Verdict(b.Open().Settle())
	texts := map[string]string{
		keysThread:                      strings.Replace(b.Read(keysThread), "title:", "name:", 1),
		"docs/notes/SCHEMA.md":          "# Schema\n",
		"docs/notes/briefs/unsaved.md":  "No frontmatter.\n",
		".brainwatch/config.yaml":       "severity: {V-07: note}\n",
		"project-brain/tree/unsaved.md": "---\nid: unsaved\n---\n",
	}
	overlay := model.NewOverlay(model.RealDisk{})
	var paths []string
	for _, path := range slices.Sorted(maps.Keys(texts)) { // SCHEMA.md comes before the directory that makes it a vault
		overlay = overlay.With(b.Abs(path), []byte(texts[path]))
		paths = append(paths, b.Abs(path))
		w.SetDisk(overlay, b.Abs(path))
	}
	unsaved := w.Settle()
	w.SetDisk(nil, paths...)
	if got := sandbox.Verdict(w.Settle()); got != saved {
		t.Errorf("without the overlay: got\n%s\nwant\n%s", got, saved)
	}
	got := sandbox.Verdict(unsaved)
	for path, text := range texts {
		b.Write(path, text)
	}
	if want := sandbox.Verdict(b.Open().Settle()); got != want || got == saved {
		t.Errorf("with the overlay: got\n%s\nwant what the saved files give:\n%s", got, want)
	}
}

func TestAWorkspaceOnAnotherDiskPreviewsAndDoesNotApply(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	w, before := b.Open(), b.Files()
	w.SetDisk(model.NewOverlay(model.RealDisk{}))
	shown, err := w.Preview(fixing("V-07"))
	if err != nil || shown.Change.Empty() {
		t.Fatalf("the preview is %v, %v; want a change", shown.Change, err)
	}
	_, applyErr := w.Apply(fixing("V-07"))
	_, shownErr := w.ApplyShown(fixing("V-07"), shown)
	for _, err := range []error{applyErr, shownErr} {
		if _, refused := errors.AsType[*checks.Refusal](err); !refused {
			t.Errorf("got %v, want a refusal", err)
		}
	}
	b.WantFiles(before)
	wantNoLocalState(b)
	w.SetDisk(nil)
	_, err = w.Apply(fixing("V-07"))
	b.Must(err)
}
