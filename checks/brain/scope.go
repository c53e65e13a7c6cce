package brain

import (
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
)

// A Scope narrows what is reported. At most one field may be set.
type Scope struct {
	Thread, Staging string
	// Path is from the root, or absolute.
	Path string
}

// Validate refuses more than one scope.
func (s Scope) Validate() error {
	if len(s.Thread)+len(s.Staging)+len(s.Path) != max(len(s.Thread), len(s.Staging), len(s.Path)) {
		return errors.New("give only one of --thread, --path and --staging")
	}
	return nil
}

// Resolve returns the absolute path of the file or directory that the scope names in a brain.
func (s Scope) Resolve(view checks.View) (string, error) {
	if s.Path != "" {
		abs := view.Abs(s.Path)
		if !model.Within(view.Dir(), abs) {
			return "", fmt.Errorf("--path %s lies outside the brain", s.Path)
		}
		if found, entry := locate(view, model.Relative(view.Dir(), abs)); entry.Exists() {
			return view.Abs(found), nil
		}
		return "", fmt.Errorf("--path %s does not exist in %s", s.Path, view.Dir())
	}
	name := s.Thread + s.Staging
	dir, ok := threadDirectory(view, name)
	if !ok {
		if meant, ok := threadNear(view, name); ok {
			return "", fmt.Errorf("no thread is called %q; did you mean %s?", name, meant)
		}
		return "", fmt.Errorf("no thread is called %q in threads/ or archive/", name)
	}
	if s.Staging == "" {
		return view.Abs(dir), nil
	}
	if staging := child(view, dir, "tree-staging"); staging.IsDir() {
		return filepath.Join(view.Abs(dir), staging.Name), nil
	}
	return "", fmt.Errorf("%s has no tree-staging/ directory", dir)
}

func threadDirectory(view checks.View, name string) (string, bool) {
	isPlainName := !strings.ContainsAny(name, `/\`) && !strings.HasPrefix(name, ".")
	for _, home := range []string{"threads", "archive"} {
		if dir, entry := locate(view, path.Join(home, name)); entry.IsDir() && isPlainName {
			return dir, true
		}
	}
	if thread := threadNamed(view, name); thread != nil {
		return thread.Dir(), true
	}
	return "", false
}

// A Walked is a file that was checked.
type Walked struct {
	Path string
	Kind brain.Kind
}

// Walk lists the artifacts at or below an absolute path, by path.
func Walk(view checks.View, below string) []Walked {
	var walked []Walked
	for _, document := range checks.All[*brain.Document](view) {
		if !document.Auxiliary && model.Within(below, view.Abs(document.Path)) {
			walked = append(walked, Walked{document.Path, document.Kind})
		}
	}
	return walked
}
