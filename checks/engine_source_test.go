package checks

import (
	"fmt"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
	"time"

	"brainwatch/model"
)

// The engine's tests use a made-up source on a disk in memory. Each line of one of its
// documents is a question to the View, and the one rule reports each answer as a finding.

var (
	toyDir, _ = filepath.Abs("/toy")
	toyEpoch  = time.Date(2026, 6, 1, 0, 0, 0, 0, time.UTC)
)

func toyHour(hour int) time.Time { return toyEpoch.Add(time.Duration(hour) * time.Hour) }

// A toyDisk holds texts by their path from toyDir.
type toyDisk fstest.MapFS

func toyEntry(info fs.FileInfo) model.Entry {
	if info.IsDir() {
		return model.Entry{Name: info.Name(), Kind: model.Directory}
	}
	return model.Entry{Name: info.Name(), Kind: model.Regular}
}

func (d toyDisk) Stat(abs string) model.Entry {
	info, err := fstest.MapFS(d).Stat(model.Relative(toyDir, abs))
	if err != nil {
		return model.Entry{}
	}
	return toyEntry(info)
}

func (d toyDisk) List(abs string) ([]model.Entry, error) {
	listed, err := fstest.MapFS(d).ReadDir(model.Relative(toyDir, abs))
	var entries []model.Entry
	for _, entry := range listed {
		entries = append(entries, d.Stat(filepath.Join(abs, entry.Name())))
	}
	return entries, err
}

func (d toyDisk) Read(abs string, _ []byte) ([]byte, error) {
	return fstest.MapFS(d).ReadFile(model.Relative(toyDir, abs))
}

// edited returns a copy after edits of the form "PATH: LINE; LINE" or "rm PATH", and the paths that they name.
func (d toyDisk) edited(edits []string) (toyDisk, []string) {
	next := toyDisk{}
	maps.Copy(next, d)
	var paths []string
	for _, edit := range edits {
		name, text, _ := strings.Cut(edit, ":")
		name, removes := strings.CutPrefix(name, "rm ")
		paths = append(paths, filepath.Join(toyDir, name))
		if !removes {
			next[name] = &fstest.MapFile{Data: []byte(strings.TrimSpace(text))}
			continue
		}
		for other := range next {
			if other == name || strings.HasPrefix(other, name+"/") {
				delete(next, other)
			}
		}
	}
	return next, paths
}

type toyDocument struct {
	model.Header
	lines []string
}

// toyFormat reads *.md, and while a file named "closed" exists it leaves out the directory sub.
func toyFormat(disk model.Disk, dir string, _ Site) model.Format {
	closed := disk.Stat(filepath.Join(dir, "closed")).Exists()
	return model.Format{
		Outdated: func(_ model.Disk, at string) bool { return at == "closed" },
		Wants: func(at string, entry model.Entry) model.Want {
			if path.Ext(at) == ".md" || entry.IsDir() && (!closed || at != "sub") {
				return model.Read
			}
			return model.Skip
		},
		Parse: func(file model.File) model.Document {
			document := &toyDocument{Header: model.Header{Path: file.Path}}
			document.lines = strings.Split(string(file.Data), "; ")
			for _, line := range document.lines {
				if id, ok := strings.CutPrefix(line, "id "); ok {
					document.Keys = append(document.Keys, model.Key{Space: "id", Name: id})
				}
			}
			return document
		},
	}
}

func toyLines(view View, at string) string {
	if document, ok := Get[*toyDocument](view, at); ok {
		return strings.Join(document.lines, "; ")
	}
	return "missing"
}

func toyLinks(_ View, document *toyDocument) []Link {
	var links []Link
	for i, line := range document.lines {
		if to, ok := strings.CutPrefix(line, "after "); ok {
			links = append(links, Link{To: to, Line: i + 1})
		}
	}
	return links
}

// A toy is an engine on the made-up source, with a log of what ran.
type toy struct {
	*testing.T
	*Engine
	source *Source
	disk   toyDisk
	now    time.Time

	mu  sync.Mutex
	ran []string
}

