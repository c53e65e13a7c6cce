package views

import (
	"crypto/sha256"
	"fmt"
	"net/url"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/model"
)

// maxSARIFResults is the most that GitHub's code scanning takes; it refuses a longer log whole.
const maxSARIFResults = 25_000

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
	ColumnKind  string            `json:"columnKind"`
	Results     []sarifResult     `json:"results"`
	Invocations []sarifInvocation `json:"invocations,omitempty"`
	// Resolved findings are no results, since code scanning would open an alert for each.
	Properties struct {
		Resolved []Finding `json:"resolved,omitzero"`
	} `json:"properties,omitzero"`
}

type sarifInvocation struct {
	Successful    bool                `json:"executionSuccessful"`
	Notifications []sarifNotification `json:"toolExecutionNotifications"`
}

type sarifNotification struct {
	Message sarifText `json:"message"`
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
	RuleID       string            `json:"ruleId"`
	RuleIndex    int               `json:"ruleIndex"`
	Level        checks.Severity   `json:"level"`
	Message      sarifText         `json:"message"`
	Locations    []sarifLocation   `json:"locations"`
	Fingerprints sarifFingerprints `json:"partialFingerprints"`
	Fixes        []sarifFix        `json:"fixes,omitempty"`
}

type sarifFingerprints struct {
	LineHash string `json:"primaryLocationLineHash"`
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

// NewSARIF describes each finding, with the rules that occur and the fixes that are edits.
func NewSARIF(report workspace.Report, version string) SARIF {
	run := sarifRun{ColumnKind: "utf16CodeUnits", Results: []sarifResult{}}
	driver := sarifDriver{Name: "brainwatch", Version: version, Rules: []sarifRule{}}
	findings, notices := report.Selected, caveats(report)
	if extra := len(findings) - maxSARIFResults; extra > 0 {
		findings = GravestFirst(findings)[:maxSARIFResults]
		notices = append(notices, fmt.Sprintf("left out: %s, past the %d that code scanning takes",
			checks.Count(extra, "finding"), maxSARIFResults))
	}
	top, seen := report.Top(), map[string]int{}
	fixes := fixDescriber{state: report.State, top: top, drafts: map[string]int{}}
	for _, finding := range findings {
		index := slices.IndexFunc(driver.Rules, func(rule sarifRule) bool { return rule.ID == finding.Code })
		if index < 0 {
			index = len(driver.Rules)
			driver.Rules = append(driver.Rules, sarifRuleFor(finding))
		}
		var location sarifLocation
		location.Physical.Artifact = uriOf(top, finding.Abs())
		location.Physical.Region.StartLine = max(finding.Line, 1)
		hash := identityHash(finding, location.Physical.Artifact)
		seen[hash]++
		run.Results = append(run.Results, sarifResult{
			RuleID: finding.Code, RuleIndex: index, Level: finding.Severity, Message: sarifText{finding.Message},
			Locations: []sarifLocation{location}, Fixes: fixes.describe(finding),
			Fingerprints: sarifFingerprints{fmt.Sprintf("%s:%d", hash, seen[hash])},
		})
	}
	if fixes.leftOut > 0 {
		notices = append(notices, fmt.Sprintf("left out: %s in crowded files; see `brainwatch fix --dry-run`",
			checks.Count(fixes.leftOut, "fix")))
	}
	if len(notices) > 0 {
		notifications := Each(notices, func(text string) sarifNotification {
			return sarifNotification{sarifText{text}}
		})
		run.Invocations = []sarifInvocation{{Successful: true, Notifications: notifications}}
	}
	run.Tool.Driver = driver
	run.Properties.Resolved = resolvedFindings(report)
	return SARIF{Schema: "https://json.schemastore.org/sarif-2.1.0.json", Version: "2.1.0", Runs: []sarifRun{run}}
}

func sarifRuleFor(finding checks.Finding) sarifRule {
	rule, err := workspace.FindRule(finding.Code)
	if err != nil {
		rule = checks.Rule{
			Severity: finding.Severity,
			Summary:  finding.Code,
			Why:      "A check of the repository's own.",
			Repair:   finding.Message,
		}
	}
	described := sarifRule{
		ID:    finding.Code,
		Short: sarifText{rule.Summary},
		Full:  sarifText{rule.Why},
		Help:  sarifText{sarifHelp(rule)},
	}
	described.Default.Level = rule.Severity
	return described
}

func sarifHelp(rule checks.Rule) string {
	return strings.TrimSuffix(rule.Repair+"\n"+Example(rule.Example), "\n")
}

func uriOf(top, abs string) sarifURI {
	return sarifURI{(&url.URL{Path: model.Relative(top, abs)}).String()}
}

// identityHash knows a finding as a baseline does, so that an alert outlives edits around its line.
func identityHash(finding checks.Finding, file sarifURI) string {
	sum := sha256.Sum256([]byte(finding.Code + "\x00" + file.URI + "\x00" + finding.Subject))
	return fmt.Sprintf("%x", sum[:8])
}
