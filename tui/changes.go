package tui

import (
	"cmp"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"

	"brainwatch/checks"
	"brainwatch/checks/workspace"
	"brainwatch/keymap"
	"brainwatch/views"
	"brainwatch/views/screen"
)

var changesIndex = slices.Index(keymap.Panes, "Changes")

// changesPane is lazy, since it keeps a second workspace in memory and runs git after each save.
func changesPane(since string) *list {
	title := "Changes since " + cmp.Or(since, "HEAD")
	return &list{
		title: title, lazy: true, staysOnTop: true, hasSource: (*workspace.State).InGit,
		absent:  "This is no git repository, so there is no commit to compare with.",
		content: content{empty: "Comparing…"},
		build: func(r request) content {
			comparison, err := r.workspace.Compare(workspace.Span{Since: since})
			if err != nil {
				return content{empty: "Nothing can be compared: " + err.Error()}
			}
			built := changeRows{comparison.Changes(), comparison.Files}.content()
			built.empty = nothingChanged(since, len(comparison.Files))
			built.subtitle = fmt.Sprintf("%.7s", cmp.Or(comparison.Base, "empty"))
			return built
		},
	}
}

func nothingChanged(since string, files int) string {
	text := "Nothing has changed since " + cmp.Or(since, "the last commit") + "."
	if files > 0 {
		text = checks.Count(files, "file") + " changed, and no artifact, rule or finding with it."
	}
	text += " As you or an agent save, this shows what is weakened, new findings, each artifact's diff," +
		" and the rules that the edited code must keep."
	if since == "" {
		text += " For a whole branch, start with `brainwatch --since main`."
	}
	return text
}

// changeRows turns the report of `brainwatch changes` into rows.
type changeRows struct {
	workspace.Changes
	files []checks.FileChange
}

func (c changeRows) content() content {
	var built content
	section := func(title string, items []item) {
		if len(items) > 0 {
			built.items = append(append(built.items, heading(title+" "+strconv.Itoa(len(items)))), items...)
		}
	}
	var near, far []item
	for _, record := range c.Implicated {
		if record.Tier == checks.TierEdited || record.Tier == checks.TierHunk {
			near = append(near, c.implicatedItem(record))
		} else {
			far = append(far, c.implicatedItem(record))
		}
	}
	section("Weakened", views.Each(c.Weakened, c.weakenedItem))
	section("New findings", c.newItems())
	section("Artifacts", views.Each(c.Artifacts, c.artifactItem))
	section("Rules to keep", near)
	section("Resolved findings", c.resolvedItems())
	section("Rules further off", far)
	built.count = len(c.Weakened) + len(c.New) + len(c.Artifacts) + len(near)
	return built
}

func (c changeRows) abs(path string) string {
	return filepath.Join(c.After.Dir, filepath.FromSlash(path))
}

// standing is the row of the artifact with an id in a file, or only of the file if that has lost it.
func (c changeRows) standing(id, path string) item {
	abs := c.abs(path)
	for _, artifact := range c.After.ArtifactsAt(abs) {
		if artifact.ID == id {
			return artifactItem("", &artifact)
		}
	}
	if c.After.Disk.Stat(abs).Exists() {
		return item{file: abs}
	}
	return item{}
}

// changeOf finds what became of the artifact that had or has an id.
func (c changeRows) changeOf(id string) (workspace.ArtifactChange, bool) {
	at := slices.IndexFunc(c.Artifacts, func(change workspace.ArtifactChange) bool {
		return change.ID == id || change.Before != nil && change.Before.ID == id
	})
	if at < 0 {
		return workspace.ArtifactChange{}, false
	}
	return c.Artifacts[at], true
}

func (c changeRows) weakenedItem(weakening checks.Weakening) item {
	id := *cmp.Or(weakening.ID, new(""))
	row := c.standing(id, weakening.Path)
	row.key = "weakened " + weakening.Rule + " " + weakening.Path + " " + id
	row.Row = screen.Row{
		Sign: checks.Tag{Text: "▼", Tone: checks.Bad}, Title: weakening.Message,
		Tags: []checks.Tag{{Text: weakening.Rule, Tone: checks.Bad}},
	}
	row.detail = func(p *page) {
		p.title = weakening.Rule
		p.say(checks.Bad, "%s", weakening.Message)
		p.gap()
		if change, changed := c.changeOf(id); changed {
			c.showArtifactDiff(p, change)
		} else if row.artifact != nil {
			p.artifact(*row.artifact)
		} else {
			c.showFileDiff(p, c.abs(weakening.Path))
		}
	}
	return row
}

