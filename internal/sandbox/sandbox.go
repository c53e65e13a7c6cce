// Package sandbox gives tests a workspace of their own, to edit, check and write to.
package sandbox

import (
	"io/fs"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"golang.org/x/tools/txtar"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/internal/demo"
	"brainwatch/model"
)

// Epoch is the time at which every sandbox starts.
var Epoch = time.Date(2026, 6, 1, 12, 0, 0, 0, time.UTC)

// T is what a sandbox needs of a test, or of one run of a property.
type T interface {
	Helper()
	Fatalf(format string, args ...any)
	Cleanup(func())
}

// A Box is a directory with a clock and an environment.
type Box struct {
	T
	Dir   string
	Actor string
	Env   map[string]string
	// TrustExtensions lets rules run the box's own code.
	TrustExtensions bool
	// Encode is applied to each text that is written, to add CRLF or a BOM.
	Encode func(text string) string

	elapsed atomic.Int64
}

// New returns a box with the files of a txtar archive.
func New(t T, archive string) *Box {
	dir, err := makeDir()
	b := &Box{T: t, Actor: "mira@example.com", Encode: func(text string) string { return text }}
	b.Must(err)
	t.Cleanup(func() { _ = os.RemoveAll(dir) })
	b.Dir, b.Env = filepath.Join(dir, demo.Name), map[string]string{"HOME": filepath.Join(dir, "home")}
	b.Must(os.Mkdir(b.Dir, 0o777))
	b.Unpack(archive)
	return b
}

// makeDir returns a new directory, by a path without links.
func makeDir() (string, error) {
	dir, err := os.MkdirTemp(memoryDir(), "sandbox-")
	if err != nil {
		return "", err
	}
	return filepath.EvalSymlinks(dir)
}

// Must ends the test on an error.
func (b *Box) Must(err error) {
	b.Helper()
	if err != nil {
		b.Fatalf("%v", err)
	}
}

// Abs is the absolute path of a file.
func (b *Box) Abs(path string) string { return filepath.Join(b.Dir, filepath.FromSlash(path)) }

// Unpack writes the files of a txtar archive.
func (b *Box) Unpack(archive string) {
	for _, file := range txtar.Parse([]byte(archive)).Files {
		b.Write(file.Name, string(file.Data))
	}
}

// Write creates or replaces a file.
func (b *Box) Write(path, text string) {
	b.Helper()
	if slices.Contains([]string{".md", ".yaml", ".json"}, filepath.Ext(path)) {
		text = b.Encode(text)
	}
	b.Must(os.MkdirAll(filepath.Dir(b.Abs(path)), 0o777))
	b.Must(os.WriteFile(b.Abs(path), []byte(text), 0o666))
}

// Read returns a file's text, with LF and without a BOM.
func (b *Box) Read(path string) string {
	b.Helper()
	data, err := os.ReadFile(b.Abs(path))
	b.Must(err)
	return strings.ReplaceAll(strings.TrimPrefix(string(data), "\uFEFF"), "\r\n", "\n")
}

// Edit makes changes, each one of: "PATH | OLD | NEW", "PATH = TEXT", "rm PATH", "mkdir PATH" and "mv PATH PATH".
func (b *Box) Edit(edits ...string) {
	b.Helper()
	for _, edit := range edits {
		verb, rest, _ := strings.Cut(edit, " ")
		switch parts := strings.SplitN(edit, " | ", 3); {
		case verb == "rm":
			b.Must(os.RemoveAll(b.Abs(rest)))
		case verb == "mkdir":
			b.Must(os.MkdirAll(b.Abs(rest), 0o777))
		case verb == "mv":
			from, to, _ := strings.Cut(rest, " ")
			b.Must(os.MkdirAll(filepath.Dir(b.Abs(to)), 0o777))
			b.Must(os.Rename(b.Abs(from), b.Abs(to)))
		case len(parts) == 3 && !strings.Contains(parts[0], " = "):
			b.WantText(parts[0], parts[1])
			b.Write(parts[0], strings.Replace(b.Read(parts[0]), parts[1], parts[2], 1))
		default:
			path, text, _ := strings.Cut(edit, " = ")
			b.Write(path, text)
		}
	}
}

