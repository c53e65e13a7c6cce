package decisions

import (
	"fmt"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"brainwatch/model"
)

// A Name is what a file's name says about its record.
type Name struct {
	Numbered bool
	Number   int
	// Prefix is as written, with its hyphen: "ADR-". Width is the count of digits.
	Prefix string
	Width  int
	// Dated is set for a name that starts with a date, which is no number.
	Dated bool
}

var (
	datedName    = regexp.MustCompile(`^(\d{8}|(19|20)\d\d-\d\d)[-_.]`)
	numberedName = regexp.MustCompile(`^([A-Za-z]+-)?(\d{1,4})([-_ ]|(?i:\.md)$)`)
)

// ParseName reads a file's name by itself. In a log, a name that extends another record's id has no number.
func ParseName(file string) Name {
	if datedName.MatchString(file) {
		return Name{Dated: true}
	}
	match := numberedName.FindStringSubmatch(file)
	if match == nil {
		return Name{}
	}
	number, _ := strconv.Atoi(match[2]) // at most four digits
	return Name{Numbered: true, Number: number, Prefix: match[1], Width: len(match[2])}
}

// Series is the same for the records whose numbers must differ.
func (n Name) Series() string { return strings.ToLower(n.Prefix) }

// Digits is the number at its width: "0007".
func (n Name) Digits() string { return fmt.Sprintf("%0*d", n.Width, n.Number) }

// IDOf is the id of the record in a file.
func IDOf(file string) string { return strings.TrimSuffix(path.Base(file), path.Ext(file)) }

// IsIndex reports whether a file of this name lists a log's records.
func IsIndex(name string) bool {
	return strings.EqualFold(name, "README.md") || strings.EqualFold(name, "index.md")
}

// IsTemplate reports whether a file of this name is a pattern for new records.
func IsTemplate(name string) bool {
	name = strings.ToLower(name)
	return name == "template.md" || strings.HasSuffix(name, "-template.md")
}

var notRecords = []string{
	"backlog.md", "agents.md", "agents.override.md", "claude.md", "claude.local.md", "gemini.md", "skill.md",
}

// IsRecord reports whether a file of this name, directly in a log, is a record.
func IsRecord(name string) bool {
	lower := strings.ToLower(name)
	isOther := IsIndex(name) || IsTemplate(name) || model.IsContract(lower) || slices.Contains(notRecords, lower)
	return path.Ext(lower) == ".md" && !isOther
}

// companionsAmong returns those of the sorted names that extend a numbered record's id, as a translation does.
func companionsAmong(names []string) []string {
	numbered := make(map[string]bool, len(names))
	for _, name := range names {
		numbered[IDOf(name)] = ParseName(name).Numbered
	}
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		id := IDOf(name)
		for i := range len(id) - 1 {
			if (id[i] == '-' || id[i] == '.') && numbered[id[:i]] {
				return false
			}
		}
		return true
	})
}
