package workspace

import (
	"cmp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"brainwatch/checks"
	"brainwatch/model/fulltext"
	"brainwatch/model/parallel"
)

// A Query asks for artifacts. An empty field passes all.
type Query struct {
	// Text is words that must each occur in the id, title, tags or body.
	Text                         string
	Source, Type, Status, Author string
}

// A Hit is an artifact that a Query found.
type Hit struct {
	checks.Artifact
	// Excerpt is the first line of the body that holds a word, if the body was needed.
	Excerpt string

	inTitle int
}

// Search returns the hits: title matches first, then the newest, then by id.
func (s *State) Search(query Query) []Hit {
	words := strings.Fields(fold(query.Text))
	return s.search(query, func(artifact checks.Artifact) *Hit { return s.match(artifact, words) })
}

// SearchFullText is Search with a Text in the query language of SQLite's FTS5. Its hits have no excerpt.
func (s *State) SearchFullText(query Query) ([]Hit, error) {
	if query.Text == "" {
		return s.Search(query), nil
	}
	parsed, err := fulltext.Parse(query.Text, "id", "title", "tags", "body")
	if err != nil {
		return nil, err
	}
	return s.search(query, func(artifact checks.Artifact) *Hit {
		body := s.searchedText(artifact)
		tags := strings.Join(artifact.Tags, "\n")
		if !parsed.Matches(fulltext.Document{"id": artifact.ID, "title": artifact.Title, "tags": tags, "body": body}) {
			return nil
		}
		return &Hit{Artifact: artifact, inTitle: parsed.Score(artifact.Title)}
	}), nil
}

func (s *State) search(query Query, hitFor func(checks.Artifact) *Hit) []Hit {
	artifacts := s.Artifacts()
	found := make([]*Hit, len(artifacts))
	parallel.Each(len(artifacts), func(i int) {
		if query.admits(artifacts[i]) {
			found[i] = hitFor(artifacts[i])
		}
	})
	var hits []Hit
	for _, hit := range found {
		if hit != nil {
			hits = append(hits, *hit)
		}
	}
	slices.SortStableFunc(hits, func(a, b Hit) int {
		return cmp.Or(cmp.Compare(b.inTitle, a.inTitle), b.Created.Compare(a.Created), strings.Compare(a.ID, b.ID))
	})
	return hits
}

func (q Query) admits(artifact checks.Artifact) bool {
	fits := func(wanted, value string) bool { return wanted == "" || wanted == value }
	return !artifact.Incidental && fits(q.Source, artifact.Source) && fits(q.Type, artifact.Type) &&
		fits(q.Status, artifact.Status) && fits(q.Author, artifact.Author)
}

// searchedText is an artifact's own text, and that of its notes.
func (s *State) searchedText(artifact checks.Artifact) string {
	text, _ := s.Text(artifact) // a file that cannot be read holds no word
	result := s.Result(artifact.Source, artifact.Root)
	if result == nil || result.Source().Notes == nil || artifact.Sealed {
		return text
	}
	return text + "\n" + result.Source().Notes(result.View(), artifact)
}

func fold(text string) string { return strings.ToLower(norm.NFC.String(text)) }

func (s *State) match(artifact checks.Artifact, words []string) *Hit {
	hit := Hit{Artifact: artifact}
	title, labels := fold(artifact.Title), fold(artifact.ID+"\n"+strings.Join(artifact.Tags, "\n"))
	var missing []string
	for _, word := range words {
		if strings.Contains(title, word) {
			hit.inTitle++
		} else if !strings.Contains(labels, word) {
			missing = append(missing, word)
		}
	}
	if len(missing) == 0 {
		return &hit
	}
	text := s.searchedText(artifact)
	body := fold(text)
	if slices.ContainsFunc(missing, func(word string) bool { return !strings.Contains(body, word) }) {
		return nil
	}
	for line := range strings.Lines(text) {
		if strings.Contains(fold(line), missing[0]) {
			hit.Excerpt = strings.TrimSpace(line)
			break
		}
	}
	return &hit
}