// newItems are those of the Violations pane, so their fixes can be applied here too.
func (c changeRows) newItems() []item {
	return placedItems(c.After, views.GravestFirst(c.New))
}

func (c changeRows) resolvedItems() []item {
	items := placedItems(c.Before, c.Resolved)
	for i, finding := range c.Resolved {
		row := item{Row: items[i].Row, key: "resolved " + items[i].key, detail: func(p *page) {
			p.title = finding.Code + " is resolved"
			p.say(checks.Good, "%s", finding.Message)
			p.gap()
			c.showFileDiff(p, finding.Abs())
		}}
		row.Sign = checks.Tag{Text: "✓", Tone: checks.Good}
		items[i] = row
	}
	return items
}

// placedItems name the file of each finding, as no heading does.
func placedItems(state *workspace.State, findings []checks.Finding) []item {
	repeats := map[checks.Identity]int{}
	return views.Each(findings, func(finding checks.Finding) item {
		identity := finding.Identity()
		row := findingItem(&finding, identity, repeats[identity])
		repeats[identity]++
		row.Tags = []checks.Tag{{Text: filepath.Base(finding.File) + row.Age, Tone: checks.Quiet}}
		row.Age = ""
		explain := row.detail
		row.detail = func(p *page) {
			p.say(checks.Quiet, "%s", state.Show(finding.Abs()))
			explain(p)
		}
		return row
	})
}

var changeSigns = map[workspace.ChangeKind]checks.Tag{
	workspace.ArtifactAdded:   {Text: "+", Tone: checks.Good},
	workspace.ArtifactRemoved: {Text: "-", Tone: checks.Bad},
	workspace.ArtifactMoved:   {Text: "→", Tone: checks.Active},
	workspace.ArtifactStatus:  {Text: "~", Tone: checks.Attention},
	workspace.ArtifactEdited:  {Text: "~", Tone: checks.Active},
}

func (c changeRows) artifactItem(change workspace.ArtifactChange) item {
	named := cmp.Or(change.After, change.Before)
	row := artifactItem("changed "+keyOf(named.Ref), named)
	if change.After == nil {
		row = item{Row: row.Row, key: row.key}
	}
	what := string(change.Change)
	if change.Change == workspace.ArtifactStatus {
		what = cmp.Or(change.Before.Status, "no status") + " → " + cmp.Or(change.After.Status, "no status")
	}
	row.Sign = changeSigns[change.Change]
	row.Tags = []checks.Tag{{Text: what, Tone: row.Sign.Tone}, {Text: change.Type, Tone: checks.Quiet}}
	row.detail = func(p *page) {
		p.title = fmt.Sprintf("%s: %s", cmp.Or(named.Anchor, change.ID), what)
		c.showArtifactDiff(p, change)
	}
	return row
}

func (c changeRows) implicatedItem(record checks.Implicated) item {
	row := c.standing(record.ID, record.Path)
	row.key = "implicated " + record.ID
	row.Row = screen.Row{
		Sign: checks.Tag{Text: "§", Tone: checks.Active}, Title: record.Name + " — " + record.Invariant,
		Tags: []checks.Tag{{Text: string(record.Tier), Tone: checks.Quiet}},
	}
	row.detail = func(p *page) {
		p.title = record.Name
		p.say(checks.Plain, "%s", record.Invariant)
		if record.Verification != "" {
			p.labelled(checks.Active, "verify", record.Verification)
		}
		p.labelled(checks.Active, "why", tierReasons[record.Tier])
		if change, changed := c.changeOf(record.ID); changed {
			p.gap()
			c.showArtifactDiff(p, change)
		}
		for _, path := range record.Files[:min(len(record.Files), mostFileDiffs)] {
			if path != record.Path {
				p.gap()
				c.showFileDiff(p, c.abs(path))
			}
		}
		if more := len(record.Files) - mostFileDiffs; more > 0 {
			p.say(checks.Quiet, "and %s", checks.Count(more, "more file"))
		}
	}
	return row
}

const mostFileDiffs = 5

var tierReasons = map[checks.Tier]string{
	checks.TierEdited:     "The record changed, or one that it stands on.",
	checks.TierHunk:       "Lines changed at one of its annotations.",
	checks.TierFile:       "A changed file has its annotation elsewhere.",
	checks.TierCites:      "It cites a changed file.",
	checks.TierVocabulary: "The change uses its terms.",
}
