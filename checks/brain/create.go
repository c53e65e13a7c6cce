package brain

import (
	"cmp"
	"errors"
	"fmt"
	"path"
	"regexp"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
)

// The inputs that say where a new file belongs. They are not written as keys.
const (
	threadInput = "thread"
	leafInput   = "leaf"
	onInput     = "on"
)

func creations() []checks.Action {
	return []checks.Action{threadCreation(), leafCreation(), artifactCreation(), specCreation(), roundCreation()}
}

// creationsFor lists what can be made for a thread or a leaf. A thread's notes and artifacts stand for the thread.
func creationsFor(view checks.View, artifact checks.Artifact) []checks.Action {
	document, ok := checks.Get[*brain.Document](view, artifact.Path)
	if ok && (document.Kind == brain.Artifact || document.Kind == brain.Exempt) {
		document = threadNamed(view, document.ThreadSlug())
	}
	if !ok || document == nil || refuseClosed(document) != nil {
		return nil
	}
	name := handleOf(view, document)
	defaults := checks.Values{threadInput: name, leafInput: name, onInput: name}
	var actions []checks.Action
	switch document.Kind {
	case brain.Thread:
		actions = []checks.Action{leafCreation(), artifactCreation(), roundCreation()}
	case brain.Leaf:
		if takesDraftSpec(document) && specFor(view, document) == nil {
			actions = append(actions, specCreation())
		}
		actions = append(actions, roundCreation())
	}
	for i, action := range actions {
		actions[i] = action.WithDefaults(defaults)
	}
	return actions
}

// handleOf is a name for a thread or a leaf that no other has: its id, else its path.
func handleOf(view checks.View, document *brain.Document) string {
	if len(view.Lookup(model.Key{Space: brain.ByID, Name: brain.Composed(document.Name())})) > 1 {
		return document.Path
	}
	return document.Name()
}

// ownerInput asks for the thread or leaf that a new file is for.
func ownerInput(name, prompt string, kinds ...brain.Kind) checks.Input {
	input := checks.Input{Name: name, Prompt: prompt, Type: checks.AsArtifact, Required: true}
	for _, kind := range kinds {
		input.Of = append(input.Of, string(kind))
	}
	input.Check = func(view checks.View, value string) error {
		_, err := ownerNamed(view, value, kinds...)
		return err
	}
	return input
}

// ownerNamed finds the one document of some kinds that a person means, if it can take a new file.
func ownerNamed(view checks.View, name string, kinds ...brain.Kind) (*brain.Document, error) {
	name = brain.Composed(strings.TrimSpace(name))
	found := documentsNamed(view, name, kinds)
	if len(found) == 1 {
		return found[0], refuseClosed(found[0])
	}
	var words []string
	if len(found) > 1 {
		for _, document := range found {
			words = append(words, document.Path)
		}
		return nil, fmt.Errorf("%q names %s; give one of these paths", name, checks.Some(words))
	}
	for _, kind := range kinds {
		words = append(words, string(kind))
	}
	unknown := fmt.Sprintf("no %s is named %q", strings.Join(words, " or "), name)
	if meant, ok := threadNear(view, name); ok && slices.Contains(kinds, brain.Thread) {
		return nil, fmt.Errorf("%s; did you mean %s?", unknown, meant)
	}
	return nil, errors.New(unknown)
}

var leadingDate = regexp.MustCompile(`^\d{4}-\d\d-\d\d[-/]`)

// documentsNamed tries a name as an id, a thread's directory, a path, and an id without its date.
func documentsNamed(view checks.View, name string, kinds []brain.Kind) []*brain.Document {
	ofKinds := func(documents ...*brain.Document) []*brain.Document {
		return slices.DeleteFunc(slices.Clone(documents), func(document *brain.Document) bool {
			return document == nil || !slices.Contains(kinds, document.Kind)
		})
	}
	for _, space := range []string{brain.ByID, brain.BySlug} {
		found := ofKinds(checks.Find[*brain.Document](view, model.Key{Space: space, Name: name})...)
		if len(found) > 0 {
			return found
		}
	}
	fromWorkspace := model.Relative(view.Dir(), view.Site().Workspace)
	inWorkspace := model.Relative(view.Dir(), view.Abs(path.Join(fromWorkspace, name)))
	for _, at := range []string{path.Clean(name), inWorkspace} {
		if found := ofKinds(documentAt(view, at), documentAt(view, path.Join(at, "thread.md"))); len(found) > 0 {
			return found
		}
	}
	return slices.DeleteFunc(ofKinds(checks.All[*brain.Document](view)...), func(document *brain.Document) bool {
		return leadingDate.ReplaceAllString(brain.Composed(document.Name()), "") != name
	})
}

func refuseClosed(owner *brain.Document) error {
	switch {
	case owner.Fault != nil:
		return checks.Refuse("%s:%d: %s", owner.Path, max(owner.Fault.Line, 1), owner.Fault.Message)
	case areaOf(owner.Path) == "archive" || statusOf(owner) == archived:
		const why = "the thread %s is archived; `transition %[1]s active` restores it"
		return checks.Refuse(why, cmp.Or(owner.ThreadSlug(), owner.Name()))
	}
	return nil
}

// commonHead starts the frontmatter of a leaf or an impl-spec.
func commonHead(change *checks.Draft, id, title string) *fields.Head {
	return new(fields.Head).Text("id", id).Text("title", title).Date("created_at", dates.Format(change.Now())).
		Text("owner", change.Actor()).Text("primary_project", primaryProject(change.View()))
}

// A newFile is a document that is about to be made.
type newFile struct {
	kind        brain.Kind
	path, title string
	head        *fields.Head
	// sections are the body, where neither the person nor a template gives one.
	sections []string
}

// create drafts the file, with the values other than the body as further keys.
func (f newFile) create(change *checks.Draft, values checks.Values) error {
	body, err := checks.Body(change, string(f.kind), values, f.sections...)
	if err != nil {
		return err
	}
	if found, entry := locate(change.View(), f.path); entry.Exists() {
		return checks.Refuse("%s exists already, and is never overwritten", found)
	}
	if err := change.Create(f.path, f.head.File(f.title, body)); err != nil {
		return err
	}
	document, ok := checks.Get[*brain.Document](change.View(), f.path)
	if !ok || document.Kind != f.kind {
		const why = "%s would be no %s: a name on the way is hidden, reserved, or a link that is not followed"
		return checks.Refuse(why, f.path, f.kind)
	}
	return edit(change, document, assign(document.Front, values.Without(checks.BodyInput))...)
}

// remarkOnNamesake says so when a new file's id does not name it alone.
func remarkOnNamesake(change *checks.Draft, id, at string) {
	for _, other := range change.View().Lookup(model.Key{Space: brain.ByID, Name: brain.Composed(id)}) {
		if other != at {
			change.Remarkf("%s has the id %s too, so commands will need a path; `move` gives a new id", other, id)
			return
		}
	}
}

// subdirectory is a directory of a thread as it is spelled on disk, whether or not it exists yet.
func subdirectory(view checks.View, thread *brain.Document, name string) string {
	return model.Join(thread.Dir(), cmp.Or(child(view, thread.Dir(), name).Name, name))
}

func documentsIdentified(view checks.View, id string) []*brain.Document {
	return checks.Find[*brain.Document](view, model.Key{Space: brain.ByID, Name: brain.Composed(id)})
}
