package sandbox

import (
	"bytes"
	"errors"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"sync"

	"brainwatch/internal/demo"
)

// An image is a directory held in memory. Writing it out takes no git process, where building the demo takes nine.
type image struct {
	// origin is where it was built, as the task's records spell it.
	origin string
	dirs   []string
	files  map[string][]byte
}

var demoImage = sync.OnceValues(func() (image, error) {
	dir, err := makeDir()
	if err != nil {
		return image{}, err
	}
	defer func() { _ = os.RemoveAll(dir) }()
	if err := demo.Write(dir, Epoch); err != nil {
		return image{}, err
	}
	// One pack is fewer files to copy than a hundred loose objects.
	repack := exec.Command("git", "repack", "-adqn")
	repack.Dir, repack.Env = dir, gitEnvironment()
	if err := repack.Run(); err != nil {
		return image{}, err
	}
	return readImage(dir)
})

func readImage(dir string) (image, error) {
	read := image{origin: filepath.ToSlash(dir), files: map[string][]byte{}}
	err := fs.WalkDir(os.DirFS(dir), ".", func(path string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir():
			read.dirs = append(read.dirs, path)
		default:
			read.files[path], err = os.ReadFile(filepath.Join(dir, path))
		}
		return err
	})
	return read, err
}

// WriteDemo puts a copy of the demo, as it is at Epoch, in a directory.
func WriteDemo(dir string) error {
	built, err := demoImage()
	if err = errors.Join(err, os.MkdirAll(dir, 0o777)); err != nil {
		return err
	}
	dir, err = filepath.EvalSymlinks(dir)
	if err != nil {
		return err
	}
	for _, path := range built.dirs {
		if err := os.MkdirAll(filepath.Join(dir, path), 0o777); err != nil {
			return err
		}
	}
	for path, data := range built.files {
		if !strings.HasPrefix(path, ".git/") {
			data = bytes.ReplaceAll(data, []byte(built.origin), []byte(filepath.ToSlash(dir)))
		}
		if err := os.WriteFile(filepath.Join(dir, path), data, 0o666); err != nil {
			return err
		}
	}
	return nil
}

// Demo returns a box with the demo in it.
func Demo(t T) *Box {
	b := New(t, "")
	b.Must(WriteDemo(b.Dir))
	return b
}
