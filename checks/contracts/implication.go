package contracts

import (
	"iter"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"brainwatch/checks"
	"brainwatch/model/contracts"
)

// maxHolders is the number of records beyond which a word of a changed line says nothing.
const maxHolders = 5

// wordRunes continue a word. Letters without case do not, since Chinese and Japanese put no spaces around a term.
const wordRunes = `\w\p{Lu}\p{Ll}\pM`

var confines = regexp.MustCompile(`(?i)\blives? only in\b`)

// A member is a record with its contract.
type member struct {
	file *contracts.File
	*contracts.Record
}

// An implication gathers the records that a change implicates, by id.
type implication map[string]*ScopedRecord

func (i implication) add(m member, why, path string, line int, term string) {
	id := idOf(m.file, m.Record)
	if i[id] == nil {
		i[id] = &ScopedRecord{
			ID: id, Kind: m.Kind(), Status: m.Value(contracts.Status), Name: m.Name, Line: m.Line,
			Tier: checks.TierVocabulary, Invariant: m.Value(contracts.Invariant),
			contract: m.file.Path, verification: m.Value(contracts.Verification),
		}
	}
	i[id].raise(tierOf(why), path)
	ground := Ground{why, checks.NilIfZero(path), checks.NilIfZero(line), checks.NilIfZero(term)}
	i[id].Evidence = append(i[id].Evidence, ground)
}

func (c change) implicate(terms []string) implication {
	var members []member
	byAnnotation := map[string]member{}
	for _, file := range c.contracts {
		for _, record := range slices.Backward(file.Contract.Records) {
			members = append(members, member{file, record})
			byAnnotation[contracts.AnnotationKey(file.Path, record.Name).Name] = member{file, record}
		}
	}
	found := implication{}
	changed := map[string]changedFile{}
	var edited []member
	for _, file := range c.files {
		changed[file.path] = file
		found.byAnnotations(file, byAnnotation)
		edited = append(edited, found.byEdits(file)...)
	}
	found.byHunks(c.files, byAnnotation)
	found.byDependency(edited, c.contracts)
	for _, m := range members {
		found.byCitations(m, changed)
	}
	found.byContent(members, c.files, terms)
	found.byFloor(members, c)
	return found
}

func (v *version) annotations() []contracts.Annotation {
	if v == nil {
		return nil
	}
	return v.Annotations
}

func (v *version) records() []*contracts.Record {
	if v == nil || v.Contract == nil {
		return nil
	}
	return v.Contract.Records
}

func (i implication) byAnnotations(file changedFile, records map[string]member) {
	kept := map[string]bool{}
	for _, annotation := range file.after.annotations() {
		if m, ok := records[annotation.Key().Name]; ok {
			kept[annotation.Key().Name] = true
			i.add(m, "annotation", file.path, annotation.Line, "")
		}
	}
	for _, annotation := range file.before.annotations() {
		if m, ok := records[annotation.Key().Name]; ok && !kept[annotation.Key().Name] {
			i.add(m, "annotation-removed", file.path, annotation.Line, "")
		}
	}
}

func (i implication) byCitations(m member, changed map[string]changedFile) {
	for _, citation := range m.Citations {
		if file, ok := changed[citation.Path]; ok && file.deleted {
			i.add(m, "cites-deleted", file.path, 0, "")
		} else if ok {
			i.add(m, "cites", file.path, 0, "")
		}
	}
}

// byEdits returns the records that it adds.
func (i implication) byEdits(file changedFile) []member {
	if file.named {
		return nil
	}
	before, after := bySlug(file.before.records()), bySlug(file.after.records())
	var edited []member
	for _, record := range file.after.records() {
		same := func(old *contracts.Record) bool {
			return old.Kind() == record.Kind() && maps.Equal(valuesOf(old), valuesOf(record))
		}
		if !slices.ContainsFunc(before[record.Slug], same) {
			i.add(member{file.after.File, record}, "edited", file.path, record.Line, "")
			edited = append(edited, member{file.after.File, record})
		}
	}
	for slug, records := range before {
		if after[slug] == nil {
			i.add(member{file.before.File, records[0]}, "removed", file.path, records[0].Line, "")
			edited = append(edited, member{file.before.File, records[0]})
		}
	}
	return edited
}

