package workspace

import (
	"slices"
	"strings"

	"brainwatch/checks"
)

// ArtifactsLike returns at most limit artifacts, none of them sealed, whose id or title fits what a person has typed:
// first those that are called so, then those that hold each word, then those that hold its letters in order.
func (s *State) ArtifactsLike(typed string, limit int) []checks.Artifact {
	typed = fold(strings.TrimSpace(typed))
	words := strings.Fields(typed)
	letters := strings.Join(words, "")
	var exact, worded, loose []checks.Artifact
	for _, artifact := range s.Artifacts() {
		if artifact.Incidental || artifact.Sealed {
			continue
		}
		id, title := fold(artifact.ID), fold(artifact.Title)
		lacks := func(word string) bool { return !strings.Contains(id, word) && !strings.Contains(title, word) }
		switch {
		case typed != "" && (id == typed || title == typed):
			exact = append(exact, artifact)
		case len(worded) >= limit:
		case !slices.ContainsFunc(words, lacks):
			worded = append(worded, artifact)
		case len(loose) < limit && (holdsInOrder(id, letters) || holdsInOrder(title, letters)):
			loose = append(loose, artifact)
		}
	}
	found := slices.Concat(exact, worded, loose)
	return found[:min(limit, len(found))]
}

func holdsInOrder(text, letters string) bool {
	for _, letter := range letters {
		_, rest, found := strings.Cut(text, string(letter))
		if !found {
			return false
		}
		text = rest
	}
	return true
}
