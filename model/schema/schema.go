// Package schema checks frontmatter against a JSON Schema, and says what is wrong in a person's words.
// It reads schemas through a model.Disk, only inside the workspace, and never fetches one.
package schema

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/dlclark/regexp2"
	"github.com/santhosh-tekuri/jsonschema/v6"

	"brainwatch/model"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// A Schema is compiled, and safe for concurrent use. One without $schema is read as draft 2020-12.
type Schema struct {
	compiled *jsonschema.Schema
	// alone is set by LoadAlone.
	alone bool
}

// inlineName stands in for the file of a schema that has none.
const inlineName = "the schema"

// Load compiles the schema in a JSON or YAML file. Both paths are absolute.
func Load(disk model.Disk, workspace, file string) (*Schema, error) {
	files := loader{disk: disk, workspace: workspace}
	document, err := files.read(file)
	if err != nil {
		return nil, err
	}
	return files.compile(file, document)
}

// Inline compiles a schema that is written as a YAML value. Its $ref paths start at the workspace.
func Inline(disk model.Disk, workspace string, value front.Value) (*Schema, error) {
	files := loader{disk: disk, workspace: workspace}
	return files.compile(filepath.Join(workspace, inlineName), typed(value, keepNulls))
}

// A loader is the library's only way to a file.
type loader struct {
	disk      model.Disk
	workspace string
	alone     bool
}

func (l loader) compile(file string, document any) (*Schema, error) {
	compiler := jsonschema.NewCompiler()
	compiler.DefaultDraft(jsonschema.Draft2020)
	if !l.alone {
		compiler.AssertFormat()
	}
	compiler.UseLoader(l)
	compiler.UseRegexpEngine(compilePattern)
	if err := compiler.AddResource(urlOf(file), document); err != nil {
		return nil, l.explain(file, err)
	}
	compiled, err := compiler.Compile(urlOf(file))
	if err != nil {
		return nil, l.explain(file, err)
	}
	return &Schema{compiled, l.alone}, nil
}

func urlOf(file string) string {
	address := url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(file), "/")}
	return address.String()
}

// Load reads what a $ref or a $schema names.
func (l loader) Load(address string) (any, error) {
	if l.alone {
		return nil, fmt.Errorf("%s is another file, and no $ref may leave this one", path.Base(address))
	}
	parsed, err := url.Parse(address)
	if err != nil || parsed.Scheme != "file" || parsed.Host != "" {
		return nil, fmt.Errorf("%s is no file of the workspace, and nothing is fetched", address)
	}
	file, err := jsonschema.FileLoader{}.ToFile(address)
	if err != nil {
		return nil, err
	}
	return l.read(filepath.Clean(file))
}

func (l loader) read(file string) (any, error) {
	name := model.Relative(l.workspace, file)
	if !l.holds(file) {
		return nil, fmt.Errorf("%s leads out of the workspace", name)
	}
	data, err := model.ReadFile(l.disk, file)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, fmt.Errorf("%s does not exist", name)
	} else if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return nil, fmt.Errorf("%s cannot be read: %w", name, failure.Err)
	} else if err != nil {
		return nil, err
	}
	if extension := strings.ToLower(filepath.Ext(file)); extension == ".yaml" || extension == ".yml" {
		return parseYAML(name, data)
	}
	return parseJSON(name, bytes.TrimPrefix(data, []byte(markdown.BOM)))
}

// holds follows symbolic links. A file that only a draft or an overlay has is none.
func (l loader) holds(file string) bool {
	resolved, err := filepath.EvalSymlinks(file)
	top, topErr := filepath.EvalSymlinks(l.workspace)
	return model.Within(l.workspace, file) && (err != nil || topErr != nil || model.Within(top, resolved))
}

func parseYAML(name string, data []byte) (any, error) {
	block := front.ParseYAML(data)
	if block.Fault != nil {
		return nil, fmt.Errorf("%s:%d: %s", name, block.Fault.Line, block.Fault.Message)
	}
	return typed(block.Value, keepNulls), nil
}