func bySlug(records []*contracts.Record) map[string][]*contracts.Record {
	groups := map[string][]*contracts.Record{}
	for _, record := range records {
		groups[record.Slug] = append(groups[record.Slug], record)
	}
	return groups
}

// valuesOf folds white space, so that wrapping a line anew is no edit.
func valuesOf(record *contracts.Record) map[string]string {
	values := map[string]string{}
	for _, field := range record.Fields {
		values[field.Label] = strings.Join(strings.Fields(field.Value), " ")
	}
	return values
}

func (m member) text() string {
	return m.Name + "\n" + strings.Join(slices.Collect(maps.Values(valuesOf(m.Record))), "\n")
}

func (i implication) byContent(members []member, files []changedFile, terms []string) {
	for _, term := range terms {
		quoted := regexp.QuoteMeta(strings.ToValidUTF8(term, ""))
		whole := regexp.MustCompile(`(^|[^` + wordRunes + `])` + quoted + `($|[^` + wordRunes + `])`)
		for _, m := range members {
			if term != "" && whole.MatchString(m.text()) {
				i.add(m, "content", "", 0, term)
			}
		}
	}
	changed := changedIdentifiers(files)
	if len(changed) == 0 {
		return
	}
	holders := map[string][]member{}
	for _, m := range members {
		hold := func(text string) {
			for held := range identifiersIn(text) {
				if _, ok := changed[held]; ok && !slices.Contains(holders[held], m) {
					holders[held] = append(holders[held], m)
				}
			}
		}
		hold(m.Name)
		for _, field := range m.Fields {
			hold(field.Value)
		}
	}
	for term, members := range holders {
		for _, m := range members {
			if len(members) <= maxHolders {
				i.add(m, "content", changed[term].Path, changed[term].Line, term)
			}
		}
	}
}

// identifiersIn yields the words of four or more characters that have an underscore or a hump. It reads
// every record on every edit, for which a regular expression is too slow.
func identifiersIn(text string) iter.Seq[string] {
	return func(yield func(string) bool) {
		for word := range strings.FieldsFuncSeq(text, endsWord) {
			if len(word) >= 4 && (strings.Contains(word, "_") || hasHump(word)) && !yield(word) {
				return
			}
		}
	}
}

func endsWord(r rune) bool {
	return r > unicode.MaxASCII || r != '_' && !unicode.IsLetter(r) && !unicode.IsDigit(r)
}

func hasHump(word string) bool {
	for at := 1; at < len(word); at++ {
		if unicode.IsLower(rune(word[at-1])) && unicode.IsUpper(rune(word[at])) {
			return true
		}
	}
	return false
}

// changedIdentifiers maps each identifier on a changed line of code to the first such line.
func changedIdentifiers(files []changedFile) map[string]Place {
	found := map[string]Place{}
	collect := func(text string, place Place) {
		for term := range identifiersIn(text) {
			if _, known := found[term]; !known {
				found[term] = place
			}
		}
	}
	for _, file := range files {
		if contracts.IsMarkdown(file.path) {
			continue
		}
		// An identifier that an edit keeps is placed where it is now.
		lines := changedLines(file.before, file.after)
		for _, removed := range []bool{false, true} {
			for _, line := range lines {
				if line.removed == removed {
					collect(line.text, Place{file.path, line.number})
				}
			}
		}
	}
	return found
}

func (i implication) byFloor(members []member, c change) {
	confining := sync.OnceValue(func() []member {
		return slices.DeleteFunc(slices.Clone(members), func(m member) bool {
			return !confines.MatchString(m.Name) && !confines.MatchString(m.Value(contracts.Invariant))
		})
	})
	for _, file := range c.files {
		added := file.before == nil && !file.named
		isBareCode := !contracts.IsMarkdown(file.path) && len(file.after.annotations()) == 0
		if added && isBareCode && nearestContract(c.contracts, path.Dir(file.path)) == nil {
			for _, m := range confining() {
				i.add(m, "floor", file.path, 0, "")
			}
		}
	}
}