func newToy(t *testing.T, files ...string) *toy {
	y := &toy{T: t, now: toyEpoch}
	y.disk, _ = toyDisk{}.edited(files)
	y.source = &Source{
		Name:   "toy",
		Format: toyFormat,
		Rules: []Rule{
			{Code: "ask", Check: OnDocuments(y.askAll)},
			{Code: "cycle", Check: OnCycles(toyLinks, y.reportCycle)},
			{Code: "crowded", Check: OnDirectories(func(pass *Pass, dir string) {
				if count := len(pass.List(dir)); dir != "." && count > 2 {
					pass.Reportf(0, "%d entries", count)
				}
			})},
			{Code: "shared", Check: OnRoot(func(pass *Pass) {
				if holders := pass.Lookup(model.Key{Space: "id", Name: "only"}); len(holders) > 1 {
					pass.Reportf(0, "%v share an id", holders)
				}
			})},
		},
		Proposals: OnDocuments(func(pass *Pass, document *toyDocument) {
			if slices.Contains(document.lines, "propose") {
				pass.Propose(Proposal{Rule: document.Path, Reason: toyLines(pass.View, "a.md")})
			}
		}),
	}
	y.Engine = y.cold()
	y.ran = nil
	return y
}

func (y *toy) cold() *Engine {
	origin := model.Origin{Dir: toyDir, Disk: y.disk, Format: toyFormat(y.disk, toyDir, Site{})}
	return NewEngine(y.source, Site{Workspace: "."}, model.Load(origin, nil, nil), y.now)
}

func (y *toy) log(name string) {
	y.mu.Lock()
	defer y.mu.Unlock()
	y.ran = append(y.ran, name)
}

func (y *toy) askAll(pass *Pass, document *toyDocument) {
	y.log(document.Path)
	for i, line := range document.lines {
		question, argument, _ := strings.Cut(line, " ")
		if answer := y.ask(pass.View, question, argument); answer != "" {
			pass.Reportf(i+1, "%s", answer)
		}
	}
}

func (y *toy) ask(view View, question, argument string) string {
	switch question {
	case "lookup":
		return fmt.Sprint(view.Lookup(model.Key{Space: "id", Name: argument}))
	case "document":
		return toyLines(view, argument)
	case "entry":
		return fmt.Sprint(view.Entry(argument).Exists())
	case "list":
		return fmt.Sprint(len(view.List(argument)))
	case "all":
		return fmt.Sprint(len(All[*toyDocument](view)))
	case "read":
		data, err := view.Read(argument)
		return fmt.Sprintf("%s %v", data, err == nil)
	case "git":
		_, _ = view.Git(nil, "version") // only the asking matters
	case "passed":
		hour, _ := strconv.Atoi(argument)
		return fmt.Sprint(view.Passed(toyHour(hour)))
	case "today":
		return view.Today().Format(time.DateOnly)
	case "memo":
		return Memo(view, argument, func(view View) string {
			y.log("memo")
			question, argument, _ := strings.Cut(argument, " ")
			return y.ask(view, question, argument)
		})
	}
	return ""
}

func (y *toy) reportCycle(pass *Pass, cycle Cycle) {
	y.log("cycle")
	name := func(at string) string { return strings.TrimSuffix(at, ".md") }
	pass.Reportf(cycle.Route[0].Line, "%s of %d", cycle.Spell(name), len(cycle.Members))
}

// event describes edits without making them.
func (y *toy) event(edits ...string) Event {
	disk, paths := y.disk.edited(edits)
	return Event{Disk: disk, Paths: paths, Now: y.now}
}

func (y *toy) advance(event Event) *toy {
	y.disk, y.now, y.ran = event.Disk.(toyDisk), event.Now, nil
	y.Advance(event)
	return y
}

func (y *toy) edit(edits ...string) *toy { return y.advance(y.event(edits...)) }

func (y *toy) setClock(hour int) *toy { return y.advance(Event{Disk: y.disk, Now: toyHour(hour)}) }

// wantRan demands that just these ran for the last event, and each once.
func (y *toy) wantRan(want ...string) *toy {
	y.Helper()
	slices.Sort(y.ran)
	if !slices.Equal(y.ran, want) {
		y.Errorf("%q ran, want %q", y.ran, want)
	}
	return y
}

func (y *toy) wantFindings(want ...string) {
	y.Helper()
	wantToyFindings(y.T, y.Result().Findings(), want...)
}

func wantToyFindings(t *testing.T, findings []Finding, want ...string) {
	t.Helper()
	if got := spellToyFindings(findings); !slices.Equal(got, want) {
		t.Errorf("found %q, want %q", got, want)
	}
}

func spellToyFindings(findings []Finding) []string {
	var spelt []string
	for _, finding := range findings {
		spelt = append(spelt, fmt.Sprintf("%s:%d %s", finding.File, finding.Line, finding.Message))
	}
	slices.Sort(spelt)
	return spelt
}
