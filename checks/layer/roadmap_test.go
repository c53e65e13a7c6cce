package layer_test

import (
	"encoding/json"
	"testing"

	"brainwatch/internal/sandbox"
)

func milestoneWith(id, keys string) string {
	return ".ai/project/milestones/" + id + ".yaml = id: " + id + "\ntitle: T\n" + keys + "\n"
}

func TestTheRoadmapFollowsTheGates(t *testing.T) {
	b := sandbox.New(t, cleanFiles)
	b.Edit(
		milestoneWith("M0", "version: 0.10\norder: 1\ndepends_on: [M1]"),
		milestoneWith("M1", "order: 3"), milestoneWith("M2", "order: 2\ncancelled: true"),
	)
	got, err := json.Marshal(planOf(b).Roadmap())
	b.Must(err)
	const want = `{"milestones":[{"id":"M2","version":null,"title":"T","status":"CANCELLED","blocked_by":[]},` +
		`{"id":"M1","version":null,"title":"T","status":"PLANNED","blocked_by":[]},` +
		`{"id":"M0","version":"0.10","title":"T","status":"BLOCKED","blocked_by":["M1"]}],"now":"M1","next":"M0"}`
	if string(got) != want {
		t.Errorf("got  %s\nwant %s", got, want)
	}
}

func TestTheReadmeKeepsNoOtherRoadmap(t *testing.T) {
	versioned := milestoneWith("M1", "version: 0.10")
	for _, c := range []struct{ name, milestone, readme, want string }{
		{"agrees", versioned, "\uFEFF## Roadmap\r\n| **0.10** | A |\r\n## Later\r\n| 2 | B |\r\n", ""},
		{"differs", versioned, "# R\n## Roadmap\n### Soon\n| 0.1 | A |\n", "L-24 README.md:2, L-24 README.md:4"},
		{"no rows", versioned, "## Roadmap\n| v2 | A |\n| ... | B |\n```\n| 3 | C |\n```\n", ""},
		{"no versions", milestoneWith("M1", ""), "## Roadmap\n| 0.1 | A |\n", ""},
	} {
		b := sandbox.New(t, cleanFiles)
		b.Edit(c.milestone)
		b.Write("README.md", c.readme)
		if got := sandbox.Brief(b.Open().State().Findings()); got != c.want {
			t.Errorf("%s: found %q, want %q", c.name, got, c.want)
		}
	}
}
