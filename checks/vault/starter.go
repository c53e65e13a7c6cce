package vault

import (
	"cmp"
	"fmt"
	"maps"
	"path"
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/dates"
	"brainwatch/model/vault"
)

const maxSlug = 60

func start(change *checks.Draft) error {
	head := (&fields.Head{Aligned: true}).Text("id", "schema").Text("type", string(vault.Schema)).Raw("version", "1")
	body := "Problems and designs live in `briefs/`, and decisions in `decisions/`. `arcs/` groups them in time, and `scopes/` by subject."
	if err := change.Create(vault.SchemaFile, head.File("Schema", body)); err != nil {
		return err
	}
	return create(change, vault.Scope, "General", nil)
}

func actions() []checks.Action {
	prompts := map[string]string{"derived_from": "the design that it follows from", "inquiry": "the inquiry that it belongs to"}
	all := []checks.Action{checks.InitAction(Name, "vault", start), dreamAction()}
	for _, of := range vault.Types {
		form, ok := forms[of]
		if !ok {
			continue
		}
		template := checks.NewAction(string(of), func(change *checks.Draft, title string, values checks.Values) error {
			return create(change, of, title, values)
		})
		for _, key := range form.required {
			if prompts[key] != "" {
				template.Inputs = append(template.Inputs, checks.Input{Name: key, Prompt: prompts[key], Required: true})
			}
		}
		all = append(all, template)
	}
	return all
}

func create(change *checks.Draft, of vault.Type, title string, given checks.Values) error {
	today, values := dates.FormatDay(change.Now()), checks.Values{}
	if stages := forms[of].stages; len(stages) > 0 {
		values["status"] = string(stages[0].status)
	}
	if of == vault.Design {
		values["frames"] = "none"
	}
	if scopes := only(checks.All[*vault.Document](change.View()), vault.Scope, active); of == vault.Arc && len(scopes) == 1 {
		values["scopes"] = scopes[0].Name()
	}
	maps.Copy(values, given)
	if of == vault.Arc && values["scopes"] == "" {
		return fmt.Errorf("a new arc needs --set scopes=… (the ids of its scopes)")
	}
	id, at, err := placeFor(change.View(), of, fields.Slug(title, maxSlug), today, values)
	if err != nil {
		return err
	}
	head := (&fields.Head{Aligned: true}).Text("id", id).Text("type", string(of))
	if values["status"] != "" {
		head.Text("status", values["status"])
	}
	head.Text("author", cmp.Or(values["author"], change.Actor())).Date("created", cmp.Or(values["created"], today))
	for _, key := range slices.Sorted(maps.Keys(values)) {
		switch {
		case slices.Contains([]string{"id", "type", "status", "author", "created"}, key):
		case slices.Contains(listKeys(), key) && !slices.Contains([]string{"frames", "arc", "inquiry"}, key):
			head.List(key, fields.Split(values[key])...)
		case slices.Contains(dateKeys, key):
			head.Date(key, values[key])
		default:
			head.Text(key, values[key])
		}
	}
	return change.Create(at, head.File(title, ""))
}

func placeFor(view checks.View, of vault.Type, slug, today string, values checks.Values) (id, at string, err error) {
	if id = today + "-" + slug; of == vault.Scope || of == vault.Exploration {
		id = slug
	} else if of == vault.Synthesis {
		id = values["inquiry"] + "-synthesis"
	}
	if id = cmp.Or(values["id"], id); slug == "" && values["id"] == "" || id != path.Base(id) || id[0] == '.' {
		return "", "", fmt.Errorf("%q cannot be an id; give one with --set id=…", id)
	}
	name := fields.Unreserved(id, string(of))
	if of == vault.Inquiry {
		return id, path.Join("inquiries", name, "inquiry.md"), nil
	} else if of != vault.Exploration && of != vault.Synthesis {
		return id, path.Join(forms[of].dir, name+".md"), nil
	}
	inquiry := named(view, values["inquiry"])
	if inquiry == nil {
		return "", "", fmt.Errorf("no inquiry has the id %q", values["inquiry"])
	} else if of == vault.Synthesis {
		return id, path.Join(path.Dir(inquiry.Path), "synthesis.md"), nil
	}
	return id, path.Join(path.Dir(inquiry.Path), "explorations", name+".md"), nil
}
