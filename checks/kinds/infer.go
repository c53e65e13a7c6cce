package kinds

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/kinds"
)

// An inference is what a set of files has in common.
type inference struct {
	hasID      bool
	required   []string
	references []string
	// statuses start with that of a new file.
	statuses []string
	// nearMisses are the keys with some ids among their entries, and too few to be references.
	nearMisses []idCount
	// unknown are the entries of the references that are no ids.
	unknown map[model.Key]bool
}

// An idCount says how many of a key's entries are ids, and how many of those are another file's.
type idCount struct {
	key                  string
	entries, ids, others int
}

func infer(files []*kinds.Document) inference {
	parsed := judgeable(files)
	found := inference{hasID: haveDistinctIDs(parsed), statuses: statusesSeen(parsed)}
	owners := map[model.Key]string{}
	for _, file := range files {
		owners[kinds.Called(presumedID(file, found.hasID))] = file.Path
	}
	for _, key := range keysSeen(parsed) {
		lacks := func(file *kinds.Document) bool { return file.Get(key).Kind <= front.Null }
		if !slices.ContainsFunc(parsed, lacks) {
			found.required = append(found.required, key)
		}
		switch count := countIDs(parsed, key, owners); {
		case key == "id" || key == "status" || count.others == 0: // a title or a slug names only its own file
		case 2*count.ids > count.entries:
			found.references = append(found.references, key)
		default:
			found.nearMisses = append(found.nearMisses, count)
		}
	}
	found.unknown = unknownTargets(parsed, found.references, owners)
	return found
}

func unknownTargets(files []*kinds.Document, references []string, owners map[model.Key]string) map[model.Key]bool {
	unknown := map[model.Key]bool{}
	for _, file := range files {
		for _, key := range references {
			for _, edge := range kinds.EdgesIn(file.Get(key)) {
				if target := kinds.Called(edge.Target); owners[target] == "" {
					unknown[target] = true
				}
			}
		}
	}
	return unknown
}

// judgeable leaves out the files that do not parse. So it does with those
// that lack frontmatter, unless most do, and it is the others that stand out.
func judgeable(files []*kinds.Document) []*kinds.Document {
	isBroken := func(file *kinds.Document) bool { return file.Fault != nil }
	parsed := slices.DeleteFunc(slices.Clone(files), isBroken)
	isBare := func(file *kinds.Document) bool { return file.Front.Kind == front.Absent }
	headed := slices.DeleteFunc(slices.Clone(parsed), isBare)
	if 2*len(headed) < len(parsed) {
		return parsed
	}
	return headed
}

func presumedID(file *kinds.Document, byKey bool) string {
	if id := strings.TrimSpace(file.Get("id").Text); byKey && id != "" {
		return id
	}
	return kinds.Stem(file.Path)
}

func haveDistinctIDs(files []*kinds.Document) bool {
	seen := map[string]bool{}
	for _, file := range files {
		id := strings.TrimSpace(file.Get("id").Text)
		if id == "" || seen[id] {
			return false
		}
		seen[id] = true
	}
	return len(seen) > 0
}

// keysSeen lists the keys in the order in which they first appear.
func keysSeen(files []*kinds.Document) []string {
	var keys []string
	seen := map[string]bool{}
	for _, file := range files {
		for _, member := range file.Front.Members() {
			if !seen[member.Key] {
				keys = append(keys, member.Key)
			}
			seen[member.Key] = true
		}
	}
	return keys
}

func countIDs(files []*kinds.Document, key string, owners map[model.Key]string) idCount {
	count := idCount{key: key}
	for _, file := range files {
		for _, edge := range kinds.EdgesIn(file.Get(key)) {
			count.entries++
			owner, isID := owners[kinds.Called(edge.Target)]
			if isID {
				count.ids++
			}
			if isID && owner != file.Path {
				count.others++
			}
		}
	}
	return count
}

// The words with which work usually starts, and ends, in the order in which it passes them.
var (
	openingStatuses = []string{
		"draft", "sketch", "idea", "new", "backlog", "triage", "todo", "proposed", "planned", "open", "pending",
	}
	closingStatuses = []string{
		"accepted", "approved", "implemented", "done", "complete", "completed", "resolved", "closed",
		"rejected", "withdrawn", "cancelled", "canceled", "deprecated", "superseded", "archived",
	}
)

// statusesSeen gives each status in its commonest letter case. Those with an opening word come first.
func statusesSeen(files []*kinds.Document) []string {
	var statuses []string
	uses := map[string]int{}
	for _, file := range files {
		status := file.Get("status").Text
		uses[status]++
		switch i := slices.IndexFunc(statuses, func(seen string) bool { return strings.EqualFold(seen, status) }); {
		case strings.TrimSpace(status) == "":
		case i < 0:
			statuses = append(statuses, status)
		case uses[status] > uses[statuses[i]]:
			statuses[i] = status
		}
	}
	slices.SortStableFunc(statuses, func(a, b string) int { return cmp.Compare(progressOf(a), progressOf(b)) })
	return statuses
}

// progressOf is negative for an opening status, positive for a closing one, and zero for any other.
func progressOf(status string) int {
	word := strings.NewReplacer(" ", "", "-", "", "_", "").Replace(strings.ToLower(status))
	if i := slices.Index(openingStatuses, word); i >= 0 {
		return i - len(openingStatuses)
	}
	return slices.Index(closingStatuses, word) + 1
}
