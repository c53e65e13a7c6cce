package layer

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
	"brainwatch/model/schema"
)

// An Object is one thing of a declared kind: a whole file, or a member of its list.
type Object struct {
	Kind, Identity, Title, Status string
	Tags                          []string
	// Line and EndLine bound a member, and are 0 for a whole file.
	Line, EndLine int
	// IdentityLine is that of the first key of its identity, and 0 where it goes by its place.
	IdentityLine int
	Problems     []schema.Problem
}

// Key finds the files that hold an object of this kind and identity.
func (o Object) Key() model.Key { return model.Key{Space: "kind " + o.Kind, Name: o.Identity} }

// parse returns nil for a context document, which is never of a declared kind.
func (k *declaredKind) parse(file model.File) *Document {
	d := &Document{Header: model.Header{Path: file.Path}, Kind: Declared}
	var block front.Block
	switch {
	case file.Err != nil:
		block.Fault = front.Unreadable(file.Err)
	case k.format == "yaml":
		block = front.ParseLenientYAML(file.Data)
	case k.format == "markdown":
		block = front.LenientMarkdown.Parse(file.Data)
		if strings.HasPrefix(block.Get("schema").Text, "context/") {
			return nil
		}
		if k.frontMatter == "none" {
			block = front.Block{BodyOffset: block.BodyOffset, BodyLine: block.BodyLine}
		}
		d.Bare = k.frontMatter == "required" && !block.Present && block.Fault == nil
	}
	d.Fault = block.Fault
	switch {
	case !d.Sound():
		d.Objects = []Object{{Kind: k.name, Identity: file.Path}}
	case k.format == "yaml" && k.members != "":
		d.Objects, d.Fault = k.membersOf(file, block.Value)
	default:
		object := k.object(block.Value, file.Path, block.Present)
		if k.title == "@heading" && k.format == "markdown" {
			object.Title = firstHeading(file.Data, block.BodyStart())
		}
		d.Objects, d.ID = []Object{object}, object.Identity
	}
	for _, object := range d.Objects {
		if object.IdentityLine > 0 && !slices.Contains(d.Keys, object.Key()) {
			d.Keys = append(d.Keys, object.Key())
		}
	}
	return d
}

func (k *declaredKind) membersOf(file model.File, top front.Value) ([]Object, *front.Fault) {
	list := top.Get(k.members)
	if list.Kind != front.List && list.Kind != front.Null {
		message := fmt.Sprintf("a file of the kind %s must have a list under %s", k.name, k.members)
		return nil, &front.Fault{Line: max(list.Line, 1), Message: message, Hint: "Make each object an entry."}
	}
	lastLine := strings.Count(strings.TrimRight(string(file.Data), "\r\n"), "\n") + 1
	for _, member := range top.Members() {
		if member.Line > list.Line {
			lastLine = min(lastLine, member.Line-1)
		}
	}
	var objects []Object
	for i, entry := range list.List() {
		object := k.object(entry, fmt.Sprintf("%s#%d", file.Path, i+1), true)
		object.Line, object.EndLine = entry.Line, lastLine
		if i > 0 {
			objects[i-1].EndLine = max(objects[i-1].Line, entry.Line-1)
		}
		objects = append(objects, object)
	}
	return objects, nil
}

// object goes by its place where a key of its identity is absent.
func (k *declaredKind) object(value front.Value, place string, hasKeys bool) Object {
	object := Object{
		Kind: k.name, Identity: place, Title: value.Get(k.title).Text,
		Status: value.Get("status").Text, Tags: value.Get("tags").Texts(),
	}
	var parts []string
	for _, key := range k.identity {
		parts = append(parts, value.Get(key).Text)
	}
	if len(parts) > 0 && !slices.Contains(parts, "") {
		object.Identity, object.IdentityLine = strings.Join(parts, "@"), cmp.Or(value.Get(k.identity[0]).Line, 1)
	}
	if k.schema != nil && hasKeys {
		object.Problems = k.schema.Check(value)
	}
	return object
}

func firstHeading(data []byte, body markdown.Start) string {
	for _, heading := range markdown.Headings(data, body) {
		if heading.Level == 1 {
			return heading.Text
		}
	}
	return ""
}
