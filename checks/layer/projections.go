package layer

import (
	"bytes"
	"cmp"
	"net/url"
	"path"
	"regexp"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/layer"
	"brainwatch/model/markdown"
)

const (
	regenerate  = "brainwatch generate"
	beginMarker = "<!-- majordomus:begin"
	endMarker   = "<!-- majordomus:end -->"
)

// A projection is an instruction file that is generated from the policy.
type projection struct {
	// target is clean, and written is as the policy has it. template need not exist.
	target, written, template string

	entryLine    int
	alwaysLoaded bool
	isRegion     bool
	// absent is why the file cannot be read.
	absent error
	// data is the whole file, and content the part that the stamp's hash covers.
	data, content []byte
	begin, end    markdown.Line
	brokenMarkers bool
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

func isProjection(entry front.Value) bool {
	mode := entry.Get("mode").Text
	return entry.Get("target").Text != "" && (mode == "" || mode == "file" || mode == "region")
}

func templateOf(view checks.View, provider string) string {
	repo := ""
	if manifest, ok := checks.Get[*layer.Document](view, layer.ManifestPath); ok {
		repo = manifest.Get("repo").Get("path").Text
	}
	return path.Join(layer.Dir, cmp.Or(repo, "repo"), "providers", cmp.Or(provider, "PROVIDER")+".tmpl")
}

func projectionsOf(view checks.View, policy *layer.Document) []projection {
	var found []projection
	for _, entry := range policy.Get("projections").List() {
		if !isProjection(entry) {
			continue
		}
		p := projection{target: cleanPath(entry.Get("target").Text), entryLine: entry.Line, line: 1}
		p.alwaysLoaded = entry.Get("always_loaded").Text == "true"
		p.isRegion = entry.Get("mode").Text == "region"
		p.written, p.template = entry.Get("target").Text, templateOf(view, entry.Get("provider").Text)
		p.read(view)
		found = append(found, p)
	}
	return found
}

func (p *projection) read(view checks.View) {
	data, err := view.Read(p.target)
	p.data = data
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
	p.content = content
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
		isBegin := bytes.HasPrefix(text, []byte(beginMarker))
		isEnd := string(text) == endMarker
		switch {
		case isBegin && begin.Number == 0:
			begin = line
		case isEnd && begin.Number > 0 && end.Number == 0:
			end = line
		case isBegin || isEnd:
			p.flaw, p.line = "this marker is repeated, or out of order", line.Number
			p.brokenMarkers = true
			return
		}
	}
	p.begin, p.end = begin, end
	p.line = max(begin.Number, 1)
	switch {
	case begin.Number == 0:
		p.verify(nil, nil)
	case end.Number == 0:
		p.flaw, p.brokenMarkers = "this region is never closed", true
	default:
		p.counted, p.first = data[begin.Next:end.Offset], begin.Number+1
		p.verify(regionStamp.FindSubmatch(bytes.TrimSpace(begin.Text)), p.counted)
	}
}

func (p projection) isBehind(view checks.View, policy *layer.Document) bool {
	return p.policy != "" && !hashes(p.policy, policySources(view, policy)...)
}

// stampedState is what the stamp alone tells, without the template.
func (p projection) stampedState(view checks.View, policy *layer.Document) checks.Freshness {
	switch {
	case p.absent != nil:
		return checks.Absent
	case p.flaw != "":
		return checks.EditedByHand
	case p.isBehind(view, policy):
		return checks.Stale
	}
	return checks.Fresh
}

// wayOut says how a file with a flaw gets to be generated again.
func (p projection) wayOut() string {
	const then = "; then run `" + regenerate + "`."
	switch {
	case p.brokenMarkers:
		return "Leave one begin marker with one end marker after it" + then
	case p.isRegion && p.begin.Number == 0:
		return "Run `" + regenerate + "`, which adds the region at the end."
	case p.isRegion:
		return "Move the edit out of the region or into " + p.template + ", or delete the region" + then
	}
	return "Move the edit into " + p.template + ", use `mode: region`, or delete the file" + then
}

func budgetOf(policy *layer.Document) (lines int, set bool) {
	lines, err := strconv.Atoi(policy.Get("context").Get("always_loaded_budget_lines").Text)
	return lines, err == nil
}

func policyHash(view checks.View, policy *layer.Document) string {
	return hashOf(policySources(view, policy)...)
}

// policySources are the policy, and then the profiles by name.
func policySources(view checks.View, policy *layer.Document) [][]byte {
	data, _ := view.Read(policy.Path) // what cannot be read has a finding of its own
	sources, dir := [][]byte{data}, layoutOf(view).Sections["profiles"]
	for _, entry := range view.List(dir) {
		if strings.HasSuffix(entry.Name, ".yaml") {
			data, _ := view.Read(model.Join(dir, entry.Name))
			sources = append(sources, data)
		}
	}
	return sources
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
		"and the file cannot be generated again without losing them.",
	Repair: "Move the edit into the provider's template, then run `" + regenerate + "`.",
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
			pass.ReportAt(p.target, p.line, "%s", p.flaw).Hint("%s", p.wayOut())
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
			pass.ReportAt(p.target, p.line, "the stamp names the policy %s, which is not today's", p.policy).
				Hint("Run `%s`.", regenerate)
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
		if budget, set := budgetOf(policy); set && lines > budget {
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
