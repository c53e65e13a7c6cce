package layer

import (
	"bytes"
	"fmt"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
	"brainwatch/model/markdown"
)

const regenerate = "majordomus update"

// A projection is an instruction file that another tool generates from the policy.
type projection struct {
	target       string
	entryLine    int
	alwaysLoaded bool
	isRegion     bool
	// absent is why the file cannot be read.
	absent error
	// counted is the text that the budget applies to, which starts on the line first.
	counted []byte
	first   int
	// flaw is what L-12 says, on the line of the stamp. policy is the stamp's hash of the policy.
	flaw, policy string
	line         int
}

var (
	fileStamp   = regexp.MustCompile(`\(policy ([0-9a-f]{12}), content ([0-9a-f]{16})\)`)
	regionStamp = regexp.MustCompile(`^<!-- majordomus:begin ([0-9a-f]{12}) ([0-9a-f]{16}) -->$`)
)

func policyOf(view checks.View) *layer.Document {
	policy, _ := checks.Get[*layer.Document](view, layoutOf(view).Sections["policy"])
	return policy
}

func projectionsOf(view checks.View, policy *layer.Document) []projection {
	var found []projection
	for _, entry := range policy.Get("projections").List() {
		mode := entry.Get("mode").Text
		if entry.Get("target").Text == "" || mode != "" && mode != "file" && mode != "region" {
			continue
		}
		p := projection{target: cleanPath(entry.Get("target").Text), entryLine: entry.Line, line: 1}
		p.alwaysLoaded = entry.Get("always_loaded").Text == "true"
		p.isRegion = mode == "region"
		p.read(view)
		found = append(found, p)
	}
	return found
}

func (p *projection) read(view checks.View) {
	data, err := view.Read(p.target)
	switch {
	case err != nil:
		p.absent = err
	case p.isRegion:
		p.readRegion(data)
	default:
		p.counted, p.first = data, 1
		stamp, rest, _ := bytes.Cut(data, []byte("\n"))
		p.verify(fileStamp.FindSubmatch(stamp), rest)
	}
}

func (p *projection) verify(stamp [][]byte, content []byte) {
	if stamp == nil {
		p.flaw = "it has no stamp, so it was not generated"
		return
	}
	p.policy = string(stamp[1])
	if !hashes(string(stamp[2]), content) {
		p.flaw = "it was edited by hand since it was generated"
	}
}

func (p *projection) readRegion(data []byte) {
	var begin, end markdown.Line
	for line := range markdown.Lines(data) {
		text := bytes.TrimSpace(line.Text)
		isBegin := bytes.HasPrefix(text, []byte("<!-- majordomus:begin"))
		isEnd := string(text) == "<!-- majordomus:end -->"
		switch {
		case isBegin && begin.Number == 0:
			begin = line
		case isEnd && begin.Number > 0 && end.Number == 0:
			end = line
		case isBegin || isEnd:
			p.flaw, p.line = "this marker is repeated, or out of order", line.Number
			return
		}
	}
	p.line = max(begin.Number, 1)
	switch {
	case begin.Number == 0:
		p.verify(nil, nil)
	case end.Number == 0:
		p.flaw = "this region is never closed"
	default:
		p.counted, p.first = data[begin.Next:end.Offset], begin.Number+1
		p.verify(regionStamp.FindSubmatch(bytes.TrimSpace(begin.Text)), p.counted)
	}
}

func (p projection) isBehind(view checks.View, policy *layer.Document) bool {
	if p.policy == "" {
		return false
	}
	data, _ := view.Read(policy.Path) // what cannot be read has a finding of its own
	sources, dir := [][]byte{data}, layoutOf(view).Sections["profiles"]
	for _, entry := range view.List(dir) {
		if strings.HasSuffix(entry.Name, ".yaml") {
			data, _ := view.Read(model.Join(dir, entry.Name))
			sources = append(sources, data)
		}
	}
	return !hashes(p.policy, sources...)
}

func onProjections(check func(*checks.Pass, *layer.Document, projection)) checks.Check {
	return on(func(pass *checks.Pass, policy *layer.Document) {
		for _, projection := range projectionsOf(pass.View, policy) {
			check(pass, policy, projection)
		}
	}, layer.Policy)
}

