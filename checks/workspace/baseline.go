package workspace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

const baselineVersion = 1

// DefaultBaseline is the name of a baseline that neither a flag nor the configuration names.
const DefaultBaseline = "brainwatch-baseline.json"

type baselineFile struct {
	Version  int             `json:"version"`
	Findings []baselineEntry `json:"findings"`
}

type baselineEntry struct {
	baselineKey
	Count int `json:"count"`
}

// A baselineKey holds no line, so that moving text does not revive a finding.
type baselineKey struct {
	Path    string `json:"path"`
	Code    string `json:"code"`
	Subject string `json:"subject,omitempty"`
}

// A Baseline is the findings that a repository has accepted for now.
// The zero value stands for the one that the configuration names, and accepts none where that names none.
type Baseline struct {
	counts map[baselineKey]int
}

// ReadBaseline reads a file that WriteBaseline made.
func ReadBaseline(path string) (Baseline, error) { return readBaselineFrom(model.RealDisk{}, path) }

// readBaselineFrom is ReadBaseline for a workspace on another disk.
func readBaselineFrom(disk model.Disk, path string) (Baseline, error) {
	data, err := model.ReadFile(disk, path)
	if err != nil {
		return Baseline{}, fmt.Errorf("%w; --write-baseline makes the file", err)
	}
	return parseBaseline(path, data)
}

// LocateBaseline returns the absolute path of a baseline as a person gave it.
// A relative one that the working directory lacks may be at the top of the workspace.
func LocateBaseline(options Options, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	here := filepath.Join(options.Dir, path)
	w, err := prepare(options)
	if err != nil || w.disk.Stat(here).Exists() {
		return here // the error is for whoever opens the workspace
	}
	if atTop := filepath.Join(w.Dir(), path); w.disk.Stat(atTop).Exists() {
		return atTop
	}
	return here
}

// A namedBaseline is the one that a configuration names. That it cannot be read is no fault of the
// configuration, which --write-baseline has to read in order to make the file.
type namedBaseline struct {
	path     string
	accepted Baseline
	err      error
}

func (c *Config) readBaseline(disk model.Disk, member front.Value) *front.Fault {
	if !member.IsSet() {
		return nil
	}
	if member.Kind != front.Scalar || !filepath.IsLocal(filepath.FromSlash(member.Text)) {
		return faultAt(member, "baseline must be the path of one file in the workspace, such as %s", DefaultBaseline)
	}
	named := namedBaseline{path: filepath.Join(c.dir, member.Text)}
	named.accepted, named.err = readBaselineFrom(disk, named.path)
	if named.err != nil {
		named.err = fmt.Errorf("%s:%d: %w", model.Relative(c.dir, ConfigPath(c.dir)), member.Line, named.err)
	}
	c.baseline = named
	c.inputs = append(c.inputs, named.path)
	return nil
}

// BaselinePath is the absolute path of the baseline that the configuration names, or "".
func (s *State) BaselinePath() string { return s.config.baseline.path }

// Baseline returns the one that the configuration names, which is empty if it names none.
func (s *State) Baseline() (Baseline, error) {
	return s.config.baseline.accepted, s.config.baseline.err
}

func parseBaseline(path string, data []byte) (Baseline, error) {
	var file baselineFile
	data = bytes.TrimPrefix(data, []byte(markdown.BOM))
	if err := json.Unmarshal(data, &file); err != nil {
		var offset int64
		if syntax, ok := errors.AsType[*json.SyntaxError](err); ok {
			offset = syntax.Offset
		} else if mismatch, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
			offset, err = mismatch.Offset, fmt.Errorf("%s cannot be a %s", cmp.Or(mismatch.Field, "it"), mismatch.Value)
		}
		line := 1 + bytes.Count(data[:offset], []byte("\n"))
		return Baseline{}, fmt.Errorf("%s:%d: this is not a baseline: %w", path, line, err)
	}
	if file.Version != baselineVersion || file.Findings == nil {
		return Baseline{}, fmt.Errorf("%s is not a baseline of version %d", path, baselineVersion)
	}
	baseline := Baseline{counts: map[baselineKey]int{}}
	for _, entry := range file.Findings {
		baseline.counts[entry.baselineKey] += entry.Count
	}
	return baseline, nil
}

func baselineKeyOf(workspace string, finding checks.Finding) baselineKey {
	return baselineKey{Path: model.Relative(workspace, finding.Abs()), Code: finding.Code, Subject: finding.Subject}
}

// Trouble is why the configuration's baseline cannot be read, where b stands for that one.
func (b Baseline) Trouble(state *State) error {
	if b.counts != nil {
		return nil
	}
	return state.config.baseline.err
}

// Beyond returns the findings of a state that the baseline does not hold.
func (b Baseline) Beyond(state *State) []checks.Finding { return b.Without(state, state.Findings()) }

// Without returns those of some findings of a state that the baseline does not hold.
func (b Baseline) Without(state *State, findings []checks.Finding) []checks.Finding {
	if b.counts == nil {
		b = state.config.baseline.accepted
	}
	if len(b.counts) == 0 {
		return findings
	}
	left := maps.Clone(b.counts)
	return slices.DeleteFunc(slices.Clone(findings), func(finding checks.Finding) bool {
		key := baselineKeyOf(state.Dir, finding)
		left[key]--
		return left[key] >= 0
	})
}

// WriteBaseline accepts findings. It replaces only a file that is a baseline.
func WriteBaseline(path string, findings []checks.Finding) Job {
	return Job{func(p *planner) error {
		earlier, err := model.ReadFile(p.files, path)
		seen := model.Content{Exists: err == nil, Data: earlier}
		if len(earlier) > 0 {
			if _, err := parseBaseline(path, earlier); err != nil {
				return checks.Refuse("%v, so it is not overwritten", err)
			}
		}
		counts := map[baselineKey]int{}
		for _, finding := range findings {
			counts[baselineKeyOf(p.w.Dir(), finding)]++
		}
		file := baselineFile{Version: baselineVersion, Findings: []baselineEntry{}}
		for key, count := range counts {
			file.Findings = append(file.Findings, baselineEntry{key, count})
		}
		slices.SortFunc(file.Findings, func(a, b baselineEntry) int {
			return cmp.Or(cmp.Compare(a.Path, b.Path), cmp.Compare(a.Code, b.Code), cmp.Compare(a.Subject, b.Subject))
		})
		data, err := json.MarshalIndent(file, "", "  ")
		if err != nil {
			return err
		}
		p.plan.outside = []string{path}
		p.plan.Entry.Kind = "baseline"
		p.plan.Entry.Summary = "wrote a baseline of " + checks.Count(len(findings), "finding")
		return p.files.Put(path, seen, model.Content{Exists: true, Data: append(data, '\n')})
	}}
}
