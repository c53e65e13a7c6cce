package seats

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strings"
)

const maxExcerpt = 300

var objectStart = regexp.MustCompile(`\{\s*["}]`)

// lastObject finds the last top-level JSON object among other text, or says why there is none.
// A result that breaks off is a fault even after a whole draft, which may lack its findings.
func lastObject(output []byte) (object []byte, fault string) {
	for rest := output; ; {
		at := objectStart.FindIndex(rest)
		if at == nil {
			break
		}
		rest = rest[at[0]:]
		var value json.RawMessage
		err := json.NewDecoder(bytes.NewReader(rest)).Decode(&value)
		length := len(value)
		if syntax, isSyntax := errors.AsType[*json.SyntaxError](err); isSyntax {
			length = max(1, int(syntax.Offset)-1)
		} else if err != nil {
			length = len(rest)
		}
		switch text := rest[:length]; {
		case err != nil && resultMember.Match(text):
			object, fault = nil, fmt.Sprintf("its result is not valid JSON: %v, after %q", err, ending(text))
		case err != nil:
		case fault != "" && !resultMember.Match(text): // a part of the broken result
		case object != nil && !bytes.ContainsRune(text, '"'): // braces in prose
		default:
			object, fault = text, ""
		}
		rest = rest[length:]
	}
	switch {
	case object != nil || fault != "":
		return object, fault
	case len(bytes.TrimSpace(output)) == 0:
		return nil, "it printed nothing"
	}
	return nil, "it printed no JSON object, but: " + excerpt(output, maxExcerpt)
}

var resultMember = regexp.MustCompile(`"(by|report|findings|decisions)"\s*:`)

func ending(text []byte) string {
	const shown = 40
	return strings.ToValidUTF8(string(text[max(0, len(text)-shown):]), "")
}

// excerpt is the start of some output, on one line.
func excerpt(output []byte, most int) string {
	start := shortened(string(bytes.TrimSpace(output)), most)
	return strings.Join(strings.Fields(start), " ")
}

func shortened(text string, most int) string {
	if len(text) > most {
		text = text[:most] + "…"
	}
	return strings.ToValidUTF8(text, "")
}
