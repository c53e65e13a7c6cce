package brain

import (
	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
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
