package workspace

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/ignore"
	"brainwatch/model/nearest"
	"brainwatch/model/store"
)

// off is the severity of a code that is not reported.
const off checks.Severity = "off"

// Config is what a repository says about its own findings.
type Config struct {
	dir        string
	ignored    *ignore.Rules
	severities map[string]checks.Severity
	// allSources is `sources: all`. Without it, demoted names the sources whose findings are only notes here.
	allSources bool
	demoted    []string
	settings   settings
	baseline   namedBaseline
	// inputs are the absolute paths of the baseline, and of what the sources looked at for their settings.
	inputs []string
}

// ConfigPath is where a workspace keeps its configuration.
func ConfigPath(workspace string) string {
	return filepath.Join(workspace, store.DirName, "config.yaml")
}

func readConfig(disk model.Disk, workspace string) (Config, error) {
	config := Config{dir: workspace, settings: settings{}}
	data, err := model.ReadFile(disk, ConfigPath(workspace))
	if errors.Is(err, fs.ErrNotExist) {
		return config, nil
	} else if err != nil {
		return config, err
	}
	block := front.ParseYAML(data)
	fault := block.Fault
	for _, member := range block.Members() {
		if fault == nil {
			fault = config.read(disk, member)
		}
	}
	if fault != nil {
		file := model.Relative(workspace, ConfigPath(workspace))
		return config, fmt.Errorf("%s:%d: %s", file, fault.Line, fault.Message)
	}
	return config, nil
}

func faultAt(value front.Value, format string, args ...any) *front.Fault {
	return &front.Fault{Line: value.Line, Message: fmt.Sprintf(format, args...)}
}

func (c *Config) read(disk model.Disk, member front.Value) *front.Fault {
	switch member.Key {
	case "version":
		if member.Text != "1" {
			return faultAt(member, "version is %q, and this brainwatch reads version 1", member.Text)
		}
	case "ignore":
		if len(member.Texts()) != len(member.List()) {
			return faultAt(member, "ignore must be a list of gitignore patterns")
		}
		c.ignored = new(ignore.Rules{}.With("", []byte(strings.Join(member.Texts(), "\n"))))
	case "severity":
		return c.readSeverities(member)
	case "baseline":
		return c.readBaseline(disk, member)
	case "sources":
		if member.Text != "all" {
			return faultAt(member, "sources is %q, and its only value is all", member.Shown())
		}
		c.allSources = true
	default:
		if slices.Contains(sectionKeys(), member.Key) {
			return c.readSection(disk, member)
		}
		keys := append([]string{"version", "ignore", "severity", "sources", "baseline"}, sectionKeys()...)
		hint := nearest.DidYouMean(member.Key, keys)
		return faultAt(member, "unknown key %q (the keys are %s)%s", member.Key, strings.Join(keys, ", "), hint)
	}
	return nil
}

func (c *Config) readSeverities(member front.Value) *front.Fault {
	if member.IsSet() && member.Kind != front.Map {
		return faultAt(member, "severity must be a map from a code to error, warning, note or off")
	}
	c.severities = map[string]checks.Severity{}
	levels := []checks.Severity{checks.Error, checks.Warning, checks.Note, off}
	for _, entry := range member.Members() {
		if _, err := FindRule(entry.Key); err != nil {
			return faultAt(entry, "%v", err)
		}
		if !slices.Contains(levels, checks.Severity(entry.Text)) {
			const unknown = "the severity of %s is %q, not error, warning, note or off%s"
			return faultAt(entry, unknown, entry.Key, entry.Text, nearest.DidYouMean(entry.Text, levels))
		}
		c.severities[strings.ToUpper(entry.Key)] = checks.Severity(entry.Text)
	}
	return nil
}

func (c Config) ignores(abs string, isDir bool) bool {
	if c.ignored == nil || abs == c.dir || !model.Within(c.dir, abs) {
		return false
	}
	return c.ignored.Covers(model.Relative(c.dir, abs), isDir)
}

// adjust gives findings their configured severity, and drops the unwanted ones, in place.
func (c Config) adjust(findings []checks.Finding) []checks.Finding {
	if c.ignored == nil && c.severities == nil && c.demoted == nil {
		return findings
	}
	for i := range findings {
		if severity, ok := c.severities[findings[i].Code]; ok {
			findings[i].Severity = severity
		} else if slices.Contains(c.demoted, findings[i].Source) {
			findings[i].Severity = checks.Note
		}
	}
	return slices.DeleteFunc(findings, func(finding checks.Finding) bool {
		return finding.Severity == off || c.ignores(finding.Abs(), false)
	})
}
