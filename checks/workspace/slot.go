package workspace

// Text that is being typed seldom parses, so this file goes by the cursor's line and the indentation above it.

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A cursor is a slot with the YAML value or the name in a wiki link that stands there.
type cursor struct {
	checks.Slot
	word markdown.Span
	// quoted is set for a value that has its opening quote.
	quoted bool
}

func cursorAt(file string, data []byte, offset int) cursor {
	var above []string
	at := cursor{Slot: checks.Slot{Data: data, Offset: offset}}
	for line := range markdown.Lines(data) {
		if offset >= line.Offset && offset <= line.Offset+len(line.Text) {
			at.Before, at.After = string(line.Text[:offset-line.Offset]), string(line.Text[offset-line.Offset:])
			break
		}
		above = append(above, string(line.Text))
	}
	switch extension := strings.ToLower(filepath.Ext(file)); {
	case extension == ".yaml" || extension == ".yml":
		at.readValue(above)
	case inFrontmatter(data, above):
		at.readValue(above)
		if at.Key != "" {
			at.readWikiLink()
		}
	case strings.Contains(at.Before, "[[") && at.inProse():
		at.readWikiLink()
	}
	return at
}

// inFrontmatter also holds while the closing fence is not written yet.
func inFrontmatter(data []byte, above []string) bool {
	fences := 0
	for _, line := range above {
		if strings.TrimRight(line, " \t") == "---" {
			fences++
		}
	}
	return fences == 1 && front.Parse(data).Present
}

func (c *cursor) inProse() bool {
	for line, region := range markdown.Regions(c.Data, front.Parse(c.Data).BodyStart()) {
		if c.Offset <= line.Offset+len(line.Text) {
			return !region.Inert() && strings.Count(c.Before, "`")%2 == 0
		}
	}
	return false
}

var (
	openWikiLink = regexp.MustCompile(`\[\[([^\[\]|#]*)$`)
	wikiLinkRest = regexp.MustCompile(`^([^\[\]|#]*)(?:[|#][^\[\]]*)?\]\]`)
)

func (c *cursor) readWikiLink() {
	open := openWikiLink.FindStringSubmatchIndex(c.Before)
	if open == nil {
		if strings.LastIndex(c.Before, "[[") > strings.LastIndex(c.Before, "]]") {
			c.Key = "" // in a link's label or anchor
		}
		return
	}
	c.InWikiLink, c.word = true, c.WordFrom(open[2])
	if rest := wikiLinkRest.FindStringSubmatch(c.After); rest != nil {
		c.word.End = c.Offset + len(rest[1])
	}
}

var (
	// yamlLead has the indentation, the dash of a list's entry and the key of a line, each of which may be missing.
	yamlLead  = regexp.MustCompile(`^([ \t]*)(-[ \t]+)?(?:["']?([\pL\pN_][\pL\pN_ .-]*)["']?:(?:[ \t]+|$))?`)
	valueRest = regexp.MustCompile(`^[^\[\]{},"'#]*`)
)

func (c *cursor) readValue(above []string) {
	lead := yamlLead.FindStringSubmatch(c.Before)
	value := c.Before[len(lead[0]):]
	typed := strings.TrimLeft(value[strings.LastIndexAny(value, `[{,"'`)+1:], " \t")
	c.quoted = strings.Count(value, `"`)%2 == 1 || strings.Count(value, "'")%2 == 1
	lastEntry := value[strings.LastIndexAny(value, "[,")+1:]
	isFinished := strings.ContainsAny(lastEntry, "]}") || !c.quoted && strings.ContainsAny(lastEntry, `"'`)
	isBareDash := lead[3] == "" && value == "-"
	if isFinished || isBareDash || strings.Contains(" "+value, " #") {
		return
	}
	rest := strings.TrimRight(valueRest.FindString(c.After), " \t")
	c.word = markdown.Span{Start: c.Offset - len(typed), End: c.Offset + len(rest)}
	c.Key = strings.Join(keysDownTo(lead, above), ".")
}

// keysDownTo lists the keys that hold a line, with its own as the last.
func keysDownTo(lead, above []string) []string {
	var keys []string
	if lead[3] != "" {
		keys = append(keys, lead[3])
	}
	// An entry's dash may stand right below its key, so it counts as one more column.
	depth := len(lead[1]) + min(1, len(lead[2]))
	for _, line := range slices.Backward(above) {
		outer := yamlLead.FindStringSubmatch(line)
		if outer[3] != "" && len(outer[1])+len(outer[2]) < depth {
			keys = append(keys, outer[3])
			depth = len(outer[1]) + min(1, len(outer[2]))
		}
		if depth == 0 {
			break
		}
	}
	slices.Reverse(keys)
	return keys
}

// spell returns what must be written in the place of the word, for a text to stand there.
func (c *cursor) spell(text string) string {
	switch {
	case c.InWikiLink && !wikiLinkRest.MatchString(c.After):
		return text + "]]"
	case c.InWikiLink || c.quoted:
		return text
	}
	return front.Quote(text)
}