var projectionIntact = checks.Rule{
	Code:     "L-12",
	Severity: checks.Error,
	Summary:  "a generated instruction file is missing, unstamped or edited by hand",
	Why: "Agents would follow instructions that the policy does not give, " +
		"until the next update silently drops them.",
	Repair: "Move the edit into the policy, then run `" + regenerate + "`.",
	Example: checks.Example{
		File:  "AGENTS.md",
		Wrong: "Keep commits small.\nAnd this, added by hand.\n<!-- majordomus:end -->",
		Right: "Keep commits small.\n<!-- majordomus:end -->",
	},
	Check: onProjections(func(pass *checks.Pass, _ *layer.Document, p projection) {
		if p.absent != nil {
			pass.Reportf(p.entryLine, "the projection %s is missing, or cannot be read", p.target).
				About(p.target).Hint("Run `%s`.", regenerate)
		} else if p.flaw != "" {
			pass.ReportAt(p.target, p.line, "%s", p.flaw)
		}
	}),
}

var projectionCurrent = checks.Rule{
	Code:     "L-13",
	Severity: checks.Warning,
	Summary:  "an instruction file was generated from another policy",
	Why:      "The policy or a profile has changed since, and agents have not been told.",
	Repair:   "Run `" + regenerate + "`.",
	Example: checks.Example{
		File:  ".ai/repo/profiles/quick.yaml",
		Wrong: "capability: strong # changed after AGENTS.md was generated",
		Right: "capability: fast",
	},
	Check: onProjections(func(pass *checks.Pass, policy *layer.Document, p projection) {
		if p.isBehind(pass.View, policy) {
			pass.ReportAt(p.target, p.line, "the stamp names the policy %s, which is not today's", p.policy)
		}
	}),
}

var loadedBudget = checks.Rule{
	Code:     "L-14",
	Severity: checks.Error,
	Summary:  "the always-loaded file is over its budget, or links to nothing",
	Why:      "Every line of it is paid for in every turn of every agent, and each link is followed.",
	Repair:   "Move detail into a document that is loaded on demand, or correct the link.",
	Example: checks.Example{
		File:  ".ai/repo/policy.yaml",
		Wrong: "context:\n  always_loaded_budget_lines: 1",
		Right: "context:\n  always_loaded_budget_lines: 150",
	},
	Check: onProjections(func(pass *checks.Pass, policy *layer.Document, p projection) {
		if !p.alwaysLoaded {
			return
		}
		lines := 0
		for range bytes.Lines(p.counted) {
			lines++
		}
		budget, err := strconv.Atoi(policy.Get("context").Get("always_loaded_budget_lines").Text)
		if err == nil && lines > budget {
			pass.ReportAt(p.target, p.first+budget, "it has %d lines, and the budget is %d", lines, budget).
				About("budget")
		}
		for _, link := range markdown.Links(p.counted, markdown.Start{}) {
			target, err := url.Parse(link.Target)
			if err != nil || target.Scheme != "" || target.Host != "" || target.Path == "" {
				continue
			}
			at := path.Join(path.Dir(p.target), target.Path)
			if path.IsAbs(target.Path) {
				at = cleanPath(target.Path)
			}
			if !pass.Exists(at) {
				pass.ReportAt(p.target, p.first+link.Line-1, "the link to %s leads to nothing", link.Target).
					About(link.Target)
			}
		}
	}),
}

func generated(view checks.View) []checks.GeneratedFile {
	policy := policyOf(view)
	if policy == nil {
		return nil
	}
	var files []checks.GeneratedFile
	for _, p := range projectionsOf(view, policy) {
		file := checks.GeneratedFile{Path: p.target, State: checks.Fresh, Command: regenerate}
		file.Note = "It is made from " + policy.Path + " and the profiles."
		switch {
		case p.absent != nil:
			file.State = checks.Absent
		case p.flaw != "":
			file.State = checks.EditedByHand
			file.Note = fmt.Sprintf("Line %d: %s. Move what should stay into %s first.", p.line, p.flaw, policy.Path)
		case p.isBehind(view, policy):
			file.State = checks.Stale
		}
		files = append(files, file)
	}
	return files
}
