package views

import (
	"net/url"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/aymanbagabas/go-udiff"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
	"brainwatch/model/markdown"
)

// A SARIF is a log in version 2.1.0 of that format.
type SARIF struct {
	Schema  string     `json:"$schema"`
	Version string     `json:"version"`
	Runs    []sarifRun `json:"runs"`
}

type sarifRun struct {
	Tool struct {
		Driver sarifDriver `json:"driver"`
	} `json:"tool"`
	ColumnKind string        `json:"columnKind"`
	Results    []sarifResult `json:"results"`
}

type sarifDriver struct {
	Name    string      `json:"name"`
	Version string      `json:"version"`
	Rules   []sarifRule `json:"rules"`
}

type sarifText struct {
	Text string `json:"text"`
}

type sarifRule struct {
	ID      string    `json:"id"`
	Short   sarifText `json:"shortDescription"`
	Full    sarifText `json:"fullDescription"`
	Help    sarifText `json:"help"`
	Default struct {
		Level checks.Severity `json:"level"`
	} `json:"defaultConfiguration"`
}

type sarifResult struct {
	RuleID    string          `json:"ruleId"`
	RuleIndex int             `json:"ruleIndex"`
	Level     checks.Severity `json:"level"`
	Message   sarifText       `json:"message"`
	Locations []sarifLocation `json:"locations"`
	Fixes     []sarifFix      `json:"fixes,omitempty"`
}

type sarifLocation struct {
	Physical struct {
		Artifact sarifURI    `json:"artifactLocation"`
		Region   sarifRegion `json:"region,omitzero"`
	} `json:"physicalLocation"`
}

type sarifURI struct {
	URI string `json:"uri"`
}

type sarifRegion struct {
	StartLine   int `json:"startLine"`
	StartColumn int `json:"startColumn,omitempty"`
	EndLine     int `json:"endLine,omitempty"`
	EndColumn   int `json:"endColumn,omitempty"`
}

type sarifFix struct {
	Description sarifText     `json:"description"`
	Changes     []sarifChange `json:"artifactChanges"`
}

type sarifChange struct {
	Artifact     sarifURI           `json:"artifactLocation"`
	Replacements []sarifReplacement `json:"replacements"`
}

type sarifReplacement struct {
	Deleted  sarifRegion `json:"deletedRegion"`
	Inserted sarifText   `json:"insertedContent"`
}

// NewSARIF describes each finding, with the rules that occur and the fixes that are edits.
func NewSARIF(report workspace.Report, version string) SARIF {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	driver := sarifDriver{Name: "brainwatch", Version: version, Rules: []sarifRule{}}
	for _, finding := range report.Selected {
		index := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == finding.Code })
		if index < 0 {
			index, driver.Rules = len(driver.Rules), append(driver.Rules, sarifRuleFor(finding))
		}
		var location sarifLocation
		location.Physical.Artifact, location.Physical.Region.StartLine = uriOf(report.State, finding.Abs()), finding.Line
		run.Results = append(run.Results, sarifResult{
			RuleID: finding.Code, RuleIndex: index, Level: finding.Severity, Message: sarifText{finding.Message},
			Locations: []sarifLocation{location}, Fixes: sarifFixes(report.State, finding),
		})
	}
	run.Tool.Driver = driver
	return SARIF{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

func sarifRuleFor(finding checks.Finding) sarifRule {
	rule, err := workspace.FindRule(finding.Code)
	if err != nil {
		rule = checks.Rule{Severity: finding.Severity, Summary: finding.Code, Why: "A check of the repository's own.", Repair: finding.Message}
	}
	described := sarifRule{ID: finding.Code, Short: sarifText{rule.Summary}, Full: sarifText{rule.Why}, Help: sarifText{rule.Repair}}
	described.Default.Level = rule.Severity
	return described
}

func uriOf(state *workspace.State, abs string) sarifURI {
	return sarifURI{(&url.URL{Path: state.Show(abs)}).String()}
}

func sarifFixes(state *workspace.State, finding checks.Finding) []sarifFix {
	fix := state.Remedy(finding).Fix
	if fix == nil {
		return nil
	}
	change, err := state.FixChange(finding, *fix)
	creates := slices.ContainsFunc(change.Edits, func(edit model.Edit) bool { return !edit.Before.Exists })
	if err != nil || len(change.Edits) == 0 || len(change.Moves) > 0 || creates {
		return nil // SARIF has words only for edits
	}
	changes := Each(change.Edits, func(edit model.Edit) sarifChange {
		before := strings.TrimPrefix(string(edit.Before.Data), markdown.BOM)
		after := strings.TrimPrefix(string(edit.After.Data), markdown.BOM)
		return sarifChange{uriOf(state, edit.Path), Each(udiff.Lines(before, after), func(step udiff.Edit) sarifReplacement {
			var region sarifRegion
			region.StartLine, region.StartColumn = position(before[:step.Start])
			region.EndLine, region.EndColumn = position(before[:step.End])
			return sarifReplacement{region, sarifText{step.New}}
		})}
	})
	return []sarifFix{{sarifText{fix.Title}, changes}}
}

func position(before string) (line, column int) {
	last := before[strings.LastIndexByte(before, '\n')+1:]
	return strings.Count(before, "\n") + 1, len(utf16.Encode([]rune(last))) + 1
}
