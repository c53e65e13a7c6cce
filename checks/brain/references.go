package brain

import (
	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/front"
)

// The kinds of reference that are not called after their key.
const (
	softLinkKind = "soft_link"
	listingKind  = "leaf"
)

// namedKinds says, for each key that names a document, what kind it should name.
var namedKinds = map[string]brain.Kind{
	"source_thread": brain.Thread,
	"impl_thread":   brain.Thread,
	"impl_spec":     brain.Spec,
	"superseded_by": brain.Leaf,
	"source_leaf":   brain.Leaf,
	"promoted_to":   brain.Leaf,
}

// namesRound reports whether a key holds the path of a debate round.
func namesRound(key string) bool { return key == "source_debate" || key == "last_debate_round" }

func references(view checks.View, document model.Document) []checks.Reference {
	from, ok := document.(*brain.Document)
	if !ok {
		return nil
	}
	var data []byte
	if from.Listing != nil {
		data, _ = view.Read(from.Path) // what cannot be read has no link to respell
	}
	var found []checks.Reference
	for _, reference := range resolvedReferences(view, from) {
		switch span := reference.Span; {
		case reference.InField():
			reference.Text = from.Front.Find(reference.Field).Text
		case span.End <= len(data):
			reference.Text = string(data[span.Start:span.End])
		default:
			continue
		}
		if reference.Text != "" {
			found = append(found, withRespell(view, from, reference))
		}
	}
	return found
}

// resolvedReferences is as much of a document's references as the graph needs: each has
// its Text as the format reads it, a Target only if that exists, and no Respell.
func resolvedReferences(view checks.View, from *brain.Document) []checks.Reference {
	var found []checks.Reference
	add := func(reference checks.Reference, target string, exists bool) {
		if exists {
			reference.Target.Path = view.Abs(target)
		}
		found = append(found, reference)
	}
	for _, link := range from.SoftLinks {
		target, exists := linkTargetAnywhere(view, link)
		value := front.Value{Text: link.URI, Line: link.Line}
		add(view.FieldReference(from.Path, softLinkKind, link.Place(), value), target, exists)
	}
	if from.Listing != nil {
		file := view.Abs(from.Path)
		for _, link := range from.Listing.Links {
			target, exists := listedTarget(view, from, link)
			entry := checks.Reference{Kind: listingKind, Text: link.Target, File: file, Line: link.Line}
			entry.Span = link.TargetSpan
			add(entry, target, exists)
		}
	}
	for _, member := range from.Front.Members() {
		if namedKinds[member.Key] == "" && !namesRound(member.Key) {
			continue
		}
		for i, entry := range member.List() {
			field := front.At(member.Key)
			if member.Kind != front.Scalar {
				field = field.Index(i)
			}
			if entry.Text != "" {
				target, exists := keyTarget(view, from, member.Key, entry.Text)
				add(view.FieldReference(from.Path, member.Key, field, entry), target, exists)
			}
		}
	}
	return found
}

func keyTarget(view checks.View, from *brain.Document, key, text string) (string, bool) {
	if namesRound(key) {
		dir, entry := locate(view, debatePath(from, text))
		return dir, entry.Exists()
	}
	var named *brain.Document
	if kind := namedKinds[key]; kind == brain.Thread {
		named = threadNamed(view, text)
	} else {
		named = referred(view, from, text, kind)
	}
	if named == nil {
		return "", false
	}
	return named.Path, true
}

// targetOf is the document of this brain that a reference leads to, or nil.
func targetOf(view checks.View, reference checks.Reference) *brain.Document {
	if reference.Target.Path == "" {
		return nil
	}
	document, _ := checks.Get[*brain.Document](view, model.Relative(view.Dir(), reference.Target.Path))
	return document
}

// isGenerated is true of the index files, which a move rebuilds and does not edit.
func isGenerated(_ checks.View, path string) bool {
	name := brain.Canonical(path)
	return name == brain.IndexFile || name == brain.SnapshotFile
}
