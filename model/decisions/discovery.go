package decisions

import (
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// The files in which other tools say where a log is.
const (
	adrToolsFile   = ".adr-dir"
	log4brainsFile = ".log4brains.yml"
)

// IsLogName reports whether a directory of this name is a log once it holds a record that looks like one.
func IsLogName(name string) bool {
	return strings.EqualFold(name, "adr") || strings.EqualFold(name, "adrs") || strings.EqualFold(name, "decisions")
}

// IsMark reports whether a file or a directory of this name can decide where a log is.
func IsMark(name string) bool { return isDeclaration(name) || IsLogName(name) }

func isDeclaration(name string) bool { return name == adrToolsFile || name == log4brainsFile }

// Discover returns the absolute directories of the logs. It leaves alone the paths that isForeign accepts.
func Discover(survey *model.Survey, isForeign func(abs string) bool) []string {
	var logs []string
	isOpen := func(dir string) bool {
		at := model.Relative(survey.Dir, dir)
		isFixture := slices.Contains(strings.Split(at, "/"), "fixtures")
		// A walk enters the directory if it would see a record there.
		return model.Within(survey.Dir, dir) && !isFixture && survey.Sees(path.Join(at, "0001.md")) && !isForeign(dir)
	}
	for _, mark := range survey.Marks(IsMark) {
		abs := survey.Abs(mark)
		if isDeclaration(path.Base(mark)) {
			logs = append(logs, slices.DeleteFunc(declaredIn(survey.Disk, abs), func(dir string) bool {
				return !isOpen(dir)
			})...)
		} else if isOpen(abs) && holdsDecision(survey, mark, isForeign) {
			logs = append(logs, abs)
		}
	}
	return logs
}

// Decides reports whether a change at a path may make or unmake a log: it is a record, or a declared directory.
func Decides(survey *model.Survey, abs string) bool {
	if IsRecord(filepath.Base(abs)) {
		return IsLogName(filepath.Base(filepath.Dir(abs)))
	}
	isAtOrBelow := func(dir string) bool { return model.Within(abs, dir) }
	return slices.ContainsFunc(survey.Marks(isDeclaration), func(mark string) bool {
		return slices.ContainsFunc(declaredIn(survey.Disk, survey.Abs(mark)), isAtOrBelow)
	})
}

// declaredIn returns the directories that another tool's file names.
func declaredIn(disk model.Disk, file string) []string {
	data, err := model.ReadFile(disk, file)
	if err != nil {
		return nil
	}
	names := []string{strings.TrimSpace(strings.TrimPrefix(string(data), markdown.BOM))}
	if filepath.Base(file) == log4brainsFile {
		project := front.ParseYAML(data).Get("project")
		names = []string{project.Get("adrFolder").Text}
		for _, member := range project.Get("packages").List() {
			names = append(names, member.Get("adrFolder").Text)
		}
	}
	var dirs []string
	for _, name := range names {
		if name != "" {
			dirs = append(dirs, filepath.Join(filepath.Dir(file), filepath.FromSlash(name)))
		}
	}
	return dirs
}

func holdsDecision(survey *model.Survey, dir string, isForeign func(abs string) bool) bool {
	return slices.ContainsFunc(recordNames(survey.Disk, survey.Abs(dir)), func(name string) bool {
		at := path.Join(dir, name)
		if isForeign(survey.Abs(at)) || !survey.Sees(at) {
			return false
		}
		data, err := model.ReadFile(survey.Disk, survey.Abs(at))
		return ParseRecord(model.File{Path: name, Data: data, Err: err}).IsDecision()
	})
}

// IsDecision reports whether the record shows by itself that its directory is a log.
func (r *Record) IsDecision() bool { return len(r.Statuses) > 0 || r.HasContext }

func recordNames(disk model.Disk, dir string) []string {
	entries, _ := disk.List(dir) // the loader reports a log that cannot be listed
	var names []string
	for _, entry := range entries {
		if entry.Kind == model.Regular && IsRecord(entry.Name) {
			names = append(names, entry.Name)
		}
	}
	return names
}
