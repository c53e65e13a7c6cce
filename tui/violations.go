package tui

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/views/screen"
)

// mostTagged is the number of findings up to which each row says whether it has a fix.
// Beyond it, only the detail does.
const mostTagged = 2000

// violations remembers which findings it has seen. One build runs at a time, so that needs no lock.
type violations struct {
	isNew map[checks.Identity]bool
}

func violationsPane() *list {
	return &list{
		title: "Violations", orders: []string{"by file", "by code"}, build: new(violations).build,
		hasSource: func(*workspace.State) bool { return true },
		applyAll: func(items []*item, marked bool) (workspace.Job, string) {
			findings := make([]checks.Finding, len(items))
			for i, item := range items {
				findings[i] = *item.finding
			}
			if !marked {
				findings = slices.DeleteFunc(findings, checks.Finding.FixOnRequest)
			}
			return workspace.FixThese(findings...), "Apply these fixes?"
		},
	}
}

// byCode is the second of the pane's orders.
const byCode = 1

func (v *violations) build(r request) content {
	findings := slices.Clone(r.baseline.Beyond(r.state))
	built := content{items: make([]item, 0, 2*len(findings)), anyClean: len(findings) > mostTagged}
	built.announcement = v.compare(findings)
	built.empty = "Nothing is wrong. Edit a file, and any finding shows here as you save."
	if len(r.state.Results) == 0 {
		built.empty = "There is nothing to check. A source that appears here shows at once."
	}
	if r.order == byCode {
		slices.SortStableFunc(findings, func(a, b checks.Finding) int { return strings.Compare(a.Code, b.Code) })
	} else {
		worstFirst(findings)
	}
	if names := r.state.DemotedAmong(findings); len(names) > 0 {
		built.items = append(built.items, heading("Only notes without `sources: all`: "+strings.Join(names, ", ")))
	}
	repeats := map[checks.Identity]int{}
	for i := range findings {
		finding := &findings[i]
		identity := finding.Identity()
		path := r.state.Show(identity.Path)
		row := findingItem(finding, identity, repeats[identity])
		repeats[identity]++
		if r.order == byCode {
			row.Title = fmt.Sprintf("%s:%d %s", path, finding.Line, finding.Message)
			if i == 0 || findings[i-1].Code != finding.Code {
				rule, _ := workspace.FindRule(finding.Code)
				built.items = append(built.items, heading(finding.Code+" "+rule.Summary))
			}
		} else if i == 0 || findings[i-1].File != finding.File || findings[i-1].Root != finding.Root {
			built.items = append(built.items, heading(path))
		}
		if len(findings) <= mostTagged && r.state.Remedy(*finding).Fix != nil {
			row.Tags = append(row.Tags, checks.Tag{Text: "fix", Tone: checks.Good})
			built.anyClean = built.anyClean || !finding.FixOnRequest()
		}
		if v.isNew[identity] {
			row.Tags = append(row.Tags, checks.Tag{Text: "new", Tone: checks.Attention})
		}
		built.items = append(built.items, row)
	}
	built.count = len(findings)
	return built
}

// worstFirst orders files by their worst finding, so that notes never bury an error.
func worstFirst(findings []checks.Finding) {
	type file struct{ root, path string }
	rank, worst := map[checks.Severity]int{checks.Error: 2, checks.Warning: 1}, map[file]int{}
	for _, finding := range findings {
		at := file{finding.Root, finding.File}
		worst[at] = max(worst[at], rank[finding.Severity])
	}
	var ranked [3][]checks.Finding
	for _, finding := range findings {
		at := worst[file{finding.Root, finding.File}]
		ranked[at] = append(ranked[at], finding)
	}
	copy(findings, slices.Concat(ranked[2], ranked[1], ranked[0]))
}

// compare marks the findings that were not there at the start, and announces those that are gone.
func (v *violations) compare(findings []checks.Finding) string {
	present := make(map[checks.Identity]bool, len(findings))
	for _, finding := range findings {
		if finding.Severity != checks.Note {
			identity := finding.Identity()
			isNew, known := v.isNew[identity]
			present[identity] = isNew || !known && v.isNew != nil
		}
	}
	var resolved []string
	for identity := range v.isNew {
		if _, still := present[identity]; !still {
			resolved = append(resolved, identity.Code)
		}
	}
	v.isNew = present
	if len(resolved) == 0 {
		return ""
	}
	slices.Sort(resolved)
	count := checks.Count(len(resolved), "finding")
	return fmt.Sprintf("✓ %s resolved: %s", count, checks.Some(slices.Compact(resolved)))
}

func findingItem(finding *checks.Finding, identity checks.Identity, repeat int) item {
	row := screen.Row{Sign: screen.SeverityMark(finding.Severity), Title: finding.Code + " " + finding.Message}
	if finding.Line > 0 {
		row.Age = ":" + strconv.Itoa(finding.Line)
	}
	return item{
		Row: row, key: identity.Code + " " + identity.Path + " " + identity.Subject + " " + strconv.Itoa(repeat),
		file: identity.Path, line: finding.Line, finding: finding,
		detail: func(p *page) { explainFinding(p, *finding) },
	}
}

func explainFinding(p *page, finding checks.Finding) {
	rule, _ := workspace.FindRule(finding.Code) // an extension may use any code
	remedy := p.state.Remedy(finding)
	p.title = finding.Code + " " + cmp.Or(rule.Summary, string(finding.Severity))
	p.say(screen.SeverityMark(finding.Severity).Tone, "%s", finding.Message)
	if remedy.Fix != nil {
		p.labelled(checks.Good, "fix", remedy.Fix.Title)
		p.preview(workspace.FixThese(finding), "apply fix")
		p.gap()
	}
	p.excerpt(finding.Abs(), finding.Line, 2)
	if remedy.Hint != "" {
		p.labelled(checks.Active, "repair", remedy.Hint)
	}
	if rule.Why != "" {
		p.labelled(checks.Active, "why", rule.Why)
	}
}
