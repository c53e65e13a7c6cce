package layer

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"brainwatch/model/markdown"
)

// A Flaw is a line that breaks the grammar of its file.
type Flaw struct {
	Line    int
	Message string
	// Subject is the text at fault.
	Subject string
}

// The two forms of a question, after its opening bracket.
const (
	unresolved = `unresolved\] \S.* — \S.* \(\d{4}-\d\d-\d\d[^()]*\)`
	resolved   = `resolved \d{4}-\d\d-\d\d[^\]]*\] \S.* — \S.*`
)

// The tokens that a prompt may hold. A block token stands alone on its line.
var (
	InlineTokens = strings.Fields("TASK TASK_ID PROFILE SCOPE OWNER BRANCH HEAD WORKING_TREE REPOSITORY NOW")
	BlockTokens  = strings.Fields("OPEN_QUESTIONS DECISIONS CHECKPOINT HANDOVER CONTEXT")
)

var (
	token    = regexp.MustCompile(`\{\{(\w+)\}\}`)
	question = regexp.MustCompile(`^- \[(` + unresolved + `|` + resolved + `)$`)
)

func tokenFlaws(data []byte, body markdown.Start) []Flaw {
	var flaws []Flaw
	for line := range markdown.LinesFrom(data, body) {
		for _, m := range token.FindAllStringSubmatch(string(line.Text), -1) {
			switch isBlock := slices.Contains(BlockTokens, m[1]); {
			case isBlock && string(bytes.TrimSpace(line.Text)) != m[0]:
				message := m[0] + " stands for several lines, so it must be alone on its own"
				flaws = append(flaws, Flaw{line.Number, message, m[1]})
			case !isBlock && !slices.Contains(InlineTokens, m[1]):
				flaws = append(flaws, Flaw{line.Number, m[0] + " is not a known token", m[1]})
			}
		}
	}
	return flaws
}

// LeadingEventName reads the name in a ledger line that starts as tools write one, which spares decoding it.
// It does not tell whether the line is JSON.
func LeadingEventName(line []byte) (name string, found bool) {
	rest, hasTime := bytes.CutPrefix(line, []byte(`{"ts":"`))
	at, rest, _ := bytes.Cut(rest, []byte(`"`))
	rest, hasName := bytes.CutPrefix(rest, []byte(`,"event":"`))
	text, _, isClosed := bytes.Cut(rest, []byte(`"`))
	isEscaped := bytes.ContainsRune(at, '\\') || bytes.ContainsRune(text, '\\')
	return string(text), hasTime && hasName && isClosed && !isEscaped
}

func ledgerFlaws(data []byte) []Flaw {
	var flaws []Flaw
	for line := range markdown.Lines(data) {
		_, isUsual := LeadingEventName(line.Text)
		if len(bytes.TrimSpace(line.Text)) == 0 || isUsual && json.Valid(line.Text) {
			continue
		}
		var event map[string]json.RawMessage
		if json.Unmarshal(line.Text, &event) != nil || event == nil {
			flaws = append(flaws, Flaw{line.Number, "this line is no JSON object", fmt.Sprintf("%.60s", line.Text)})
		} else if event["ts"] == nil || event["event"] == nil {
			flaws = append(flaws, Flaw{line.Number, "this line lacks ts or event", fmt.Sprintf("%.60s", line.Text)})
		}
	}
	return flaws
}

func questionFlaws(data []byte) []Flaw {
	var flaws []Flaw
	for line, region := range markdown.Regions(data, markdown.Start{}) {
		text := strings.TrimRight(string(line.Text), " \t")
		if region != markdown.Comment && strings.HasPrefix(text, "- [") && !question.MatchString(text) {
			flaws = append(flaws, Flaw{line.Number, "this is neither an unresolved nor a resolved question", text})
		}
	}
	return flaws
}
