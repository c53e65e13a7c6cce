// Package demo holds a small workspace with every source in it, and a few things wrong.
// Its files lie in testdata/, where no source is ever looked for.
package demo

import (
	"bytes"
	"embed"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"text/template"
	"time"

	"golang.org/x/tools/txtar"

	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/git"
)

//go:embed testdata/*.txtar
var archives embed.FS

// Name is that of the demo's project.
const Name = "ferry"

// A builder writes the demo in the order in which its story happened.
type builder struct {
	dir     string
	now     time.Time
	commits map[string]string
}

// Write fills an empty directory. Without git, the review unit and the task are left out.
func Write(dir string, now time.Time) error {
	if entries, _ := os.ReadDir(dir); len(entries) > 0 {
		return fmt.Errorf("%s is not empty, and the demo overwrites nothing", dir)
	}
	b := builder{dir: dir, now: now, commits: map[string]string{}}
	if err := b.unpack("brain", "vault", "contracts", "layer", "general"); err != nil {
		return err
	}
	if _, err := exec.LookPath("git"); err != nil {
		return b.unpack("implementation")
	}
	for _, step := range []func() error{
		func() error { return b.git("init", "--quiet", "--initial-branch=main", "--template=") },
		b.commitIdleThread,
		func() error { return b.commit("base", "Deliver webhooks") },
		func() error { return b.unpack("implementation") },
		func() error { return b.commit("snapshot", "Back off between retries") },
		func() error { return b.unpack("review", "task") },
	} {
		if err := step(); err != nil {
			return err
		}
	}
	return nil
}

func (b builder) unpack(names ...string) error {
	functions := template.FuncMap{
		"day":     func(ago int) string { return dates.FormatDay(b.now.AddDate(0, 0, -ago)) },
		"time":    func(ago int) string { return dates.Format(b.now.AddDate(0, 0, -ago)) },
		"minutes": func(ago time.Duration) string { return dates.Format(b.now.Add(-ago * time.Minute)) },
		"stamp": func(minutesAgo time.Duration, layout string) string {
			return b.now.Add(-minutesAgo * time.Minute).UTC().Format(layout)
		},
		"path": b.pathAsGitPrints,
	}
	for _, name := range names {
		var text bytes.Buffer
		archive, err := template.New(name+".txtar").Funcs(functions).ParseFS(archives, "testdata/"+name+".txtar")
		if err == nil {
			err = archive.Execute(&text, b.commits)
		}
		for _, file := range txtar.Parse(text.Bytes()).Files {
			path := filepath.Join(b.dir, filepath.FromSlash(file.Name))
			if err == nil {
				err = os.MkdirAll(filepath.Dir(path), 0o777)
			}
			if err == nil {
				err = os.WriteFile(path, file.Data, 0o666)
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// pathAsGitPrints is a YAML value for the identity of a record: absolute, and without links.
func (b builder) pathAsGitPrints(name string) (string, error) {
	abs, err := filepath.Abs(filepath.Join(b.dir, name))
	if err != nil {
		return "", err
	}
	resolved, err := filepath.EvalSymlinks(abs)
	return front.LenientYAML.Quote(filepath.ToSlash(resolved)), err
}

// git runs without the user's configuration, which might sign or ignore files.
func (b builder) git(args ...string) error {
	env := []string{"GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	for _, role := range []string{"GIT_AUTHOR", "GIT_COMMITTER"} {
		env = append(env, role+"_NAME=Ferry", role+"_EMAIL=ferry@example.com", role+"_DATE="+dates.Format(b.now))
	}
	_, err := git.RunWith(b.dir, env, nil, args...)
	return err
}

// commitIdleThread dates a thread's commit back, since one that was committed today is not idle.
func (b builder) commitIdleThread() error {
	b.now = b.now.AddDate(0, 0, -75)
	if err := b.git("add", "--force", "project-brain/threads/payload-limits"); err != nil {
		return err
	}
	return b.git("commit", "--quiet", "--message", "Think about payload limits")
}

func (b builder) commit(name, message string) (err error) {
	if err = b.git("add", "--all", "--force"); err == nil {
		err = b.git("commit", "--quiet", "--message", message)
	}
	if err == nil {
		b.commits[name], err = git.ResolveCommit(b.dir, "HEAD")
	}
	return err
}
