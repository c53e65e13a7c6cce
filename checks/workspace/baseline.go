package workspace

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/markdown"
)

const baselineVersion = 1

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

// A Baseline is the findings that a repository has accepted for now. The zero value accepts none.
type Baseline struct {
	counts map[baselineKey]int
}

// ReadBaseline reads a file that WriteBaseline made.
func ReadBaseline(path string) (Baseline, error) { return ReadBaselineFrom(model.RealDisk{}, path) }

// ReadBaselineFrom is ReadBaseline for a workspace on another disk.
func ReadBaselineFrom(disk model.Disk, path string) (Baseline, error) {
	data, err := model.ReadFile(disk, path)
	if err != nil {
		return Baseline{}, fmt.Errorf("%w; --write-baseline makes the file", err)
	}
	return parseBaseline(path, data)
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

// Beyond returns the findings of a state that the baseline does not hold.
func (b Baseline) Beyond(state *State) []checks.Finding {
	if len(b.counts) == 0 {
		return state.Findings()
	}
	left := maps.Clone(b.counts)
	return slices.DeleteFunc(slices.Clone(state.Findings()), func(finding checks.Finding) bool {
		key := baselineKeyOf(state.Dir, finding)
		left[key]--
		return left[key] >= 0
	})
}

// WriteBaseline accepts the errors and warnings among findings. It replaces only a file that is a baseline.
func WriteBaseline(path string, findings []checks.Finding) Job {
	return Job{func(p *planner) error {
		earlier, err := model.ReadFile(p.files, path)
		seen := model.Content{Exists: err == nil, Data: earlier}
		if len(earlier) > 0 {
			if _, err := parseBaseline(path, earlier); err != nil {
				return checks.Refuse("%v, so it is not overwritten", err)
			}
		}
		counts, total := map[baselineKey]int{}, 0
		for _, finding := range findings {
			if finding.Severity != checks.Note {
				counts[baselineKeyOf(p.w.Dir(), finding)]++
				total++
			}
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
		p.plan.Entry.Kind, p.plan.Entry.Summary = "baseline", "wrote a baseline of "+checks.Count(total, "finding")
		return p.files.Put(path, seen, model.Content{Exists: true, Data: append(data, '\n')})
	}}
}
