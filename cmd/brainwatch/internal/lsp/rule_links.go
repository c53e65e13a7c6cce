package lsp

import (
	"bytes"
	"encoding/base64"
	"os"
	"path/filepath"
	"strings"

	"go.lsp.dev/uri"

	"brainwatch/checks/workspace"
	"brainwatch/views"
)

// ruleLinks lead to what `brainwatch explain` says, with no network and no file written: to the manual where it came
// with the program, and else to a data URL that holds the text.
type ruleLinks struct {
	page   []byte
	manual uri.URI
	byCode map[string]uri.URI
}

// newRuleLinks looks for the manual as an archive has it, and as a clone does beside bin/.
func newRuleLinks() ruleLinks {
	links := ruleLinks{byCode: map[string]uri.URI{}}
	program, err := os.Executable()
	if err != nil {
		return links
	}
	for _, dir := range []string{"docs", "../docs"} {
		path := filepath.Join(filepath.Dir(program), dir, "rules.md")
		if page, err := os.ReadFile(path); err == nil && bytes.Contains(page, []byte("`brainwatch explain CODE`")) {
			links.page, links.manual = page, uri.File(path)
			break
		}
	}
	return links
}

// to is "" for a code that no rule has.
func (l ruleLinks) to(code string) uri.URI {
	if _, known := l.byCode[code]; !known {
		l.byCode[code] = l.build(code)
	}
	return l.byCode[code]
}

func (l ruleLinks) build(code string) uri.URI {
	rule, err := workspace.FindRule(code)
	switch {
	case err != nil:
		return ""
	case bytes.Contains(l.page, []byte("\n### "+rule.Code+"\n")):
		return l.manual + uri.URI("#"+strings.ToLower(rule.Code))
	}
	text := base64.StdEncoding.EncodeToString([]byte(views.Explain(rule)))
	return uri.URI("data:text/plain;charset=utf-8;base64," + text)
}