// WantText demands that a file holds each text, or with a leading "!" that it does not.
func (b *Box) WantText(path string, texts ...string) {
	b.Helper()
	for _, text := range texts {
		if wanted, absent := strings.CutPrefix(text, "!"); strings.Contains(b.Read(path), wanted) == absent {
			b.Fatalf("want %q of %s, which is:\n%s", text, path, b.Read(path))
		}
	}
}

// Files returns the bytes of every file outside .git and .brainwatch.
func (b *Box) Files() map[string]string {
	files := map[string]string{}
	b.Must(filepath.WalkDir(b.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.IsDir() && (entry.Name() == ".git" || entry.Name() == ".brainwatch") {
			return fs.SkipDir
		} else if err == nil && entry.Type().IsRegular() {
			var data []byte
			data, err = os.ReadFile(path)
			files[model.Relative(b.Dir, path)] = string(data)
		}
		return err
	}))
	return files
}

// WantFiles demands the very bytes of an earlier Files.
func (b *Box) WantFiles(want map[string]string) {
	b.Helper()
	got := b.Files()
	for _, path := range slices.Concat(slices.Collect(maps.Keys(got)), slices.Collect(maps.Keys(want))) {
		_, isThere := got[path]
		if _, wanted := want[path]; got[path] != want[path] || isThere != wanted {
			b.Fatalf("%s is\n%q\nwant\n%q", path, got[path], want[path])
		}
	}
}

// Git runs git, and returns what it printed.
func (b *Box) Git(args ...string) string {
	b.Helper()
	// Maintenance is one more process after each commit, and may go on in the background while the test reads.
	settings := []string{"-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "maintenance.auto=false"}
	command := exec.Command("git", append(settings, args...)...)
	command.Dir, command.Env = b.Dir, gitEnvironment()
	output, err := command.CombinedOutput()
	if err != nil {
		b.Fatalf("git %v: %v: %s", args, err, output)
	}
	return strings.TrimSpace(string(output))
}

func gitEnvironment() []string {
	return append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1")
}

// Commit commits everything, in a new repository if need be, and returns the hash.
func (b *Box) Commit() string {
	if _, err := os.Stat(b.Abs(".git")); err != nil {
		b.Git("init", "--quiet", "--initial-branch=main")
	}
	b.Git("add", "--all")
	b.Git("commit", "--quiet", "--allow-empty", "--message", "change")
	return b.Git("rev-parse", "HEAD")
}

// Pass moves the clock on.
func (b *Box) Pass(time time.Duration) { b.elapsed.Add(int64(time)) }

// Options open the box.
func (b *Box) Options() workspace.Options {
	return workspace.Options{
		Dir: b.Dir, Workspace: b.Dir, Actor: b.Actor, AllowEmpty: true, TrustExtensions: b.TrustExtensions,
		Clock:  func() time.Time { return Epoch.Add(time.Duration(b.elapsed.Load())) },
		Getenv: func(name string) string { return b.Env[name] },
	}
}

// Open checks the files as they are now.
func (b *Box) Open() *workspace.Workspace {
	b.Helper()
	w, err := workspace.Open(b.Options())
	b.Must(err)
	return w
}

// Watch is Open for a workspace that follows the disk.
func (b *Box) Watch(poll bool) *workspace.Workspace {
	b.Helper()
	w, err := workspace.Watch(b.Options(), poll)
	b.Must(err)
	b.Cleanup(w.Close)
	return w
}

// Move makes a transition. Its inputs alternate names and values.
func (b *Box) Move(id, to string, inputs ...string) (workspace.Plan, error) {
	b.Helper()
	w, values := b.Open(), checks.Values{}
	for pair := range slices.Chunk(inputs, 2) {
		values[pair[0]] = pair[1]
	}
	artifact, err := w.State().Resolve(id)
	b.Must(err)
	return w.Apply(workspace.Transition(artifact.Ref, checks.Request{To: to, Values: values}))
}

// Do applies a job that must succeed.
func (b *Box) Do(job workspace.Job) workspace.Plan {
	b.Helper()
	plan, err := b.Open().Apply(job)
	b.Must(err)
	return plan
}
