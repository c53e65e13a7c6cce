package state

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"brainwatch/model/dates"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Record is a checkpoint or a handover.
type Record struct {
	CreatedAt              time.Time
	TaskID, Profile, Owner string
	Identity
	ChangedFiles []string
	// Body has LF endings.
	Body string
	// HeadLine is where a record that was read has its head.
	HeadLine int
}

// computedKeys may not start a line of a body, where a tool that reads line by line would take them for the record's.
var computedKeys = strings.Fields(
	"schema_version created_at task_id repository_id worktree branch head working_tree changed_files")

// ParseRecord reads a checkpoint or a handover. The error says why it must be passed over.
func ParseRecord(data []byte) (Record, error) {
	block := front.LenientMarkdown.Parse(data)
	text := func(key string) string { return block.Get(key).Text }
	created, isTime := dates.Parse(text("created_at"))
	switch {
	case block.Fault != nil && block.Kind == front.Absent:
		return Record{}, fmt.Errorf("line %d cannot be read: %s", block.Fault.Line, block.Fault.Message)
	case !block.Present:
		return Record{}, errors.New("it has no frontmatter")
	case text("schema_version") != "1":
		return Record{}, errors.New("it lacks schema_version: 1")
	case text("head") == "":
		return Record{}, errors.New("it lacks head")
	case text("created_at") == "":
		return Record{}, errors.New("it lacks created_at")
	case !isTime:
		return Record{}, fmt.Errorf("its created_at, %q, is no time", text("created_at"))
	}
	body := strings.ReplaceAll(string(data[block.BodyOffset:]), "\r\n", "\n")
	return Record{
		CreatedAt: created, TaskID: text("task_id"), Profile: text("profile"),
		Owner:    Unescaped(data, block.Get("owner")),
		Identity: IdentityOf(block.Value), ChangedFiles: block.Get("changed_files").Texts(),
		Body: strings.TrimLeft(body, "\n"), HeadLine: block.Get("head").Line,
	}, nil
}

// Render is the record as it is stored.
func (r Record) Render() []byte {
	lines := slices.Concat(
		[]string{
			"---",
			"schema_version: 1",
			"created_at: " + dates.Format(r.CreatedAt),
			"task_id: " + Plain(r.TaskID),
			"profile: " + Plain(r.Profile),
			"owner: " + Quoted(r.Owner),
		},
		r.Lines(),
		BlockList("changed_files", r.ChangedFiles),
		[]string{"---", "", strings.TrimSuffix(r.Body, "\n")},
	)
	return []byte(strings.Join(lines, "\n") + "\n")
}

// FileName names a new record. The length of the ledger tells two equal records of one second apart.
func (r Record) FileName(ledgerLength int) string {
	branch := []byte(r.Branch)
	for i, b := range branch {
		if !strings.ContainsRune(nameCharacters, rune(b)) {
			branch[i] = '-'
		}
	}
	const longestBranch = 160 // file systems allow a name 255 bytes
	sum := sha256.Sum256(fmt.Appendf(r.Render(), "%d", ledgerLength))
	stamp := r.CreatedAt.UTC().Format("20060102T150405Z")
	return fmt.Sprintf("%s--%.*s--%.7s--%x.md", stamp, longestBranch, branch, r.Head, sum[:8])
}

const nameCharacters = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789._-"

// ComputedKeyIn finds the first line of a body that starts with a key of the frontmatter. The line is 0 if none does.
func ComputedKeyIn(body string) (line int, key string) {
	for line := range markdown.Lines([]byte(body)) {
		if key, _, found := strings.Cut(string(line.Text), ":"); found && slices.Contains(computedKeys, key) {
			return line.Number, key
		}
	}
	return 0, ""
}

var placeholder = regexp.MustCompile(`^<.*>$`)

// MissingSections returns those of the names that have no line `# NAME` in a body, or nothing written below it.
func MissingSections(body string, names []string) []string {
	written := map[string]bool{}
	section := ""
	for line := range markdown.Lines([]byte(body)) {
		text := strings.TrimSpace(string(line.Text))
		if name, starts := strings.CutPrefix(string(line.Text), "# "); starts {
			section = strings.TrimSpace(name)
		} else if text != "" && !placeholder.MatchString(text) {
			written[section] = true
		}
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool { return written[name] })
}
