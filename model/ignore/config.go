package ignore

import (
	"path/filepath"
	"slices"
	"strings"
)

// Includes may form a loop, so they are followed only this deep.
const maxIncludeDepth = 4

// coreSettings holds the two settings of git's that bear on ignoring.
type coreSettings struct {
	gitDir       string
	excludesFile string
	ignoreCase   bool
}

// read applies one config file, and those that it includes, over what was read before.
func (c *coreSettings) read(path string, depth int) {
	text := strings.TrimPrefix(string(readRegular(path)), byteOrderMark)
	text = strings.NewReplacer(`\\`, `\\`, "\\\r\n", "", "\\\n", "").Replace(text)
	var section, condition string
	for line := range strings.Lines(text) {
		line = strings.TrimSpace(line)
		if strings.HasPrefix(line, "[") {
			section, condition, line = cutHeader(line)
		}
		key, raw, hasValue := strings.Cut(line, "=")
		value := unquote(raw)
		switch strings.ToLower(section + "." + unquote(key)) {
		case "core.excludesfile":
			c.excludesFile = value
		case "core.ignorecase":
			c.ignoreCase = !hasValue || isTrue(value)
		case "include.path", "includeif.path":
			if depth < maxIncludeDepth && c.holds(condition, filepath.Dir(path)) {
				c.read(expand(value, filepath.Dir(path)), depth+1)
			}
		}
	}
}

// cutHeader splits `[section "subsection"] rest`.
func cutHeader(line string) (section, subsection, rest string) {
	if header, rest, ok := strings.Cut(line[1:], `"]`); ok {
		section, subsection, _ = strings.Cut(header, `"`)
		return strings.TrimSpace(section), subsection, rest
	}
	section, rest, _ = strings.Cut(line[1:], "]")
	return section, "", rest
}

// holds decides the condition of an include. Only those on the git directory can hold.
func (c *coreSettings) holds(condition, configDir string) bool {
	kind, text, _ := strings.Cut(condition, ":")
	if kind != "gitdir" && kind != "gitdir/i" {
		return condition == ""
	}
	if strings.HasSuffix(text, "/") {
		text += "**"
	}
	if strings.HasPrefix(text, "~/") || strings.HasPrefix(text, "./") {
		text = filepath.ToSlash(expand(text, configDir))
	} else if !filepath.IsAbs(text) {
		text = "**/" + text
	}
	caseRule := Rules{foldCase: kind == "gitdir/i"}
	wanted, ok := compileGlob(text, caseRule.foldCase)
	return ok && wanted.matches(caseRule.fold(filepath.ToSlash(c.gitDir)))
}

// unquote drops the quotes, the escapes, the comment and the outer space of a value.
func unquote(raw string) string {
	var value strings.Builder
	quoted := false
	for i := 0; i < len(raw); i++ {
		switch c := raw[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\' && i+1 < len(raw):
			i++
			value.WriteByte(raw[i])
		case (c == '#' || c == ';') && !quoted:
			return strings.TrimSpace(value.String())
		default:
			value.WriteByte(c)
		}
	}
	return strings.TrimSpace(value.String())
}

func isTrue(value string) bool {
	return slices.Contains([]string{"true", "yes", "on", "1"}, strings.ToLower(value))
}
