package instructions_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"brainwatch/checks"
	"brainwatch/checks/instructions"
	"brainwatch/internal/sandbox"
)

// limitRules is the source with only the rules about what an agent never receives.
func limitRules() *checks.Source {
	source := instructions.Source()
	source.Rules = slices.DeleteFunc(source.Rules, func(rule checks.Rule) bool {
		return !slices.Contains([]string{"A-14", "A-30", "A-31"}, rule.Code)
	})
	return source
}

// nearTheLimits has a chain of six notes that nothing imports yet, and 2,000 bytes below a short AGENTS.md.
func nearTheLimits(b *sandbox.Box) {
	for i := 1; i < 6; i++ {
		b.Write(fmt.Sprintf("notes/%d.md", i), fmt.Sprintf("@1.md\n@%d.md\n", i+1))
	}
	b.Write("notes/6.md", "The end.\n")
	b.Write("AGENTS.md", "# Tidepool\n")
	b.Write("api/AGENTS.md", "# API\n"+strings.Repeat("x", 2000)+"\n")
	b.Write("api/v2/AGENTS.md", "# Second\n")
}

func TestLimitRules(t *testing.T) {
	const budget = ".codex/config.toml = project_doc_max_bytes = "
	long := "# Long\n\n" + strings.Repeat("x", 32768) + "\n"
	const stamp = "<!-- (policy 0123456789ab, content 0123456789abcdef) -->"
	sandbox.Rules(t, limitRules(), nearTheLimits, []sandbox.Case{
		{Name: "a fifth hop", Edits: []string{"CLAUDE.md = @notes/1.md"}, Want: "A-14 4.md:2"},
		{Name: "a sixth hop", Edits: []string{"GEMINI.md = @notes/1.md"}, Want: "A-14 5.md:2"},
		{
			Name:  "one import too far for two agents",
			Edits: []string{"GEMINI.md = @more.md", "more.md = @notes/1.md", "CLAUDE.md = @notes/1.md"},
			Want:  "A-14 4.md:2",
		},
		{Name: "a shorter chain", Edits: []string{"CLAUDE.md = @notes/1.md @notes/5.md"}},
		{Name: "a generated import", Edits: []string{"CLAUDE.md = @notes/1.md", "notes/4.md | @1.md | " + stamp}},
		{Name: "the default budget", Edits: []string{"AGENTS.md = " + long}, Want: "A-30 AGENTS.md:3"},
		{Name: "a raised budget", Edits: []string{"AGENTS.md = " + long, budget + "65536"}},
		{Name: "an override hides it", Edits: []string{"AGENTS.md = " + long, "AGENTS.override.md = Short."}},
		{Name: "a long override", Edits: []string{"AGENTS.override.md = " + long}, Want: "A-30 AGENTS.override.md:3"},
		{Name: "only the first to cross", Edits: []string{budget + "1024"}, Want: "A-31 AGENTS.md:2"},
	})
}

func TestLimitExamples(t *testing.T) {
	sandbox.Examples(t, limitRules(), func(b *sandbox.Box, _ checks.Rule) { nearTheLimits(b) })
}

func TestAShorterChainLoadsWhatALongerOneStopsAt(t *testing.T) {
	b := sandbox.New(t, "")
	nearTheLimits(b)
	for imports, want := range map[string]string{"@notes/1.md": "notes/4.md", "@notes/1.md @notes/4.md": "notes/6.md"} {
		b.Write("CLAUDE.md", imports)
		if files := loadOf(b, ".", "claude").Files; files[len(files)-1].Path != want {
			t.Errorf("%s loads %v, want %s last", imports, files, want)
		}
	}
}

func TestTheCutIsAtTheFirstByteLost(t *testing.T) {
	b := sandbox.New(t, "-- AGENTS.md --\n# One\n# Two\n-- api/AGENTS.md --\n# API")
	for budget, want := range map[int]string{
		5:  `A-30 AGENTS.md:1 Codex loses the last 7 bytes of this file, where the first heading is "Two"`,
		6:  "A-30 AGENTS.md:2",
		12: "A-31 api/AGENTS.md:1",
		17: "A-31 api/AGENTS.md:1 Codex loses the last 1 byte of this file: its limit is 17, and the files above",
		18: "",
	} {
		b.Write(".codex/config.toml", fmt.Sprint("project_doc_max_bytes = ", budget))
		got := ""
		for _, finding := range b.Open().Settle().Findings() {
			got += fmt.Sprintf("%s %s:%d %s\n", finding.Code, finding.File, finding.Line, finding.Message)
		}
		if !strings.HasPrefix(got, want) || strings.Count(got, "\n") != min(len(want), 1) {
			t.Errorf("with %d bytes: got %q, want %q alone", budget, got, want)
		}
	}
}

func TestTheBoardShowsAgentsBarsAndCuts(t *testing.T) {
	b := sandbox.New(t, everyAgent)
	b.Edit(".codex/config.toml = project_doc_max_bytes = 15", "api/AGENTS.md = # API\n\n## Lost\n")
	b.Edit("api/v2/AGENTS.md = # Second\n")
	shown := map[string]string{}
	for _, row := range instructions.Source().Boards[0].Rows(loadedView(b)) {
		if !row.Heading {
			shown[row.Key] = fmt.Sprint(row.Bar, row.Tags, row.Detail())
		}
	}
	for file, wants := range map[string][]string{
		"AGENTS.md":            {"&{7 15}", "{claude codex copilot cursor ", "**claude** at the start, via CLAUDE.md"},
		"api/AGENTS.md":        {"&{22 15}", "{cut at line 3 ", "**Cut at line 3:** 7 bytes lost, with Lost"},
		"api/v2/AGENTS.md":     {"{all cut "},
		"web/AGENTS.md":        {"<nil> [{cursor "},
		".claude/rules/web.md": {`for api/\*\*, web/`},
	} {
		for _, want := range wants {
			if !strings.Contains(shown[file], want) {
				t.Errorf("%s lacks %q:\n%s", file, want, shown[file])
			}
		}
	}
}
