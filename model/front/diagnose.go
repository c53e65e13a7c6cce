package front

import (
	"fmt"
	"iter"
	"regexp"
	"sort"
	"strings"
)

var libraryPrefix = regexp.MustCompile(`^yaml: (line \d+: )?`)

// diagnose names the cause of the library's error, and the line to edit.
// The library's own line is often that of some later or earlier victim.
func diagnose(source string, line int, err error) *Fault {
	if at := strings.IndexFunc(source, isRefusedCharacter); at >= 0 {
		character := []rune(source[at:min(at+4, len(source))])[0]
		message := fmt.Sprintf("this line has the control character %U, which YAML does not allow", character)
		return &Fault{line + strings.Count(source[:at], "\n"), message, "Remove the character."}
	}
	_, s := layOut(source, line, false)
	for p := range s.refusedValues() {
		if s.fault == nil || p.line < s.fault.Line {
			return refusedValue(source[p.start:p.end], p)
		}
		break
	}
	if s.fault != nil {
		return s.fault
	}
	cause := libraryPrefix.ReplaceAllString(err.Error(), "")
	return &Fault{
		Line:    line + linesBefore(source, cause),
		Message: "the YAML cannot be read: " + cause,
		Hint:    "Check the quotes and the indentation on this line.",
	}
}

func isRefusedCharacter(r rune) bool {
	return needsEscape(r) && !strings.ContainsRune("\t\r\n\u0085\u2028\u2029\uFEFF", r)
}

// linesBefore counts the lines that can be read without meeting an error.
func linesBefore(source, cause string) int {
	var ends []int
	end := 0
	for line := range strings.Lines(source) {
		end += len(line)
		ends = append(ends, end)
	}
	return sort.Search(len(ends)-1, func(i int) bool {
		_, err := decode(source[:ends[i]])
		return err != nil && strings.HasSuffix(err.Error(), cause)
	})
}

// refusedValues yields, in order, the values that YAML refuses as they are written.
func (s *scanner) refusedValues() iter.Seq[place] {
	return func(yield func(place) bool) {
		for _, p := range s.places {
			if (p.style == stylePlain || p.style == styleQuoted) && s.isRefused(p) && !yield(p) {
				return
			}
		}
	}
}

func (s *scanner) isRefused(p place) bool {
	written := s.source[p.start:p.end]
	if written == "" || !isIndicator(written[0]) && !strings.Contains(written, ":") {
		return false
	}
	if hasStrayTag(written) {
		return true
	}
	if name, ok := aliasName(written); ok {
		return !strings.Contains(s.source[:p.start], "&"+name)
	}
	if p.inBrackets {
		written = "[" + written + "]"
	}
	if _, ok := readPlain("key: "+written, 1); ok {
		return false
	}
	_, err := decode("key: " + written)
	return err != nil
}

var standardTag = pattern(`(?s)!!(str|int|float|bool|null|timestamp|binary|seq|map|set|omap|pairs|merge)(\s.*)?`)

// hasStrayTag reports whether YAML would take the first word of a text for a tag that it does not know.
func hasStrayTag(written string) bool {
	return strings.HasPrefix(written, "!") && !standardTag().MatchString(written)
}

// strayTag finds a value whose first word the library drops in silence, and for which other tools refuse the file.
func strayTag(source string, line int) *Fault {
	if !strings.Contains(source, "!") {
		return nil
	}
	_, s := layOut(source, line, false)
	for _, p := range s.places {
		if written := source[p.start:p.end]; p.style == stylePlain && hasStrayTag(written) {
			return refusedValue(written, p)
		}
	}
	return nil
}

func aliasName(written string) (string, bool) {
	name, ok := strings.CutPrefix(written, "*")
	_, rest, isWord := cutPlainKey(name + ":")
	return name, ok && isWord && rest == ""
}

func refusedValue(written string, p place) *Fault {
	fault := &Fault{Line: p.line, Hint: "Put the value in quotes."}
	_, isAlias := aliasName(written)
	switch {
	case p.style == styleQuoted && closingQuote(written) == len(written)-1, strings.HasSuffix(written, `\"`):
		fault.Message = "the value in double quotes has a backslash that is not a YAML escape"
		fault.Hint = "Use single quotes, or double each backslash."
	case written[0] == '"' || written[0] == '\'':
		fault.Message = "text follows the closing quote of this value"
		fault.Hint = "Put the whole value in quotes of the other kind."
	case isAlias:
		fault.Message = "the value " + excerpt(written) + " is an unknown YAML alias: no anchor has that name"
	case isIndicator(written[0]) && (written[0] != '-' || startsWithToken(written, "-")):
		const format = "the unquoted value %s starts with %c, which is special in YAML"
		fault.Message = fmt.Sprintf(format, excerpt(written), written[0])
	default:
		fault.Message = "the unquoted value " + excerpt(written) + " has a colon, which YAML takes for the end of a key"
	}
	return fault
}
