package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

const noticesFile = "THIRD_PARTY_NOTICES.txt"

var (
	licenceName    = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying)([-._].*)?$`)
	companionName  = regexp.MustCompile(`(?i)^(notice|patents|copyright)(\.md|\.txt)?$`)
	licenceHeading = regexp.MustCompile(`(?im)^#+ *licen[cs]e\s*$`)
)

// A dependency is a module, or Go itself, with code in the program.
type dependency struct {
	name  string
	files fs.FS
	// packages are the directories of files that are linked.
	packages []string
}

// listedPackage is a part of what `go list -json` prints. A package of Go's own has no Module.
type listedPackage struct {
	Dir    string
	Module *struct {
		Path, Version, Dir string
		Main               bool
	}
}

// noticesOf gathers the licences of all that a program links, which differs from one target to the next.
func noticesOf(program string, target target) ([]byte, error) {
	dependencies, err := linked(program, target)
	if err != nil {
		return nil, err
	}
	text := fmt.Appendf(nil, "brainwatch for %s includes the software below, each part under its own terms.\n", target)
	for _, dependency := range dependencies {
		notice, err := dependency.notice()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", dependency.name, err)
		}
		text = append(text, notice...)
	}
	return text, nil
}

func linked(program string, target target) ([]dependency, error) {
	settings, err := target.runGo("env", "GOVERSION", "GOROOT")
	if err != nil {
		return nil, err
	}
	goVersion, goRoot, _ := strings.Cut(strings.TrimSpace(string(settings)), "\n")
	listing, err := target.runGo("list", "-deps", "-json=Dir,Module", program)
	if err != nil {
		return nil, err
	}
	byName := map[string]dependency{}
	for decoder := json.NewDecoder(bytes.NewReader(listing)); decoder.More(); {
		var listed listedPackage
		if err := decoder.Decode(&listed); err != nil {
			return nil, fmt.Errorf("go list: %w", err)
		}
		name, root := "Go "+strings.TrimPrefix(goVersion, "go"), goRoot
		if module := listed.Module; module != nil {
			if module.Main {
				continue
			}
			name, root = module.Path+" "+module.Version, module.Dir
		}
		dir, err := filepath.Rel(root, listed.Dir)
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		byName[name] = dependency{name, os.DirFS(root), append(byName[name].packages, filepath.ToSlash(dir))}
	}
	byItsName := func(a, b dependency) int { return strings.Compare(a.name, b.name) }
	return slices.SortedFunc(maps.Values(byName), byItsName), nil
}

func (d dependency) notice() ([]byte, error) {
	paths, err := d.noticePaths()
	if err != nil {
		return nil, err
	}
	var text []byte
	for _, path := range paths {
		terms, err := fs.ReadFile(d.files, path)
		if err != nil {
			return nil, err
		}
		text = fmt.Appendf(text, "\n======== %s: %s ========\n\n%s\n", d.name, path, bytes.TrimRight(terms, "\r\n"))
	}
	return text, nil
}

// noticePaths looks in each linked package and above it, since code that was copied in keeps its licence beside it.
func (d dependency) noticePaths() ([]string, error) {
	dirs := map[string]bool{".": true}
	for _, dir := range d.packages {
		for ; !dirs[dir]; dir = path.Dir(dir) {
			dirs[dir] = true
		}
	}
	var paths []string
	isLicensed := false
	for _, dir := range slices.Sorted(maps.Keys(dirs)) {
		entries, err := fs.ReadDir(d.files, dir)
		if err != nil {
			return nil, err
		}
		for _, entry := range entries {
			name := entry.Name()
			isLicence := licenceName.MatchString(name) && path.Ext(name) != ".go"
			if !entry.IsDir() && (isLicence || companionName.MatchString(name)) {
				paths = append(paths, path.Join(dir, name))
				isLicensed = isLicensed || isLicence && dir == "."
			}
		}
	}
	if isLicensed {
		return paths, nil
	}
	// A small module may state its terms and its author only in its README.
	const readme = "README.md"
	if text, err := fs.ReadFile(d.files, readme); err == nil && licenceHeading.Match(text) {
		return append(paths, readme), nil
	}
	return nil, fmt.Errorf("no LICENSE or COPYING file at its top, and no License section in a %s", readme)
}
