package views

import (
	"cmp"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
)

// A Diagnosis is what brainwatch sees of a workspace and of the machine.
type Diagnosis struct {
	OK        bool             `json:"ok"`
	Version   string           `json:"version"`
	Workspace string           `json:"workspace"`
	Sources   []FoundSource    `json:"sources"`
	Absent    []AbsentSource   `json:"absent"`
	Skipped   []SkippedPath    `json:"skipped"`
	Watch     WatchDiagnosis   `json:"watch"`
	Git       *string          `json:"git"`
	Actor     string           `json:"actor"`
	Editor    string           `json:"editor"`
	Configs   []ConfigFileNote `json:"config_files"`
	Problems  []string         `json:"problems"`
	// SetAside lists the versions of files that a write kept, and Recovery what --recover did.
	SetAside []string `json:"set_aside"`
	Recovery []string `json:"recovery"`
}

// A FoundSource is one root.
type FoundSource struct {
	Source    string `json:"source"`
	Root      string `json:"root"`
	Artifacts int    `json:"artifacts"`
}

// An AbsentSource says what was looked for in vain.
type AbsentSource struct {
	Source    string `json:"source"`
	LookedFor string `json:"looked_for"`
}

// A SkippedPath is one in which no source was looked for.
type SkippedPath struct {
	Path   string `json:"path"`
	Reason string `json:"reason"`
}

// WatchDiagnosis is how the dashboard would notice changes.
type WatchDiagnosis struct {
	Mode   string   `json:"mode"`
	Reason *string  `json:"reason"`
	Limits []string `json:"limits"`
}

// A ConfigFileNote says whether a configuration file is there.
type ConfigFileNote struct {
	Path   string `json:"path"`
	Exists bool   `json:"exists"`
}

// NewDiagnosis fills in what a state shows.
func NewDiagnosis(state *workspace.State, skipped []model.Skipped) Diagnosis {
	d := Diagnosis{
		Workspace: state.Dir,
		Absent:    []AbsentSource{},
		Watch:     WatchDiagnosis{Mode: "events", Reason: OrNull(state.Mode.Reason)},
		Problems:  []string{},
		SetAside:  Each(state.SetAside(), state.Show),
		Recovery:  []string{},
	}
	d.Sources = Each(state.Results, func(result *checks.Result) FoundSource {
		return FoundSource{result.Source().Name, state.Show(result.Dir()), result.Snapshot().ArtifactCount()}
	})
	for _, source := range workspace.Sources() {
		if len(state.Views(source.Name)) == 0 {
			d.Absent = append(d.Absent, AbsentSource{source.Name, source.LookedFor})
		}
	}
	d.Skipped = Each(skipped, func(s model.Skipped) SkippedPath { return SkippedPath{s.Path, s.Reason} })
	if state.Mode.Polling {
		d.Watch.Mode = "polling"
	}
	if pending := NewInterruption(state); pending != nil {
		d.Problems = append(d.Problems, pending.String())
	}
	return d
}

// Human is the diagnosis as a table.
func (d Diagnosis) Human() string {
	rows := [][]string{{"version", d.Version}, {"workspace", d.Workspace}}
	add := func(label string, words ...string) { rows = append(rows, []string{label, strings.Join(words, " ")}) }
	for _, found := range d.Sources {
		add(found.Source, found.Root, "("+checks.Count(found.Artifacts, "artifact")+")")
	}
	for _, absent := range d.Absent {
		add(absent.Source, "none; looked for", absent.LookedFor)
	}
	for _, skipped := range d.Skipped {
		add("skipped", skipped.Path+":", skipped.Reason)
	}
	add("watching", "by", d.Watch.Mode, orEmpty(d.Watch.Reason))
	for _, limit := range d.Watch.Limits {
		add("limit", limit)
	}
	add("git", cmp.Or(orEmpty(d.Git), "not found; the checks that need it are skipped"))
	add("actor", d.Actor)
	add("editor", d.Editor)
	for _, config := range d.Configs {
		if config.Exists {
			add("config", config.Path)
		} else {
			add("config", config.Path, "(absent)")
		}
	}
	for _, note := range d.Recovery {
		add("recovery", note)
	}
	for _, path := range d.SetAside {
		add("set aside", path+":", "a version that met a write; compare it with its file, then delete it")
	}
	for _, problem := range d.Problems {
		add("problem", problem)
	}
	return Table(nil, rows)
}
