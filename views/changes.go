package views

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
)

// Changes is the verdict on a change in JSON. Its paths are from the workspace.
type Changes struct {
	// Base is null before the first commit.
	Base       *string                    `json:"base"`
	Weakened   []checks.Weakening         `json:"weakened"`
	Findings   ChangedFindings            `json:"findings"`
	Artifacts  []workspace.ArtifactChange `json:"artifacts"`
	Implicated []checks.Implicated        `json:"implicated"`
}

// ChangedFindings are the findings that only one side has.
type ChangedFindings struct {
	New      []Finding `json:"new"`
	Resolved []Finding `json:"resolved"`
}

// NewChanges adds the hints and fixes of the findings.
func NewChanges(changes workspace.Changes) Changes {
	return Changes{
		Base:     OrNull(changes.Base),
		Weakened: append([]checks.Weakening{}, changes.Weakened...),
		Findings: ChangedFindings{
			New:      NewFindings(fromTop(changes.After), changes.New),
			Resolved: NewFindings(fromTop(changes.Before), changes.Resolved),
		},
		Artifacts:  append([]workspace.ArtifactChange{}, changes.Artifacts...),
		Implicated: append([]checks.Implicated{}, changes.Implicated...),
	}
}

// fromTop is the state with its paths shown from the workspace.
func fromTop(state *workspace.State) *workspace.State {
	shown := *state
	shown.WorkDir = shown.Dir
	return &shown
}

// HumanChanges opens with what is weakened, and ends with the counts. With all, it shows every implicated record.
func HumanChanges(changes workspace.Changes, all bool, ink Ink) string {
	var parts []string
	add := func(title, body string) {
		if body != "" {
			parts = append(parts, ink.paint("1", title)+"\n"+Indent(body, "  "))
		}
	}
	if len(changes.Weakened) > 0 {
		parts = append(parts, strings.Join(Each(removalsFirst(changes.Weakened), ink.weakening), ""))
	}
	found, _ := Findings(fromTop(changes.After), GravestFirst(changes.New), ink)
	add("New findings", strings.ReplaceAll(found, "\n\n", "\n"))
	before := fromTop(changes.Before)
	add("Resolved", strings.Join(Each(changes.Resolved, func(finding checks.Finding) string {
		return Ink(false).line(before.Show(finding.Abs()), finding)
	}), ""))
	add("Artifacts", Table(nil, Each(changes.Artifacts, func(artifact workspace.ArtifactChange) []string {
		return []string{string(artifact.Change), artifact.Type, artifactLine(artifact)}
	})))
	add("Implicated records", implicatedLines(changes.Implicated, all))
	return strings.Join(append(parts, changesSummary(changes)+"\n"), "\n")
}

// removalsFirst puts what is gone before what is only weaker, since a reader may see no more than the first line.
func removalsFirst(weakened []checks.Weakening) []checks.Weakening {
	rank := func(weakening checks.Weakening) int {
		if strings.HasSuffix(weakening.Rule, "-removed") {
			return 0
		}
		return 1
	}
	return slices.SortedStableFunc(slices.Values(weakened), func(a, b checks.Weakening) int {
		return cmp.Compare(rank(a), rank(b))
	})
}

func (i Ink) weakening(weakening checks.Weakening) string {
	label := i.paint(severityColours[checks.Error], "weakened ["+weakening.Rule+"]")
	return fmt.Sprintf("%s %s: %s\n", label, Clean(placeOf(weakening.Path, weakening.ID)), Clean(weakening.Message))
}

// placeOf is a record's id, which begins with its path, or else the path.
func placeOf(path string, id *string) string {
	if strings.HasPrefix(orEmpty(id), path+"#") {
		return *id
	}
	return path
}

func artifactLine(artifact workspace.ArtifactChange) string {
	place := placeOf(artifact.Path, &artifact.ID)
	switch artifact.Change {
	case workspace.ArtifactMoved:
		return fromTo(artifact)
	case workspace.ArtifactStatus:
		return place + ": " + fromTo(artifact)
	default:
		return place
	}
}

func fromTo(artifact workspace.ArtifactChange) string {
	const none = "(none)"
	return cmp.Or(orEmpty(artifact.From), none) + " → " + cmp.Or(orEmpty(artifact.To), none)
}

// nearestRecords splits off the records that are worth reading: those of the first two tiers, or all.
func nearestRecords(records []checks.Implicated, all bool) (shown []checks.Implicated, others string) {
	counts := map[checks.Tier]int{}
	for _, record := range records {
		if all || record.Tier == checks.TierEdited || record.Tier == checks.TierHunk {
			shown = append(shown, record)
		} else {
			counts[record.Tier]++
		}
	}
	var byTier []string
	for _, tier := range []checks.Tier{checks.TierFile, checks.TierCites, checks.TierVocabulary} {
		if counts[tier] > 0 {
			byTier = append(byTier, fmt.Sprintf("%d %s", counts[tier], tier))
		}
	}
	if len(byTier) > 0 {
		count := checks.Count(len(records)-len(shown), "record")
		others = fmt.Sprintf("%s in weaker tiers (%s); `--all` lists them.", count, strings.Join(byTier, ", "))
	}
	return shown, others
}

func implicatedLines(records []checks.Implicated, all bool) string {
	shown, others := nearestRecords(records, all)
	var text strings.Builder
	for _, record := range shown {
		fmt.Fprintf(&text, "%s:%d: [%s] %s\n", Clean(record.Path), record.Line, record.Tier, Clean(record.Name))
		if record.Invariant != "" {
			fmt.Fprintf(&text, "    %s\n", Clean(record.Invariant))
		}
	}
	if others != "" {
		text.WriteString(others + "\n")
	}
	return text.String()
}

// changesSummary is one line that says what was compared. It holds no text from the files.
func changesSummary(changes workspace.Changes) string {
	base := "an empty repository"
	if changes.Base != "" {
		base = fmt.Sprintf("%.12s", changes.Base)
	}
	if changes.Empty() {
		return "No change to the memory, against " + base + "."
	}
	const counts = "Against %s: %d weakened, %s, %d resolved, %s changed, %s implicated."
	return fmt.Sprintf(counts, base, len(changes.Weakened), checks.Count(len(changes.New), "new finding"),
		len(changes.Resolved), checks.Count(len(changes.Artifacts), "artifact"),
		checks.Count(len(changes.Implicated), "record"))
}
