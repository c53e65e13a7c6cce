package decisions

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/decisions"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

func templateOf(log checks.View) (string, bool) {
	const ofADRTools = "templates/template.md"
	if log.Stat(ofADRTools).Exists() {
		return ofADRTools, true
	}
	for _, file := range log.List(".") {
		if decisions.IsTemplate(file.Name) && !file.IsDir() {
			return file.Name, true
		}
	}
	return "", false
}

// placeholder matches the words of adr-tools, and the prompts in braces of other tools, whose words are left alone.
var placeholder = regexp.MustCompile(`\{[^{}\n]*\}|\b(?:NUMBER|TITLE|DATE|STATUS)\b`)

func (f form) substitute(text string) string {
	number := ""
	if f.Numbered {
		number = strconv.Itoa(f.Number)
	}
	values := map[string]string{"NUMBER": number, "TITLE": f.title, "DATE": f.date, "STATUS": f.status()}
	return placeholder.ReplaceAllStringFunc(text, func(word string) string {
		if value, known := values[word]; known {
			return value
		}
		return word
	})
}

// titleFor keeps the shape of a template's title if it has a place for ours.
func (f form) titleFor(written string) string {
	words := placeholder.FindAllString(written, -1)
	if slices.Contains(words, "TITLE") && slices.Contains(words, "NUMBER") && f.Numbered {
		return f.substitute(written)
	}
	return f.heading
}

func (f form) fillTemplate(data []byte) (page, error) {
	block, title := front.Parse(data), readPage(f.file, data).Title
	head, body := data[:block.BodyOffset], f.substitute(string(data[block.BodyOffset:]))
	for line := range markdown.Lines(data[:block.BodyOffset]) {
		head = markdown.ReplaceLine(head, line.Number, f.fillKey(string(line.Text)))
	}
	p := readPage(f.file, slices.Concat(head, []byte(body)))
	heading := fields.H1(f.titleFor(title.Text))
	switch {
	case p.Title.Line > p.frontEnd():
		p = p.replace(p.Title.Span, strings.TrimPrefix(heading, "# "))
	case p.Title.Line == 0:
		p = p.insertBlock(p.frontEnd(), heading)
	}
	p, _ = p.fillLabel("date", f.date)
	return f.fillStatus(p)
}

var keyAndValue = regexp.MustCompile(`^([\w-]+):\s*(["']?)(.*?)["']?\s*$`)

// fillKey works on a line of the frontmatter, since prompts such as {a | b [c](d)} are seldom valid YAML.
func (f form) fillKey(line string) string {
	match := keyAndValue.FindStringSubmatch(line)
	if match == nil {
		return line
	}
	key, quote, written := match[1], match[2], match[3]
	value := f.substitute(written)
	switch strings.ToLower(key) {
	case "title":
		value = f.titleFor(written)
	case "status":
		value = f.statusFor(decisions.InFrontmatter)
	case "date":
		value = f.date
	default:
		if value == written {
			return line
		}
	}
	switch {
	case quote != "" && !strings.ContainsAny(value, `"'\`):
		return key + ": " + quote + value + quote
	case front.IsDate(value):
		return key + ": " + value
	}
	return key + ": " + front.Quote(value)
}

func (f form) statusFor(place decisions.Dialect) string {
	if place == f.style.dialect {
		return f.status()
	}
	return inCaseOf(usualCase(place), string(decisions.Proposed))
}

// fillStatus replaces the template's statuses whole: they are prompts, or those of a sample.
func (f form) fillStatus(p page) (page, error) {
	for _, status := range slices.Backward(p.Statuses) {
		if status.Dialect != decisions.InFrontmatter {
			p = p.replace(status.Span, f.statusFor(status.Dialect))
		}
	}
	return p.withStatus(wording{state: decisions.Proposed}, f.style)
}

// setKey also works in frontmatter that a template's prompts keep from parsing, where the key has one line.
func (p page) setKey(key, value string) (page, error) {
	block := front.Parse(p.data)
	if block.Fault != nil {
		for line := range markdown.Lines(p.data[:block.BodyOffset]) {
			if strings.HasPrefix(string(line.Text), key+":") {
				return readPage(p.Path, markdown.ReplaceLine(p.data, line.Number, key+": "+front.Quote(value))), nil
			}
		}
	}
	var err error
	steps := fields.Assign(block.Value, checks.Values{key: value})
	if front.IsDate(value) {
		steps = []fields.Step{fields.SetDate(key, value)}
	}
	for i := 0; i < len(steps) && err == nil; i++ {
		p, err = p.edit(steps[i])
	}
	return p, err
}
