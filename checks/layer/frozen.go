package layer

import (
	"bytes"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/layer"
	"brainwatch/model/markdown"
)

// frozen reports whether a hash seals the links of a file, so that respelling one would look like tampering.
func frozen(view checks.View, file string) bool {
	return isVendored(view, file) || slices.Contains(sealedProjections(view), file)
}

func isVendored(view checks.View, file string) bool {
	vendor := path.Join(layoutOf(view).Sections["rules"], "vendor")
	rest, isBelow := strings.CutPrefix(file, vendor+"/")
	name, _, _ := strings.Cut(rest, "/")
	return isBelow && view.Document(path.Join(vendor, name, "manifest.yaml")) != nil
}

// stampedProjections are those whose stamp holds a hash of the policy and the profiles.
func stampedProjections(view checks.View) []projection {
	return checks.Memo(view, "stamped projections", func(view checks.View) []projection {
		policy := policyOf(view)
		if policy == nil {
			return nil
		}
		return slices.DeleteFunc(projectionsOf(view, policy), func(p projection) bool { return p.policy == "" })
	})
}

// sealedProjections leaves out a file whose generated region has no link, since the rest of it is its author's.
func sealedProjections(view checks.View) []string {
	var files []string
	for _, p := range stampedProjections(view) {
		if !p.isRegion || len(markdown.Destinations(p.counted, markdown.Start{})) > 0 {
			files = append(files, p.target)
		}
	}
	return files
}

// vetFrozen refuses a relocation that a frozen file would have to follow, and remarks on one that mentions from.
func vetFrozen(draft *checks.Draft, relocation checks.Relocation, from string) error {
	view := draft.View()
	files := sealedProjections(view)
	for _, document := range checks.All[*layer.Document](view) {
		if isVendored(view, document.Path) {
			files = append(files, document.Path)
		}
	}
	for _, file := range files {
		data, _ := view.Read(file) // what cannot be read names nothing
		found := checks.MarkdownLinks(view.Site().Workspace, view.Abs(file), data)
		if document := view.Document(file); document != nil {
			found = append(found, references(view, document)...)
		}
		for _, reference := range found {
			if text, _ := reference.Respell(relocation); text != reference.Text {
				const why = "%s:%d names %s, and cannot follow because a hash seals that file"
				return checks.Refuse(why, file, reference.Line, reference.Text)
			}
		}
		if relocation.Path(view.Abs(from)) != view.Abs(from) && bytes.Contains(data, []byte(from)) {
			draft.Remarkf("%s still mentions %s, because a hash seals that file", file, from)
		}
	}
	return nil
}
