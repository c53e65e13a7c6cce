package kinds

// The declarations are read in two rounds, since a gate or a proposal may speak of the statuses of a later kind.
// A parser keeps the first fault and reads on, so that its steps need not check each other.

import (
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/bmatcuk/doublestar/v4"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/nearest"
	"brainwatch/model/schema"
)

// ConfigKey holds the declarations in the configuration.
const ConfigKey = "kinds"

// defaultStatusKey is also shown for a kind that declares no lifecycle.
const defaultStatusKey = "status"

// Declare reads the value of ConfigKey, and compiles its schemas. No kind may have a name that is taken.
func Declare(disk model.Disk, workspace string, value front.Value, taken []string) (*Declarations, *front.Fault) {
	p := &parser{disk: disk, workspace: workspace, taken: taken}
	written := p.members(value, "a map from a name to a declaration")
	for _, member := range written {
		p.names = append(p.names, member.Key)
	}
	for _, member := range written {
		p.all.Kinds = append(p.all.Kinds, p.declaration(member))
	}
	for i, kind := range p.all.Kinds {
		if p.fault == nil && kind.Status != nil {
			p.gates(kind, written[i].Get("status").Get("gates"))
			p.proposals(kind, written[i].Get("status").Get("propose"))
		}
	}
	if p.fault != nil {
		return nil, p.fault
	}
	return &Declarations{Kinds: p.all.Kinds}, nil
}

type parser struct {
	disk         model.Disk
	workspace    string
	taken, names []string
	all          Declarations
	fault        *front.Fault
}

func (p *parser) failf(at front.Value, format string, args ...any) {
	if p.fault == nil {
		p.fault = &front.Fault{Line: at.Line, Message: fmt.Sprintf(format, args...)}
	}
}

func (p *parser) unknown(at front.Value, what, word string, known []string) {
	choice := "there is none to choose"
	if len(known) > 0 {
		choice = "choose from " + strings.Join(known, ", ")
	}
	p.failf(at, "unknown %s %q (%s)%s", what, word, choice, nearest.DidYouMean(word, known))
}

// members returns those of a map. Null is an empty one.
func (p *parser) members(value front.Value, shape string) []front.Value {
	if value.IsSet() && value.Kind != front.Map {
		p.failf(value, "%s must be %s", value.Key, shape)
	}
	first := map[string]int{}
	for _, member := range value.Members() {
		if line, seen := first[member.Key]; seen {
			p.failf(member, "%q is given twice, first on line %d", member.Key, line)
		}
		first[member.Key] = member.Line
	}
	return value.Members()
}

// only demands a map with no other keys than these.
func (p *parser) only(value front.Value, keys ...string) {
	for _, member := range p.members(value, "a map, whose keys may be "+strings.Join(keys, ", ")) {
		if !slices.Contains(keys, member.Key) {
			p.unknown(member, "key", member.Key, keys)
		}
	}
}

func (p *parser) text(value front.Value) string {
	if value.Kind == front.List || value.Kind == front.Map {
		p.failf(value, "%s must be one value, not %s", value.Key, value.Shown())
	}
	return value.Text
}

// texts returns the entries of a list of texts, or a text that is given alone.
func (p *parser) texts(value front.Value) []front.Value {
	for _, entry := range value.List() {
		if entry.Text == "" {
			p.failf(entry, "%s must be one value, or a list of them", value.Key)
			return nil
		}
	}
	return value.List()
}

func (p *parser) path(value front.Value) string {
	cleaned := path.Clean(value.Text)
	if path.IsAbs(cleaned) || filepath.IsAbs(cleaned) || cleaned == ".." || strings.HasPrefix(cleaned, "../") {
		p.failf(value, "%q must be a path from the workspace, and stay inside it", value.Text)
	}
	return cleaned
}

func (p *parser) declaration(value front.Value) *Declaration {
	kind := &Declaration{Name: value.Key}
	switch {
	case slices.Contains(p.taken, kind.Name):
		p.failf(value, "%q is a built-in kind of `new`; choose another name", kind.Name)
	case kind.Name == "" || kind.Name[0] == '-' || strings.ContainsFunc(kind.Name, unicode.IsControl):
		p.failf(value, "%q cannot be the name of a kind, since it is typed after `new`", kind.Name)
	}
	p.only(value, "files", "schema", "id", "references", "status", "template")
	for _, glob := range p.texts(value.Get("files")) {
		if !doublestar.ValidatePattern(glob.Text) {
			p.failf(glob, "%q is no valid glob", glob.Text)
		}
		kind.Files = append(kind.Files, p.path(glob))
	}
	if len(kind.Files) == 0 {
		p.failf(value, "%s needs files: one glob, or a list of them", kind.Name)
	}
	kind.Schema = p.schema(value.Get("schema"))
	kind.IDKey = p.text(value.Get("id"))
	for _, member := range p.members(value.Get("references"), "a map from a key to {to: KIND}") {
		kind.References = append(kind.References, p.reference(kind, member))
	}
	if value.Get("status").IsSet() {
		kind.Status = p.status(value.Get("status"))
	}
	if template := value.Get("template"); p.text(template) != "" {
		kind.Template = p.path(template)
	}
	return kind
}

func (p *parser) schema(value front.Value) *schema.Schema {
	var compiled *schema.Schema
	var err error
	switch {
	case value.Kind == front.Map:
		compiled, err = schema.Inline(p.disk, p.workspace, value)
	case p.text(value) != "":
		compiled, err = schema.Load(p.disk, p.workspace, filepath.Join(p.workspace, filepath.FromSlash(p.path(value))))
	}
	if err != nil {
		p.failf(value, "%v", err)
	}
	return compiled
}

