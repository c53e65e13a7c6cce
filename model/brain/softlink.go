package brain

import (
	"path"
	"strings"

	"brainwatch/model/front"
)

// LinkForm is how a soft link is resolved.
type LinkForm uint8

// The forms of a soft link.
const (
	// NoURI is an entry without a uri.
	NoURI LinkForm = iota
	Local
	Aliased
	// Web links are judged by their syntax alone.
	Web
	EmptyWeb
	UnknownScheme
)

// A SoftLink is one entry of soft_links.
type SoftLink struct {
	URI string
	// Path is clean, without a leading slash or a fragment. It is set for Local and Aliased links.
	Path  string
	Alias string
	Line  int
	Form  LinkForm
	bare  bool
	index int32
}

// Entry is where the link's entry is written.
func (l SoftLink) Entry() front.Path { return front.At("soft_links").Index(int(l.index)) }

// Place is where the link's uri is written.
func (l SoftLink) Place() front.Path {
	if l.bare {
		return l.Entry()
	}
	return l.Entry().Key("uri")
}

func softLinks(list front.Value) []SoftLink {
	entries := list.List()
	if len(entries) == 0 {
		return nil
	}
	links := make([]SoftLink, len(entries))
	for i, entry := range entries {
		uri := entry.Text
		if entry.Kind == front.Map {
			uri = entry.Get("uri").Text
		}
		links[i] = ParseURI(uri)
		links[i].Line, links[i].index, links[i].bare = entry.Line, int32(i), entry.Kind != front.Map
	}
	return links
}

// ParseURI sorts a uri into its form.
func ParseURI(uri string) SoftLink {
	link := SoftLink{URI: strings.TrimSpace(uri), Form: Local}
	target, _, _ := strings.Cut(link.URI, "#")
	prefix, rest, hasColon := strings.Cut(target, ":")
	switch {
	case link.URI == "":
		link.Form = NoURI
		return link
	case !hasColon || prefix == "" || strings.Contains(prefix, "/"):
	case strings.HasPrefix(rest, "//"):
		link.Form = webForm(prefix, rest[2:])
		return link
	default:
		link.Form, link.Alias, target = Aliased, prefix, rest
	}
	link.Path = path.Clean(strings.TrimLeft(target, "/"))
	return link
}

func webForm(scheme, rest string) LinkForm {
	switch strings.ToLower(scheme) {
	case "http", "https", "mcp", "file":
		if rest == "" {
			return EmptyWeb
		}
		return Web
	}
	return UnknownScheme
}
