package ignore

import "strings"

const (
	byteOrderMark = "\xef\xbb\xbf"
	wildcards     = `*?[\`
)

// A pattern is one line of an ignore file.
type pattern struct {
	negated  bool
	dirOnly  bool
	anchored bool   // compared with the whole path, not only the last name
	literal  string // the whole pattern, when it has no wildcard
	suffix   string // what follows a leading star, when that is the only wildcard
	glob     glob
}

func parsePatterns(content string, foldCase bool) []pattern {
	var patterns []pattern
	for line := range strings.SplitSeq(strings.TrimPrefix(content, byteOrderMark), "\n") {
		if strings.HasPrefix(line, "#") {
			continue
		}
		line, _, _ = strings.Cut(strings.TrimSuffix(line, "\r"), "\x00")
		if p, ok := parsePattern(trimTrailingSpaces(line), foldCase); ok {
			patterns = append(patterns, p)
		}
	}
	return patterns
}

// trimTrailingSpaces keeps a space that a backslash protects.
func trimTrailingSpaces(line string) string {
	trimmed := strings.TrimRight(line, " ")
	backslashes := len(trimmed) - len(strings.TrimRight(trimmed, `\`))
	if backslashes%2 == 1 && len(trimmed) < len(line) {
		return line[:len(trimmed)+1]
	}
	return trimmed
}

// parsePattern reports false for a line that can match nothing.
func parsePattern(line string, foldCase bool) (p pattern, ok bool) {
	line, p.negated = strings.CutPrefix(line, "!")
	line, p.dirOnly = strings.CutSuffix(line, "/")
	p.anchored = strings.Contains(line, "/")
	line = strings.TrimPrefix(line, "/")
	if line == "" {
		return p, false
	}
	plain := line
	if foldCase {
		plain = lowerASCII(line)
	}
	switch {
	case !strings.ContainsAny(line, wildcards):
		p.literal = plain
	case !p.anchored && len(line) > 1 && line[0] == '*' && !strings.ContainsAny(line[1:], wildcards):
		p.suffix = plain[1:]
	default:
		p.glob, ok = compileGlob(line, foldCase)
		return p, ok
	}
	return p, true
}

func (p *pattern) matches(path, name string, isDir bool) bool {
	if p.dirOnly && !isDir {
		return false
	}
	if !p.anchored {
		path = name
	}
	switch {
	case p.literal != "":
		return path == p.literal
	case p.suffix != "":
		return strings.HasSuffix(path, p.suffix)
	default:
		return p.glob.matches(path)
	}
}
