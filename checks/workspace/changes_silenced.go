package workspace

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
)

const checkSilenced = "check-silenced"

// leniency is what one side's own files let pass. It is read apart from Config, and as far as it can be:
// an old configuration need not be valid today.
type leniency struct {
	disk       model.Disk
	severities map[string]checks.Severity
	ignores    []string
	// demotes is set where the findings of advisory sources are only notes.
	demotes  bool
	baseline string
}

func leniencyOf(state *State, disk model.Disk) leniency {
	own := leniency{disk: disk, severities: map[string]checks.Severity{}}
	own.demotes = slices.ContainsFunc(state.Results, func(r *checks.Result) bool { return !r.Source().General })
	data, _ := model.ReadFile(disk, ConfigPath(state.Dir)) // without one, the defaults hold
	config := front.ParseYAML(data)
	for _, entry := range config.Get("severity").Members() {
		own.severities[strings.ToUpper(entry.Key)] = checks.Severity(entry.Text)
	}
	own.ignores = config.Get("ignore").Texts()
	own.demotes = own.demotes && config.Get("sources").Text != "all"
	own.baseline = filepath.Join(state.Dir, filepath.FromSlash(cmp.Or(config.Get("baseline").Text, DefaultBaseline)))
	return own
}

// silenced has an entry for each file that lets more pass than it did. One that git ignores is no part of the change.
func (c *Comparison) silenced() []checks.Weakening {
	touched := c.touchedFiles()
	// Both sides are judged by today's sources: adding the first contract lowers nothing.
	before, after := leniencyOf(c.After, c.Before.Disk), leniencyOf(c.After, c.After.Disk)
	var all []checks.Weakening
	report := func(abs string, how []string) {
		if len(how) > 0 {
			file := model.Relative(c.After.Dir, abs)
			all = append(all, checks.Weakening{Rule: checkSilenced, Path: file, Message: strings.Join(how, "; ")})
		}
	}
	config := ConfigPath(c.After.Dir)
	if touched[config] {
		report(config, slices.Concat(c.lowered(before, after), newIgnores(before.ignores, after.ignores)))
	}
	var ignoreFiles, unscanned []string
	for _, source := range Sources() {
		ignoreFiles = append(ignoreFiles, source.IgnoreFiles...)
	}
	for _, name := range ignoreFiles {
		unscanned = append(unscanned, ignoredPaths(before.disk, filepath.Join(c.After.Dir, name))...)
	}
	for _, name := range ignoreFiles {
		if abs := filepath.Join(c.After.Dir, name); touched[abs] {
			report(abs, newIgnores(unscanned, ignoredPaths(after.disk, abs)))
		}
	}
	if touched[after.baseline] || touched[config] && before.baseline != after.baseline {
		report(after.baseline, c.newlyAccepted(before, after))
	}
	return all
}

// lowered describes each code that is milder than it was, also where a raised one goes back to its default.
func (c *Comparison) lowered(before, after leniency) []string {
	var how []string
	if demoted := c.After.Demoted(); after.demotes && !before.demotes && len(demoted) > 0 {
		how = append(how, `without "sources: all", findings in `+strings.Join(demoted, " and ")+" are only notes")
	}
	mildestFirst := []checks.Severity{off, checks.Note, checks.Warning, checks.Error}
	codes := maps.Clone(before.severities)
	maps.Copy(codes, after.severities)
	for _, code := range slices.Sorted(maps.Keys(codes)) {
		was, is := before.severity(code), after.severity(code)
		if rank := slices.Index(mildestFirst, is); rank >= 0 && rank < slices.Index(mildestFirst, was) {
			how = append(how, fmt.Sprintf("%s is lowered from %s to %s", code, was, is))
		}
	}
	return how
}

// severity is "" for a code that no rule has.
func (l leniency) severity(code string) checks.Severity {
	if severity, set := l.severities[code]; set {
		return severity
	}
	hasCode := func(rule checks.Rule) bool { return rule.Code == code }
	for _, source := range Sources() {
		if l.demotes && source.Advisory && slices.ContainsFunc(source.Rules, hasCode) {
			return checks.Note
		}
	}
	rule, _ := FindRule(code)
	return rule.Severity
}

// newIgnores describes the patterns that were added, and the exceptions ("!…") that were taken away.
func newIgnores(before, after []string) []string {
	var how []string
	if added := onlyIn(after, before, false); len(added) > 0 {
		how = append(how, "now ignores "+checks.Some(added))
	}
	if dropped := onlyIn(before, after, true); len(dropped) > 0 && len(onlyIn(after, nil, false)) > 0 {
		how = append(how, "no longer has the exception "+checks.Some(dropped))
	}
	return how
}

// onlyIn lists the patterns, or else the exceptions, that one list has and the other lacks.
func onlyIn(list, other []string, exceptions bool) []string {
	seen := map[string]bool{}
	for _, pattern := range other {
		seen[pattern] = true
	}
	var only []string
	for _, pattern := range list {
		if !seen[pattern] && strings.HasPrefix(pattern, "!") == exceptions {
			only = append(only, pattern)
		}
		seen[pattern] = true
	}
	return only
}

func ignoredPaths(disk model.Disk, file string) []string {
	var paths []string
	for _, line := range readLines(disk, file) {
		if text := strings.TrimSpace(line); text != "" && text[0] != '#' {
			paths = append(paths, path.Clean(strings.TrimLeft(text, "/")))
		}
	}
	return paths
}

// newlyAccepted describes what the baseline has gained. An entry that only follows its renamed file is no gain.
func (c *Comparison) newlyAccepted(before, after leniency) []string {
	// A baseline that is absent or cannot be read accepts nothing.
	old, _ := readBaselineFrom(before.disk, before.baseline)
	present, _ := readBaselineFrom(after.disk, after.baseline)
	renames := c.renames()
	followed := func(key baselineKey) baselineKey {
		if to, renamed := renames[filepath.Join(c.After.Dir, filepath.FromSlash(key.Path))]; renamed {
			key.Path = model.Relative(c.After.Dir, to)
		}
		return key
	}
	gains := map[baselineKey]int{}
	for key, count := range present.counts {
		gains[followed(key)] += count
	}
	for key, count := range old.counts {
		gains[followed(key)] -= count
	}
	total, codes := 0, map[string]bool{}
	for key, gain := range gains {
		if gain > 0 {
			total += gain
			codes[key.Code] = true
		}
	}
	if total == 0 {
		return nil
	}
	listed := checks.Some(slices.Sorted(maps.Keys(codes)))
	return []string{fmt.Sprintf("the baseline accepts %s (%s)", checks.Count(total, "more finding"), listed)}
}
