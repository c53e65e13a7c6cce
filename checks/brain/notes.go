package brain

import (
	"bytes"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// notesOf returns a thread's brain.CandidatesFile or brain.QuestionsFile, or nil. Its Entries are what it lists.
func notesOf(view checks.View, thread *brain.Document, file string) *brain.Document {
	return documentAt(view, model.Join(thread.Dir(), file))
}

// titlesTagged lists the entries with a tag in one of a thread's notes.
func titlesTagged(view checks.View, thread *brain.Document, file, tag string) []string {
	notes := notesOf(view, thread, file)
	if notes == nil {
		return nil
	}
	var titles []string
	for _, entry := range notes.Entries {
		if entry.Tag == tag {
			titles = append(titles, entry.Title)
		}
	}
	return titles
}

// notesText is what a thread's notes say, without their comments.
func notesText(view checks.View, artifact checks.Artifact) string {
	thread, ok := checks.Get[*brain.Document](view, artifact.Path)
	if !ok || thread.Kind != brain.Thread {
		return ""
	}
	var text strings.Builder
	for _, file := range []string{brain.CandidatesFile, brain.QuestionsFile} {
		notes := notesOf(view, thread, file)
		if notes == nil {
			continue
		}
		data, _ := view.Read(notes.Path) // a file that cannot be read holds no word
		for line, region := range markdown.Regions(data, front.Parse(data).BodyStart()) {
			// The H1 is the same in every thread.
			if region == markdown.Fence || region == markdown.Prose && !bytes.HasPrefix(line.Text, []byte("# ")) {
				text.Write(line.Text)
				text.WriteByte('\n')
			}
		}
	}
	return text.String()
}
