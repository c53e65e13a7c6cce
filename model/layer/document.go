package layer

import (
	"bytes"
	"cmp"
	"path"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Document is one checked file.
type Document struct {
	model.Header
	Kind  Kind
	Front front.Value
	// Fault is why the file cannot be judged, or nil. Bare is set for Markdown without frontmatter.
	Fault *front.Fault
	Bare  bool
	// Guessed is what a file of the plan that does not parse seems to say.
	Guessed struct {
		Milestone string
		Seals     bool
	}
	// Headings are those of a decision or a skill, each with its #s.
	Headings []string
	// Flaws are the bad lines of a prompt, of the ledger or of the open questions.
	Flaws []Flaw
	// Objects are what a Declared file holds. Declarations is set for the KindsFile and the SourcesFile.
	Objects      []Object
	Declarations *Declarations
	// KeepsKindAt reports whether a Declared file would be of the same kind at another path.
	KeepsKindAt func(path string) bool
}

// Get returns a key at the top.
func (d *Document) Get(key string) front.Value { return d.Front.Get(key) }

// Text returns a key's text, or "".
func (d *Document) Text(key string) string { return d.Front.Get(key).Text }

// LineOf is the line of a key, or 1 for an absent one.
func (d *Document) LineOf(key string) int { return max(d.Get(key).Line, 1) }

// Sound reports whether the file has keys that can be judged.
func (d *Document) Sound() bool { return d.Fault == nil && !d.Bare }

// Dialect is how the file is read and edited.
func (d *Document) Dialect() front.Dialect {
	if strings.HasSuffix(d.Path, ".md") {
		return front.LenientMarkdown
	}
	return front.LenientYAML
}

// NameKey is the key that holds the file's name.
func (d *Document) NameKey() string {
	if d.Kind == Profile || d.Kind == Prompt {
		return "name"
	}
	return "id"
}

// NameByPlace is the name that the file's path demands, or "" where it demands none.
func (d *Document) NameByPlace() string {
	switch name := path.Base(d.Path); d.Kind {
	case Profile, Prompt, Issue, Milestone:
		return strings.TrimSuffix(name, path.Ext(name))
	case Skill:
		return path.Base(path.Dir(d.Path))
	case Decision:
		return "adr-" + name[:4]
	}
	return ""
}

// Name is what the file goes by.
func (d *Document) Name() string { return cmp.Or(d.NameByPlace(), d.ID, d.Path) }

// Identity is what must be unique among the files of a kind.
func (d *Document) Identity() string {
	if d.Kind == Rule {
		return d.ID + "@" + d.Text("version")
	}
	return d.ID
}

// Parse reads one file, and returns nil if it is not checked.
func (l Layout) Parse(file model.File) model.Document {
	d := &Document{Header: model.Header{Path: file.Path}, Kind: l.kindOf(file.Path)}
	switch {
	case file.Err != nil && (d.Kind != "" || file.Entry.IsDir()):
		d.Fault = front.Unreadable(file.Err)
	case d.Kind == Ledger:
		d.Flaws = ledgerFlaws(file.Data)
	case d.Kind == Questions:
		d.Flaws = questionFlaws(file.Data)
	default:
		d.read(file.Data, len(l.ContextNames) > 0)
		if d.Kind == "" {
			return nil
		}
	}
	d.index()
	return d
}

func (d *Document) read(data []byte, hasContextTree bool) {
	block := d.Dialect().Parse(data)
	d.Front, d.Fault, d.Bare = block.Value, block.Fault, !block.Present && block.Fault == nil
	isContract := d.Dialect() == front.LenientMarkdown && strings.HasPrefix(d.Text("schema"), "context/")
	switch {
	case isContract && hasContextTree:
		d.Kind = Context
	case isContract, d.Kind == Rule && d.Fault == nil && d.Text("kind") != string(Rule):
		d.Kind = ""
	}
	d.ID = d.Text(d.NameKey())
	if d.Fault != nil {
		d.ID = front.Guess(data, d.NameKey())
		d.Guessed.Milestone = front.Guess(data, "milestone")
		has := func(text string) bool { return bytes.Contains(data, []byte(text)) }
		d.Guessed.Seals = has("_event: sha256:") || has("unsealed_stamps:")
	}
	switch d.Kind {
	case Decision, Skill:
		for _, heading := range markdown.Headings(data, block.BodyStart()) {
			d.Headings = append(d.Headings, strings.Repeat("#", heading.Level)+" "+heading.Text)
		}
	case Prompt:
		d.Flaws = tokenFlaws(data, block.BodyStart())
	}
}

func (d *Document) index() {
	switch d.Kind {
	case Profile, Prompt, Issue, Milestone, Skill, Decision, Rule, Context:
		d.Keys = []model.Key{{Space: string(d.Kind), Name: d.Name()}}
		if d.ID != "" && d.ID != d.Name() {
			d.Keys = append(d.Keys, model.Key{Space: string(d.Kind), Name: d.ID})
		}
	default:
		d.Auxiliary, d.ID = true, ""
	}
}
