package review

import (
	"path"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
)

// Dir is the name of the root.
const Dir = ".review"

// A Document is one JSON file of a unit.
type Document struct {
	model.Header
	Node
	// Fault is set when the file is not one JSON object.
	Fault *front.Fault
}

// Stage is the file's name without .json.
func (d *Document) Stage() string { return strings.TrimSuffix(path.Base(d.Path), ".json") }

// HardFlagged reports whether a result stops the unit. Such a result is valid whatever else it holds.
func (d *Document) HardFlagged() bool {
	stage := d.Stage()
	return stage != Unit && stage != Answers && stage != Size && strings.Contains(d.Get("report").Text, "HARD-FLAG:")
}

// Format reads the JSON files of each unit, and of its rounds.
func Format() model.Format { return model.Format{Wants: wants, Parse: Parse} }

func wants(at string, entry model.Entry) model.Want {
	depth := strings.Count(at, "/")
	isUnitOrRound := entry.IsDir() && depth < 2
	isResult := !entry.IsDir() && depth > 0 && strings.HasSuffix(at, ".json")
	if !strings.HasPrefix(entry.Name, ".") && (isUnitOrRound || isResult) {
		return model.Read
	}
	return model.Skip
}

// Parse reads one file.
func Parse(file model.File) model.Document {
	unit, _, _ := strings.Cut(file.Path, "/")
	document := &Document{Header: model.Header{Path: file.Path, ID: unit, Auxiliary: file.Entry.IsDir()}}
	if file.Err != nil {
		document.Fault = front.Unreadable(file.Err)
	} else {
		document.Node, document.Fault = ParseObject(file.Data)
	}
	return document
}
