package contracts

import (
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"brainwatch/model/contracts"
)

// maxHolders is the number of records beyond which a word of a changed line says nothing.
const maxHolders = 5

// wordRunes continue a word. Letters without case do not, since Chinese and Japanese put no spaces around a term.
const wordRunes = `\w\p{Lu}\p{Ll}\pM`

var (
	word       = regexp.MustCompile(`\w+`)
	identifier = regexp.MustCompile(`_|[a-z][A-Z]`)
	confines   = regexp.MustCompile(`(?i)\blives? only in\b`)
)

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
		i[id] = &ScopedRecord{ID: id, Kind: m.Kind(), Status: m.Value(contracts.Status), contract: m.file.Path}
	}
	i[id].Evidence = append(i[id].Evidence, Ground{why, unlessZero(path), unlessZero(line), unlessZero(term)})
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
		for _, held := range word.FindAllString(m.text(), -1) {
			if _, ok := changed[held]; ok && !slices.Contains(holders[held], m) {
				holders[held] = append(holders[held], m)
			}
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

// changedIdentifiers maps each identifier on a changed line of code to the first such line.
func changedIdentifiers(files []changedFile) map[string]Place {
	found := map[string]Place{}
	collect := func(path, text string, line int) {
		for text := range strings.Lines(text) {
			for _, term := range word.FindAllString(text, -1) {
				if _, known := found[term]; !known && len(term) >= 4 && identifier.MatchString(term) {
					found[term] = Place{path, line}
				}
			}
			line++
		}
	}
	for _, file := range files {
		if contracts.IsMarkdown(file.path) {
			continue
		}
		before, after := valueOf(file.before).text, valueOf(file.after).text
		line, counted, shift := 1, 0, 0
		for _, edit := range udiff.Lines(before, after) {
			line += strings.Count(before[counted:edit.Start], "\n")
			counted = edit.Start
			collect(file.path, edit.New, line+shift)
			collect(file.path, before[edit.Start:edit.End], line)
			shift += strings.Count(edit.New, "\n") - strings.Count(before[edit.Start:edit.End], "\n")
		}
	}
	return found
}

func (i implication) byFloor(members []member, c change) {
	members = slices.DeleteFunc(slices.Clone(members), func(m member) bool {
		return !confines.MatchString(m.Name) && !confines.MatchString(m.Value(contracts.Invariant))
	})
	for _, file := range c.files {
		added := file.before == nil && !file.named
		isBareCode := !contracts.IsMarkdown(file.path) && len(file.after.annotations()) == 0
		if added && isBareCode && nearestContract(c.contracts, path.Dir(file.path)) == nil {
			for _, m := range members {
				i.add(m, "floor", file.path, 0, "")
			}
		}
	}
}
