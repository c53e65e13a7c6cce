package ignore

import "strings"

// A glob has one segment for each name in a path. Git's globs differ from
// those of the libraries: they compare bytes, know POSIX classes and have no braces.
type glob []segment

// A segment matches one name, or with anyDepth any number of them.
type segment struct {
	anyDepth bool
	tokens   []token
}

// A token is a star, or the set of bytes allowed in one position.
type token struct {
	star  bool
	bytes [4]uint64
}

func (t *token) allow(low, high byte) {
	for c := int(low); c <= int(high); c++ {
		t.bytes[c/64] |= 1 << (c % 64)
	}
}

func (t *token) allows(c byte) bool {
	return t.bytes[c/64]&(1<<(c%64)) != 0
}

// allowLowerCase prepares the token for paths that have been folded.
func (t *token) allowLowerCase() {
	for c := byte('A'); c <= 'Z'; c++ {
		if t.allows(c) {
			t.allow(c+'a'-'A', c+'a'-'A')
		}
	}
}

// compileGlob reports false for a malformed glob, which git lets match nothing.
func compileGlob(text string, foldCase bool) (glob, bool) {
	var segments glob
	var tokens []token
	for text != "" {
		if text[0] == '/' || strings.HasPrefix(text, `\/`) {
			last := newSegment(tokens)
			if last.anyDepth && text[0] != '/' {
				segments = append(segments, anyName())
			}
			segments = append(segments, last)
			tokens = nil
			_, text, _ = strings.Cut(text, "/")
			continue
		}
		next, rest, ok := readToken(text, foldCase)
		if !ok {
			return nil, false
		}
		tokens = append(tokens, next)
		text = rest
	}
	last := newSegment(tokens)
	if last.anyDepth {
		// "a/**" matches what is inside a, but not a itself.
		segments = append(segments, anyName())
	}
	return append(segments, last), true
}

func anyName() segment {
	return segment{tokens: []token{{star: true}}}
}

func newSegment(tokens []token) segment {
	onlyStars := len(tokens) >= 2
	for _, t := range tokens {
		onlyStars = onlyStars && t.star
	}
	return segment{anyDepth: onlyStars, tokens: tokens}
}

func readToken(text string, foldCase bool) (t token, rest string, ok bool) {
	switch text[0] {
	case '*':
		return token{star: true}, text[1:], true
	case '?':
		t.allow(0, 255)
		return t, text[1:], true
	case '[':
		return readBracket(text[1:], foldCase)
	}
	c, rest, ok := readByte(text)
	t.allow(c, c)
	if foldCase {
		t.allowLowerCase()
	}
	return t, rest, ok
}

// readByte reads one byte, which a backslash may protect.
func readByte(text string) (c byte, rest string, ok bool) {
	text = strings.TrimPrefix(text, `\`)
	if text == "" {
		return 0, "", false
	}
	return text[0], text[1:], true
}

// readBracket reads a set such as "a-z]" or "![:digit:]]", after its "[".
func readBracket(text string, foldCase bool) (t token, rest string, ok bool) {
	negated := strings.HasPrefix(text, "!") || strings.HasPrefix(text, "^")
	if negated {
		text = text[1:]
	}
	for first := true; first || !strings.HasPrefix(text, "]"); first = false {
		text, ok = t.readMember(text)
		if !ok {
			return t, "", false
		}
	}
	if foldCase {
		t.allowLowerCase()
	}
	if negated {
		for i := range t.bytes {
			t.bytes[i] = ^t.bytes[i]
		}
	}
	return t, text[1:], true
}

// readMember adds one class, range or byte of a set.
func (t *token) readMember(text string) (rest string, ok bool) {
	if inside, isClass := strings.CutPrefix(text, "[:"); isClass {
		inside, rest, _ = strings.Cut(inside, "]")
		if name, closed := strings.CutSuffix(inside, ":"); closed {
			ranges := classRanges(name)
			for i := 0; i < len(ranges); i += 2 {
				t.allow(ranges[i], ranges[i+1])
			}
			return rest, ranges != ""
		}
	}
	low, rest, ok := readByte(text)
	t.allow(low, low)
	if len(rest) < 2 || rest[0] != '-' || rest[1] == ']' {
		return rest, ok
	}
	high, rest, ok := readByte(rest[1:])
	t.allow(low, high)
	return rest, ok
}

// classRanges gives the first and last byte of each range in a POSIX class.
func classRanges(name string) string {
	return map[string]string{
		"alnum": "09AZaz", "alpha": "AZaz", "blank": "\t\t  ", "cntrl": "\x00\x1f\x7f\x7f",
		"digit": "09", "graph": "!~", "lower": "az", "print": " ~", "punct": "!/:@[`{~",
		"space": "\t\n\r\r  ", "upper": "AZ", "xdigit": "09AFaf",
	}[name]
}

// matches goes back only to the latest "**", so that no pattern takes exponential time.
func (g glob) matches(path string) bool {
	at, retryAt, retryPath := 0, -1, ""
	for path != "" {
		name, rest, _ := strings.Cut(path, "/")
		switch {
		case at < len(g) && g[at].anyDepth:
			at++
			retryAt, retryPath = at, path
		case at < len(g) && matchName(g[at].tokens, name):
			at++
			path = rest
		case retryAt >= 0:
			_, retryPath, _ = strings.Cut(retryPath, "/")
			at, path = retryAt, retryPath
		default:
			return false
		}
	}
	for at < len(g) && g[at].anyDepth {
		at++
	}
	return at == len(g)
}

func matchName(tokens []token, name string) bool {
	at, retryAt, retryName := 0, -1, ""
	for name != "" {
		switch {
		case at < len(tokens) && tokens[at].star:
			at++
			retryAt, retryName = at, name
		case at < len(tokens) && tokens[at].allows(name[0]):
			at++
			name = name[1:]
		case retryAt >= 0:
			retryName = retryName[1:]
			at, name = retryAt, retryName
		default:
			return false
		}
	}
	for at < len(tokens) && tokens[at].star {
		at++
	}
	return at == len(tokens)
}
