package layer

import (
	"regexp"
	"strings"
)

// The shell commands that always succeed, alone and as a group, without any that could record the failure in a file.
const (
	message   = `(?:echo|printf)\b(?:"[^"]*"|'[^']*'|>&2|[^;&|<>"'(){}])*`
	harmless  = `(?:(?:(?:/usr)?/bin/)?true|:|(?:exit|return)\s+0|` + message + `)\s*(?:\d?>\s*(?:&\d|/dev/null)\s*)*`
	succeeds  = `(?:` + harmless + `|[{(]\s*(?:` + harmless + `(?:;|&&)?\s*)+[})])`
	statement = `(?:[^;]|;\s*})*`
)

var (
	// quotedOrComment finds quotes too, so that a # between them starts no comment.
	quotedOrComment = regexp.MustCompile(`(?m)\\.|"[^"\n]*"|'[^'\n]*'|(?:^|[ \t;&|(])#.*`)
	// swallowed matches from a command's name on, if what follows the last || of its statement succeeds.
	swallowed = regexp.MustCompile(`^` + statement + `\|\|\s*` + succeeds +
		`(?:\s*&&\s*` + succeeds + `)*[)"'\x60\s]*(?:$|;)`)
	continued = regexp.MustCompile(`\\\r?\n|(\|\||&&)[ \t]*\r?\n`)
)

func withoutComments(script string) string {
	return quotedOrComment.ReplaceAllStringFunc(script, func(found string) string {
		if strings.ContainsAny(found[:1], `\"'`) {
			return found
		}
		return found[:strings.IndexByte(found, '#')]
	})
}

// runs reports whether a shell script mentions a command, and whether it heeds its failure anywhere.
func runs(script string, command []string) (mentioned, heeded bool) {
	const before, after = `(?:^|[^\w.])`, `(?:$|[^\w.-])` // ${TOOL:-name} mentions it too
	pattern := before + `(` + regexp.QuoteMeta(command[0]) + `)` + after
	if len(command) > 1 {
		pattern += `(?:.*[^\w.-])?` + regexp.QuoteMeta(command[1]) + after
	}
	mention, err := regexp.Compile(pattern)
	if err != nil {
		return false, false
	}
	for line := range strings.Lines(continued.ReplaceAllString(withoutComments(script), "$1 ")) {
		if at := mention.FindStringSubmatchIndex(line); at != nil {
			mentioned = true
			heeded = heeded || !swallowed.MatchString(line[at[2]:])
		}
	}
	return mentioned, heeded
}
