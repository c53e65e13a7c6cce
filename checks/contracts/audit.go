package contracts

import (
	"cmp"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/dates"
	"brainwatch/model/git"
	"brainwatch/model/parallel"
)

// An Audit lists every record, stalest first.
type Audit struct {
	Records []AuditedRecord `json:"records"`
}

// An AuditedRecord says how far the code has moved since a record was last refined.
type AuditedRecord struct {
	ID string `json:"id"`
	// Commits counts those that touched its annotated and cited files after that day.
	Commits int `json:"commits"`
	// Missing are the identifiers in its Mechanism and Evidence that no code holds.
	Missing     []string `json:"missing"`
	LastRefined string   `json:"last_refined"`
}

// TakeAudit asks git twice, however many records there are. Without a commit, every count is 0.
func TakeAudit(view checks.View) (Audit, error) {
	var members []member
	for _, file := range allContracts(view) {
		for _, record := range file.Contract.Records {
			members = append(members, member{file, record})
		}
	}
	audit := Audit{Records: []AuditedRecord{}}
	if len(members) == 0 {
		return audit, nil
	}
	oldest := slices.MinFunc(members, func(a, b member) int { return a.staleFrom().Compare(b.staleFrom()) })
	touches, err := commitsSince(view, oldest.staleFrom())
	if err != nil {
		return audit, err
	}
	annotations, missing := backlinksOf(view).annotations, missingIdentifiers(view, members)
	for _, m := range members {
		var files []string
		for _, place := range annotations[m.Record] {
			files = append(files, place.Path)
		}
		for _, citation := range citationsOf(view, m.Record) {
			files = append(files, citation.Path)
		}
		audit.Records = append(audit.Records, AuditedRecord{
			ID: idOf(m.file, m.Record), Commits: touches.count(files, m.staleFrom()),
			Missing: append([]string{}, missing[m.Record]...), LastRefined: m.Value(contracts.LastRefined),
		})
	}
	slices.SortStableFunc(audit.Records, func(a, b AuditedRecord) int {
		return cmp.Or(cmp.Compare(b.Commits, a.Commits), strings.Compare(a.ID, b.ID))
	})
	return audit, nil
}

// staleFrom is the end of the day of Last refined. Without such a day, every commit is later.
func (m member) staleFrom() time.Time {
	day, ok := dates.ParseDay(m.Value(contracts.LastRefined))
	if !ok {
		return time.Time{}
	}
	return day.AddDate(0, 0, 1)
}

type commit struct {
	hash string
	time time.Time
}

// parseCommit reads a line in commitFormat.
func parseCommit(line string) commit {
	hash, stamp, _ := strings.Cut(strings.TrimSpace(line), " ")
	seconds, _ := strconv.ParseInt(stamp, 10, 64) // git writes nothing else there
	return commit{hash, time.Unix(seconds, 0)}
}

const commitFormat = "%H %ct"

// commitsByFile holds the commits that touched each file.
type commitsByFile map[string][]commit

func (c commitsByFile) count(files []string, since time.Time) int {
	later := map[string]bool{}
	for _, file := range files {
		for _, commit := range c[file] {
			if !commit.time.Before(since) {
				later[commit.hash] = true
			}
		}
	}
	return len(later)
}

// commitsSince picks the commits itself, since git's --since stops at the first one whose clock was behind.
func commitsSince(view checks.View, since time.Time) (commitsByFile, error) {
	all, _ := view.Git(nil, "log", "--no-merges", "--no-show-signature", "--format="+commitFormat) // no history is none
	var wanted []byte
	for line := range strings.Lines(string(all)) {
		if commit := parseCommit(line); !commit.time.Before(since) {
			wanted = append(wanted, commit.hash+"\n"...)
		}
	}
	touches := commitsByFile{}
	if len(wanted) == 0 {
		return touches, nil
	}
	log, err := view.Git(wanted, "log", "--no-walk", "--stdin", "--no-show-signature", "--no-renames", "--root",
		"--relative", "--name-only", "-z", "--format=%x01"+commitFormat)
	if err != nil {
		return nil, fmt.Errorf("reading the history: %w", err)
	}
	for entry := range strings.SplitSeq(string(log), "\x01") {
		head, names, _ := strings.Cut(entry, "\x00")
		for _, name := range git.Names([]byte(strings.TrimPrefix(names, "\n"))) {
			touches[name] = append(touches[name], parseCommit(head))
		}
	}
	return touches, nil
}

// missingIdentifiers reads each file of code once, for all records.
func missingIdentifiers(view checks.View, members []member) map[*contracts.Record][]string {
	named, wanted := map[*contracts.Record][]string{}, map[string]bool{}
	for _, m := range members {
		named[m.Record] = identifiersOf(view, m.Record)
		for _, identifier := range named[m.Record] {
			wanted[identifier] = true
		}
	}
	for _, identifier := range heldByCode(view, wanted) {
		delete(wanted, identifier)
	}
	for record, identifiers := range named {
		named[record] = slices.DeleteFunc(identifiers, func(identifier string) bool { return !wanted[identifier] })
	}
	return named
}

// identifiersOf leaves out citations, and the bare name of a file that exists.
func identifiersOf(view checks.View, record *contracts.Record) []string {
	citations := citationsOf(view, record)
	var identifiers []string
	for _, word := range slices.Concat(record.CodeWords(contracts.Mechanism), record.CodeWords(contracts.Evidence)) {
		isCited := slices.ContainsFunc(citations, func(c contracts.Citation) bool {
			return c.Span.Start == word.Span.Start
		})
		name, _, _ := strings.Cut(path.Base(word.Text), ":")
		if !isCited && len(filesByName(view)[name]) == 0 {
			identifiers = slices.AppendSeq(identifiers, identifiersIn(word.Text))
		}
	}
	slices.Sort(identifiers)
	return slices.Compact(identifiers)
}

func heldByCode(view checks.View, wanted map[string]bool) []string {
	if len(wanted) == 0 {
		return nil
	}
	files := checks.All[*contracts.File](view)
	held := make([][]string, len(files))
	parallel.Each(len(files), func(i int) {
		if !isCode(files[i]) {
			return
		}
		data, _ := view.Read(files[i].Path) // what cannot be read holds nothing
		for identifier := range identifiersIn(string(data)) {
			if wanted[identifier] && !slices.Contains(held[i], identifier) {
				held[i] = append(held[i], strings.Clone(identifier))
			}
		}
	})
	return slices.Concat(held...)
}
