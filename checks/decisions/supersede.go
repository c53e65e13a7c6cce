package decisions

import (
	"cmp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/decisions"
	"brainwatch/model/front"
	"brainwatch/model/lazy"
	"brainwatch/model/markdown"
)

// supersede makes both records tell of it, each in its own dialect.
func supersede(draft *checks.Draft, all logs, older, newer entry) error {
	to, successor := wording{state: decisions.Superseded}, citation{from: older, to: newer}
	isSaid, style := all.says(older, decisions.SupersededBy, newer), statusStyleOf(older.log)
	dialect := older.Dialect()
	if dialect == decisions.None {
		dialect = style.dialect
	}
	byKey := dialect == decisions.InFrontmatter && usesSupersededBy(older.log)
	if !isSaid {
		to.successor = func(place decisions.Dialect) string {
			if place == decisions.InFrontmatter && byKey {
				return ""
			}
			return successor.inStatus(place)
		}
	}
	remarkOnStatus(draft, older)
	err := rewrite(draft, older, func(p page) (page, error) {
		p, err := p.withStatus(to, style)
		if err != nil || !byKey || listsIn(all, older, decisions.SupersededByKey, newer) {
			return p, err
		}
		return p.addToKey(decisions.SupersededByKey, successor.inKey())
	})
	if err != nil || all.says(newer, decisions.Supersedes, older) {
		return err
	}
	return rewrite(draft, newer, citation{from: newer, to: older}.addSupersedes)
}

// addSupersedes makes a record say that it supersedes another. Either path may lead to another log.
func addSupersedes(draft *checks.Draft, newer, older *decisions.Record) error {
	all := logsOf(draft)
	from, hasNewer := all.at(draft.View().Abs(newer.Path))
	to, hasOlder := all.at(draft.View().Abs(older.Path))
	switch {
	case !hasNewer || !hasOlder:
		return checks.Refuse("%s and %s are not both records of a log", newer.Path, older.Path)
	case all.says(from, decisions.Supersedes, to):
		return nil
	}
	return rewrite(draft, from, citation{from: from, to: to}.addSupersedes)
}

func usesSupersededBy(log checks.View) bool {
	return slices.ContainsFunc(checks.All[*decisions.Record](log), func(record *decisions.Record) bool {
		return record.HasKey(decisions.SupersededByKey)
	})
}

// listsIn reports whether a key of one record's frontmatter names another.
func listsIn(all logs, from entry, key string, to entry) bool {
	keyed := *from.Record
	keyed.Relations = slices.DeleteFunc(slices.Clone(keyed.Relations), func(relation decisions.Relation) bool {
		return relation.Key != key
	})
	return all.says(entry{from.log, &keyed}, decisions.SupersededBy, to)
}

// A citation is the ways in which one record can name another.
type citation struct{ from, to entry }

func (c citation) link(text string) string {
	return "[" + markdown.LinkText(text) + "](" + markdown.LinkTarget(c.to.seenFrom(c.from.log).Path) + ")"
}

func (c citation) byTitle() string { return c.link(cmp.Or(c.to.Title.Text, c.to.ID)) }

// number is the record's number, after its own prefix or else the one given. Where that would not do, it is the id.
func (c citation) number(prefix string) string {
	if !c.to.Numbered || !c.to.sharesLog(c.from) {
		return c.to.ID
	}
	return cmp.Or(c.to.Prefix, prefix) + c.to.Digits()
}

// bare is a name that leads to the record without a link, or a link where there is no such name.
func (c citation) bare(prefix string) string {
	series := strings.ToLower(cmp.Or(c.to.Prefix, prefix))
	target := decisions.Target{Numbered: true, Number: c.to.Number, Prefix: series}
	meant, _ := resolve(c.from.log, c.from.Record, target)
	switch {
	case c.to.Numbered && c.to.sharesLog(c.from) && len(meant) == 1 && meant[0].Path == c.to.Path:
		return c.number(prefix)
	case !oneWord().MatchString(c.to.ID), !c.to.sharesLog(c.from) && len(logs{c.from.log}.withID(c.to.ID)) > 0:
		return c.link(c.to.ID)
	}
	return c.to.ID
}

// oneWord matches an id that a relation can hold as it is.
var oneWord = lazy.Regexp(`^[\pL\pN]([\pL\pM\pN_.+-]*[\pL\pM\pN])?$`)

func (c citation) inKey() string { return c.bare("") }

func (c citation) inStatus(dialect decisions.Dialect) string {
	switch {
	case dialect == decisions.InSection:
		return c.byTitle()
	case dialect == decisions.InFrontmatter && c.from.HasKey("decision-makers"):
		return c.bare("ADR-")
	}
	return c.link(c.number("ADR-"))
}

// addSupersedes writes the relation into the newer record.
func (c citation) addSupersedes(p page) (page, error) {
	status, style, before := p.Status(), styleOf(p.Status()), len(p.Relations)
	if status.Dialect == decisions.None {
		style = statusStyleOf(c.from.log)
	}
	line := style.label.line("supersedes", c.link(c.number("ADR-")))
	switch {
	case style.dialect == decisions.InFrontmatter:
		return p.addToKey(decisions.SupersedesKey, c.inKey())
	case style.dialect == decisions.InList:
		p = p.addToLinks("Supersedes "+c.link(c.to.ID), strings.TrimSpace(style.label.lead)[:1]+" ")
	case status.Dialect == decisions.None:
		p = p.addToHeader(line) // under a new "## Status" it would be taken for the status
	case status.Dialect == decisions.InSection:
		p = p.insertBlock(p.StatusSection.End, "Supersedes "+c.byTitle())
	default:
		p = p.addBelow(status.Line, line)
	}
	if len(p.Relations) == before {
		return p, checks.Refuse("a new relation would not be read; look for a fence or a comment left open")
	}
	return p, nil
}

// addBelow puts a line after a labelled one, with the same hard break.
func (p page) addBelow(labelled int, line string) page {
	end := p.wrapEnd(labelled)
	if strings.HasSuffix(p.line(end), "  ") {
		line += "  "
	}
	return p.insert(end, line)
}

func (p page) addToLinks(item, bullet string) page {
	links := p.LinksSection
	if !strings.ContainsAny(bullet, "-*+") {
		bullet = "- "
	}
	switch {
	case links.Line == 0:
		return p.insertBlock(p.lastLine(), "## Links", "", bullet+item)
	case links.Bullet == "":
		return p.insertBlock(links.End, bullet+item)
	}
	last := links.End
	for last > links.Line && !strings.HasPrefix(p.line(last), links.Bullet) {
		last--
	}
	return p.insert(p.wrapEnd(last), links.Bullet+item)
}

// addToKey adds an entry to a list of the frontmatter. A new list stands in brackets.
func (p page) addToKey(name, text string) (page, error) {
	key := p.key(name)
	if front.Parse(p.data).Get(key).Kind != front.Absent {
		return p.edit(fields.Append(key, text))
	}
	p, err := p.edit(fields.SetNull(key))
	if err != nil {
		return p, err
	}
	entry := `"` + text + `"`
	if strings.ContainsAny(text, `"\`) {
		entry = front.Quote(text)
	}
	line := front.Parse(p.data).Get(key).Line
	indent, _, _ := strings.Cut(p.line(line), key)
	return readPage(p.Path, markdown.ReplaceLine(p.data, line, indent+key+": ["+entry+"]")), nil
}
