package vault

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/vault"
)

const maxSlug = 60

func start(change *checks.Draft) error {
	head := (&fields.Head{Aligned: true}).Text("id", "schema").Text("type", string(vault.Schema)).Raw("version", "1")
	body := "Problems and designs live in `briefs/`, and decisions in `decisions/`. " +
		"`arcs/` groups them in time, and `scopes/` by subject."
	if err := change.Create(vault.SchemaFile, head.File("Schema", body)); err != nil {
		return err
	}
	const general = "Whatever has no scope of its own yet."
	return create(change, vault.Scope, "General", checks.Values{checks.BodyInput: general})
}

func create(change *checks.Draft, of vault.Type, title string, given checks.Values) error {
	today := dates.FormatDay(change.Now())
	values := defaults(change.View(), of)
	maps.Copy(values, withFullIDs(change.View(), given))
	if of == vault.Arc && values["scopes"] == "" {
		return errors.New("a new arc needs --set scopes=… (the ids of its scopes)")
	}
	id, err := newID(of, fields.Slug(title, maxSlug), today, values)
	if err != nil {
		return err
	}
	at, err := newPath(change.View(), of, id, values["inquiry"])
	if err != nil {
		return err
	}
	body, err := checks.Body(change, string(of), values, recipeOf(of).sections...)
	if err != nil {
		return err
	}
	if cited := submittedTo(change.View(), values["inquiry"]); of == vault.Synthesis && len(cited) > 0 {
		values["cites"] = cmp.Or(values["cites"], strings.Join(cited, ", "))
	}
	remarkOnNew(change, of, given, named(change.View(), values["inquiry"]))
	head := (&fields.Head{Aligned: true}).Text("id", id).Text("type", string(of))
	if values["status"] != "" {
		head.Text("status", values["status"])
	}
	head.Text("author", cmp.Or(values["author"], change.Actor()))
	head.Date("created", cmp.Or(values["created"], today))
	addKeys(head, values.Without("id", "type", "status", "author", "created", checks.BodyInput))
	return change.Create(at, head.File(title, body))
}

func submittedTo(view checks.View, inquiryID string) []string {
	inquiry := named(view, inquiryID)
	if inquiry == nil {
		return nil
	}
	return namesOf(only(sources(view, inquiry, "inquiry"), vault.Exploration, submitted))
}

// remarkOnNew speaks of what is allowed, and probably not meant.
func remarkOnNew(change *checks.Draft, of vault.Type, given checks.Values, inquiry *vault.Document) {
	switch {
	case of == vault.Design && given["frames"] == "":
		change.Remarkf("this design frames no problem; name the one that it answers in frames")
	case inquiry == nil || !hasKnownStatus(inquiry):
	case of == vault.Synthesis && is(inquiry, open):
		change.Remarkf("%s is still open, so its explorations are sealed and more may come", inquiry.Name())
	case of == vault.Exploration && !is(inquiry, open):
		change.Remarkf("%s is %s, so this exploration comes late and is not sealed", inquiry.Name(), inquiry.Status)
	}
}

func defaults(view checks.View, of vault.Type) checks.Values {
	values := checks.Values{}
	if lifecycle := specs[of].lifecycle; len(lifecycle) > 0 {
		values["status"] = string(lifecycle[0].Status)
	}
	if of == vault.Design {
		values["frames"] = "none"
	}
	if scopes := only(checks.All[*vault.Document](view), vault.Scope, active); of == vault.Arc && len(scopes) == 1 {
		values["scopes"] = scopes[0].Name()
	}
	return values
}

func addKeys(head *fields.Head, values checks.Values) {
	for _, key := range slices.Sorted(maps.Keys(values)) {
		isSingular := slices.Contains([]string{"frames", "arc", "inquiry"}, key)
		switch {
		case slices.Contains(listKeys(), key) && (!isSingular || len(fields.Split(values[key])) > 1):
			head.List(key, fields.Split(values[key])...)
		case slices.Contains(dateKeys, key):
			head.Date(key, values[key])
		default:
			head.Text(key, values[key])
		}
	}
}

func newID(of vault.Type, slug, today string, values checks.Values) (string, error) {
	id := today + "-" + slug
	switch {
	case values["id"] != "":
		id = values["id"]
	case of == vault.Scope || of == vault.Exploration:
		id = slug
	case of == vault.Synthesis:
		id = values["inquiry"] + "-synthesis"
	}
	if slug == "" && values["id"] == "" || id != path.Base(id) || id[0] == '.' {
		return "", fmt.Errorf("%q cannot be an id; give one with --set id=…", id)
	}
	return id, nil
}

func newPath(view checks.View, of vault.Type, id, inquiryID string) (string, error) {
	name := fields.Unreserved(id, string(of))
	inquiry := named(view, inquiryID)
	switch {
	case of == vault.Inquiry:
		return path.Join("inquiries", name, "inquiry.md"), nil
	case of != vault.Exploration && of != vault.Synthesis:
		return path.Join(specs[of].dir, name+".md"), nil
	case inquiry == nil:
		return "", fmt.Errorf("no inquiry has the id %q", inquiryID)
	case of == vault.Synthesis:
		return path.Join(path.Dir(inquiry.Path), "synthesis.md"), nil
	}
	return path.Join(path.Dir(inquiry.Path), "explorations", name+".md"), nil
}
