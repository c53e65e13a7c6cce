package brain

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
)

const (
	artifactKindInput   = "artifact_kind"
	defaultArtifactKind = "artifact"
)

func artifactCreation() checks.Action {
	thread := ownerInput(threadInput, "Which thread does it belong to?", brain.Thread)
	kind := checks.Input{
		Name: artifactKindInput, Prompt: "What sort of thing is it?", Default: defaultArtifactKind,
		Suggest: func(view checks.View, _ checks.Values) []string { return slices.Clone(artifactKinds(view)) },
	}
	return checks.NewAction(string(brain.Artifact), newArtifact, thread, kind)
}

func newArtifact(change *checks.Draft, title string, values checks.Values) error {
	view := change.View()
	thread, err := ownerNamed(view, values[threadInput], brain.Thread)
	if err != nil {
		return err
	}
	dir, now := subdirectory(view, thread, "artifacts"), change.Now()
	number := fmt.Sprintf("%04d", highestArtifact(view, dir)+1)
	id := fmt.Sprintf("%s/%s/artifact-%s", now.UTC().Format(time.DateOnly), thread.Slug(), number)
	head := new(fields.Head).Text("id", id).Text("title", title).Text("kind", string(brain.Artifact)).
		Text(artifactKindInput, cmp.Or(strings.TrimSpace(values[artifactKindInput]), defaultArtifactKind)).
		Date("created_at", dates.Format(now)).Text("created_by", change.Actor()).Text("source_thread", thread.Slug())
	name := number + "-" + cmp.Or(fields.Slug(title, maxSlug), defaultArtifactKind) + ".md"
	file := newFile{
		kind: brain.Artifact, path: model.Join(dir, name), title: title, head: head,
		sections: []string{"What it shows", "How it was made"},
	}
	return file.create(change, values.Without(threadInput, artifactKindInput))
}

var (
	numberInName = regexp.MustCompile(`^(\d{1,9})[-.]`)
	numberInID   = regexp.MustCompile(`/artifact-(\d{1,9})$`)
)

// highestArtifact looks at ids too, since a file that was renamed keeps its number there.
func highestArtifact(view checks.View, dir string) int {
	highest := 0
	for _, entry := range view.List(dir) {
		if !leadingDate.MatchString(entry.Name) {
			highest = max(highest, numberIn(numberInName, entry.Name))
		}
	}
	for _, artifact := range documentsIn(view, dir, brain.Artifact) {
		highest = max(highest, numberIn(numberInID, artifact.ID))
	}
	return highest
}

func numberIn(pattern *regexp.Regexp, text string) int {
	match := pattern.FindStringSubmatch(text)
	if match == nil {
		return 0
	}
	number, _ := strconv.Atoi(match[1]) // nine digits always fit
	return number
}

// artifactKinds lists the labels that the brain's artifacts have.
func artifactKinds(view checks.View) []string {
	return checks.Memo(view, "artifact kinds", func(view checks.View) []string {
		kinds := []string{defaultArtifactKind}
		for _, document := range checks.All[*brain.Document](view) {
			if kind := document.Text(artifactKindInput); kind != "" {
				kinds = append(kinds, kind)
			}
		}
		slices.Sort(kinds)
		return slices.Compact(kinds)
	})
}