func parseJSON(name string, data []byte) (any, error) {
	// Only Unmarshal counts the offset of a fault from the start of the file.
	if syntax, ok := errors.AsType[*json.SyntaxError](json.Unmarshal(data, new(json.RawMessage))); ok {
		line := 1 + bytes.Count(data[:max(0, syntax.Offset-1)], []byte("\n"))
		return nil, fmt.Errorf("%s:%d: it is not JSON: %w", name, line, syntax)
	}
	return jsonschema.UnmarshalJSON(bytes.NewReader(data))
}

// explain rewrites the library's error with paths from the workspace, on one line.
func (l loader) explain(file string, err error) error {
	name := model.Relative(l.workspace, file)
	if failure, ok := errors.AsType[*jsonschema.LoadURLError](err); ok {
		return fmt.Errorf("%s refers to what cannot be used: %w", name, failure.Err)
	}
	local := strings.NewReplacer(
		urlOf(filepath.Join(l.workspace, inlineName)), "", urlOf(l.workspace)+"/", "", "\n", " ",
	)
	if invalid, ok := errors.AsType[*jsonschema.SchemaValidationError](err); ok {
		if failure, ok := errors.AsType[*jsonschema.ValidationError](invalid.Err); ok {
			where, _, _ := strings.Cut(local.Replace(invalid.URL), "#")
			if where != "" {
				name = where
			}
			why := firstOf(breachesOf(failure)).sentence(front.Value{})
			return fmt.Errorf("%s is no valid JSON Schema: %s", name, why)
		}
	}
	return fmt.Errorf("%s does not compile: %s", name, local.Replace(err.Error()))
}

// compilePattern takes Go's linear engine where it can. JSON Schema's patterns are
// those of ECMAScript, which also has lookarounds and back references.
func compilePattern(pattern string) (jsonschema.Regexp, error) {
	if linear, err := regexp.Compile(pattern); err == nil {
		return linear, nil
	}
	compiled, err := regexp2.Compile(pattern, regexp2.ECMAScript)
	if err != nil {
		return nil, err
	}
	compiled.MatchTimeout = 100 * time.Millisecond
	return backtracking{compiled}, nil
}

type backtracking struct{ *regexp2.Regexp }

// MatchString gives a text the benefit of the doubt when the pattern runs out of time.
func (b backtracking) MatchString(text string) bool {
	matches, err := b.Regexp.MatchString(text)
	return matches || err != nil
}

// Names reports whether the schema lists a top-level key among its properties or as required.
func (s *Schema) Names(key string) bool {
	return slices.ContainsFunc(parts(s.compiled), func(part *jsonschema.Schema) bool {
		return part.Properties[key] != nil || slices.Contains(part.Required, key)
	})
}

// Keys lists the top-level properties, sorted.
func (s *Schema) Keys() []string {
	var keys []string
	for _, part := range parts(s.compiled) {
		for key := range part.Properties {
			keys = append(keys, key)
		}
	}
	slices.Sort(keys)
	return slices.Compact(keys)
}

// Types lists the JSON types that the schema states for a top-level key, such as "integer" or "array".
func (s *Schema) Types(key string) []string {
	var types []string
	for _, part := range s.property(key) {
		if part.Types != nil {
			types = append(types, part.Types.ToStrings()...)
		}
	}
	return types
}

// Choices lists the texts in the enum of a top-level key.
func (s *Schema) Choices(key string) []string {
	for _, part := range s.property(key) {
		if part.Enum != nil {
			return textsAmong(part.Enum.Values)
		}
	}
	return nil
}

func (s *Schema) property(key string) []*jsonschema.Schema {
	var found []*jsonschema.Schema
	for _, part := range parts(s.compiled) {
		if property := part.Properties[key]; property != nil {
			found = append(found, parts(property)...)
		}
	}
	return found
}

// parts returns a schema with all that always hold beside it, through $ref and allOf.
func parts(top *jsonschema.Schema) []*jsonschema.Schema {
	found := []*jsonschema.Schema{top}
	for i := 0; i < len(found); i++ {
		for _, next := range append([]*jsonschema.Schema{found[i].Ref}, found[i].AllOf...) {
			if next != nil && !slices.Contains(found, next) {
				found = append(found, next)
			}
		}
	}
	return found
}