func (p *parser) reference(kind *Declaration, value front.Value) Reference {
	p.only(value, "to", "acyclic")
	reference := Reference{Key: value.Key}
	for _, to := range p.texts(value.Get("to")) {
		if !slices.Contains(p.names, to.Text) {
			p.unknown(to, "kind", to.Text, p.names)
		}
		reference.To = append(reference.To, to.Text)
	}
	if len(reference.To) == 0 {
		reference.To = []string{kind.Name}
	}
	switch acyclic := value.Get("acyclic"); strings.ToLower(p.text(acyclic)) {
	case "true":
		reference.Acyclic = true
	case "false", "":
	default:
		p.failf(acyclic, "acyclic is %q, not true or false", acyclic.Text)
	}
	return reference
}

func (p *parser) status(value front.Value) *Status {
	p.only(value, "key", "moves", "gates", "propose")
	status := &Status{Key: defaultStatusKey}
	if key := p.text(value.Get("key")); key != "" {
		status.Key = key
	}
	moves := p.members(value.Get("moves"), "a map from a status to those that may follow it")
	if len(moves) == 0 {
		p.failf(value, "status needs moves: a map from a status to those that may follow it")
	}
	for _, move := range moves {
		status.Stages = append(status.Stages, Stage{Name: move.Key})
	}
	for i, move := range moves {
		for _, next := range p.texts(move) {
			if !slices.Contains(status.Names(), next.Text) {
				status.Stages = append(status.Stages, Stage{Name: next.Text})
			}
			if !slices.Contains(status.Stages[i].Next, next.Text) {
				status.Stages[i].Next = append(status.Stages[i].Next, next.Text)
			}
		}
	}
	return status
}

// ownStatus reads a member's key as a status of the kind.
func (p *parser) ownStatus(kind *Declaration, member front.Value) string {
	status, known := kind.Status.Match(member.Key)
	if !known {
		p.unknown(member, "status", member.Key, kind.Status.Names())
	}
	return status
}

// statusesOf reads a list of statuses that artifacts of some kinds can have, as each of those kinds spells them.
func (p *parser) statusesOf(kinds []string, list front.Value) []string {
	var statuses []string
	for _, entry := range p.texts(list) {
		var known []string
		before := len(statuses)
		for _, name := range kinds {
			lifecycle := p.all.Named(name).Status
			known = append(known, lifecycle.Names()...)
			if status, ok := lifecycle.Match(entry.Text); ok {
				statuses = append(statuses, status)
			}
		}
		if len(statuses) == before {
			p.unknown(entry, "status of "+strings.Join(kinds, " or ")+",", entry.Text, distinct(known))
		}
	}
	return distinct(statuses)
}

func (p *parser) gates(kind *Declaration, value front.Value) {
	for _, gated := range p.members(value, "a map from a status to its conditions") {
		status := p.ownStatus(kind, gated)
		for _, condition := range p.members(gated, "a map from a reference to the statuses that its targets need") {
			reference, known := kind.Reference(condition.Key)
			if !known {
				p.unknown(condition, "reference", condition.Key, keysOf(kind.References))
			}
			gate := Gate{Status: status, Key: condition.Key, In: p.statusesOf(reference.To, condition)}
			if len(gate.In) == 0 {
				p.failf(condition, "the gate on %s needs at least one status", condition.Key)
			}
			kind.Status.Gates = append(kind.Status.Gates, gate)
		}
	}
}

func (p *parser) proposals(kind *Declaration, value front.Value) {
	for _, member := range p.members(value, "a map from a status to when it is proposed") {
		proposal := Proposal{Status: p.ownStatus(kind, member)}
		p.only(member, "named_by", "in", "when")
		when, namedBy := member.Get("when"), member.Get("named_by")
		proposal.WhenGates, proposal.NamedBy = p.text(when) != "", p.text(namedBy)
		if proposal.WhenGates && when.Text != "gates" {
			p.unknown(when, "condition", when.Text, []string{"gates"})
		}
		switch {
		case proposal.NamedBy != "":
			proposal.In = p.statusesOf(p.namersOf(kind, namedBy), member.Get("in"))
		case member.Get("in").IsSet():
			p.failf(member.Get("in"), "in needs named_by beside it")
		case !proposal.WhenGates:
			p.failf(member, "to propose %s, give named_by or `when: gates`", member.Key)
		}
		kind.Status.Proposals = append(kind.Status.Proposals, proposal)
	}
}

// namersOf lists the kinds whose reference of some key may lead to a kind.
func (p *parser) namersOf(kind *Declaration, key front.Value) []string {
	var namers, keys []string
	for _, other := range p.all.Kinds {
		for _, reference := range other.References {
			if !slices.Contains(reference.To, kind.Name) {
				continue
			}
			keys = append(keys, reference.Key)
			if reference.Key == key.Text {
				namers = append(namers, other.Name)
			}
		}
	}
	if len(namers) == 0 {
		p.unknown(key, "reference to "+kind.Name+",", key.Text, distinct(keys))
	}
	return namers
}

func keysOf(references []Reference) []string {
	keys := make([]string, len(references))
	for i, reference := range references {
		keys[i] = reference.Key
	}
	return keys
}

func distinct(words []string) []string {
	var kept []string
	for _, word := range words {
		if !slices.Contains(kept, word) {
			kept = append(kept, word)
		}
	}
	return kept
}
