package vault

import (
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/markdown"
)

// dreamSeal carries the note's format version, and tells a later dream that nobody edited it.
const dreamSeal = "<!-- brainwatch dream v1 %.8x -->\n"

func sealOf(note string) string { return fmt.Sprintf(dreamSeal, sha256.Sum256([]byte(note))) }

// unseal returns a note without its seal, and whether that still fits.
func unseal(data []byte) (note string, intact bool) {
	text := strings.ReplaceAll(strings.TrimPrefix(string(data), markdown.BOM), "\r\n", "\n")
	note = text[:max(0, strings.LastIndex(text, "<!--"))]
	return note, text == note+sealOf(note)
}

// isIntactDream is true of a note that an edit would make look like a person's.
func isIntactDream(view checks.View, at string) bool {
	if !strings.HasSuffix(at, dreamSuffix+".md") {
		return false
	}
	data, _ := view.Read(at) // what cannot be read has no seal
	_, intact := unseal(data)
	return intact
}

// earlierDream returns the note at a path, if there is one, with the lines for what it applied.
func earlierDream(view checks.View, at string) (content model.Content, applied []string, err error) {
	if !view.Stat(at).Exists() {
		return content, nil, nil
	}
	data, err := view.Read(at)
	if err != nil {
		return content, nil, err
	}
	note, intact := unseal(data)
	if !intact {
		const why = "%s was edited since it was written, so it is not replaced; to keep it, give it another name and id"
		return content, nil, checks.Refuse(why, at)
	}
	_, section, _ := strings.Cut(note, "\n"+appliedHeading+"\n\n")
	section, _, _ = strings.Cut(section, "\n\n")
	isNoItem := func(line string) bool { return !strings.HasPrefix(line, "- ") }
	return model.Content{Exists: true, Data: data}, slices.DeleteFunc(strings.Split(section, "\n"), isNoItem), nil
}
