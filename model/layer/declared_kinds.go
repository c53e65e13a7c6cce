package layer

import (
	"cmp"
	"fmt"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/schema"
)

// The kinds of file that come with a layer's own kinds.
const (
	KindsFile   Kind = "kinds"
	SourcesFile Kind = "sources"
	// Declared is any file of a kind that the KindsFile declares.
	Declared Kind = "declared"
)

const kindsVersion = "majordomus-kinds/v1"

// Declarations are what the KindsFile or the SourcesFile says wrongly, by what is wrong.
type Declarations struct {
	Malformed, AbsentSchemas, Redefined []Flaw
}

// A declaredKind is one entry of the KindsFile that files can be read by.
type declaredKind struct {
	name, format, frontMatter string
	identity                  []string
	title, members            string
	// schema is nil where none is named, or it cannot be used.
	schema *schema.Schema
}

// A catalogue is a layer's own kinds, and which files are of them.
type catalogue struct {
	disk        model.Disk
	root, dir   string
	kinds       map[string]*declaredKind
	sources     []kindSource
	ofKinds     Declarations
	ofSources   Declarations
	isDeclaring bool
}

var builtInKinds = strings.Fields("policy profile rule prompt skill adr decision project milestone issue context")

func readCatalogue(disk model.Disk, root, dir string) *catalogue {
	c := &catalogue{disk: disk, root: root, dir: dir, kinds: map[string]*declaredKind{}}
	c.isDeclaring = disk.Stat(c.abs(c.kindsPath())).Exists()
	if !c.isDeclaring {
		return c
	}
	top := c.read(c.kindsPath())
	if top.Fault != nil {
		return c
	}
	if version := top.Get("schema"); version.Text != kindsVersion {
		c.ofKinds.malformed(version, "schema", "schema is %q, not %q", version.Shown(), kindsVersion)
		return c
	}
	if kinds := top.Get("kinds"); kinds.IsSet() && kinds.Kind != front.Map {
		c.ofKinds.malformed(kinds, "kinds", "kinds must be a map from a name to its declaration")
	}
	for _, entry := range top.Get("kinds").Members() {
		c.declare(entry)
	}
	for _, entry := range c.read(c.sourcesPath()).Get("sources").List() {
		c.addSource(entry)
	}
	return c
}

func (c *catalogue) abs(at string) string { return filepath.Join(c.root, filepath.FromSlash(at)) }
func (c *catalogue) kindsPath() string    { return path.Join(c.dir, "kinds.yaml") }
func (c *catalogue) sourcesPath() string  { return path.Join(c.dir, "sources.yaml") }
func (c *catalogue) schemasDir() string   { return path.Join(c.dir, "schemas") }

func (c *catalogue) read(at string) front.Block {
	data, _ := model.ReadFile(c.disk, c.abs(at)) // the file's own document reports this
	return front.ParseLenientYAML(data)
}

func (d *Declarations) malformed(at front.Value, subject, format string, args ...any) {
	d.Malformed = append(d.Malformed, Flaw{max(at.Line, 1), fmt.Sprintf(format, args...), subject})
}

func (c *catalogue) declare(entry front.Value) {
	kind := &declaredKind{
		name: entry.Key, format: entry.Get("format").Text,
		frontMatter: cmp.Or(entry.Get("front_matter").Text, "optional"),
		identity:    entry.Get("identity").Texts(), title: entry.Get("title").Text, members: entry.Get("members").Text,
	}
	switch {
	case slices.Contains(builtInKinds, kind.name):
		message := "the layer already has the kind " + kind.name + ", so it cannot be declared"
		c.ofKinds.Redefined = append(c.ofKinds.Redefined, Flaw{entry.Line, message, kind.name})
	case !entry.Get("format").IsSet():
		c.ofKinds.malformed(entry, kind.name, "the kind %s has no format", kind.name)
	case !slices.Contains([]string{"markdown", "yaml", "text"}, kind.format):
		const wrong = `format is %q, not "markdown", "yaml" or "text"`
		c.ofKinds.malformed(entry.Get("format"), kind.name, wrong, entry.Get("format").Shown())
	case !slices.Contains([]string{"required", "optional", "none"}, kind.frontMatter):
		const wrong = `front_matter is %q, not "required", "optional" or "none"`
		c.ofKinds.malformed(entry.Get("front_matter"), kind.name, wrong, kind.frontMatter)
	default:
		kind.schema = c.compile(kind.name, entry.Get("schema"))
		c.kinds[kind.name] = kind
	}
}

var versionedSchema = regexp.MustCompile(`^([\w-]+)\.([\w.-]+)/(v\d+)$`)

func (c *catalogue) compile(kind string, name front.Value) *schema.Schema {
	if name.Text == "" {
		return nil
	}
	file := path.Join(c.schemasDir(), name.Text+".schema.json")
	if m := versionedSchema.FindStringSubmatch(name.Text); m != nil {
		file = path.Join(c.schemasDir(), m[1], m[2], m[2]+"."+m[3]+".schema.json")
	}
	if !model.Within(c.schemasDir(), file) || !c.disk.Stat(c.abs(file)).Exists() {
		message := fmt.Sprintf("the schema %s is not in %s: %s was looked for", name.Text, c.schemasDir(), file)
		c.ofKinds.AbsentSchemas = append(c.ofKinds.AbsentSchemas, Flaw{name.Line, message, kind})
		return nil
	}
	compiled, err := schema.LoadAlone(c.disk, c.root, c.abs(file))
	if err != nil {
		c.ofKinds.malformed(name, kind, "%s", err)
	}
	return compiled
}
