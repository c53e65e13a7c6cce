package history

import (
	"strings"

	"brainwatch/checks"
)

// A Version is a file or directory in a commit, which is given by its full hash.
type Version struct {
	Commit, Path string
}

// Existed returns the versions that git has, after at most one run of it. One of which nothing is known is left out.
func Existed(view checks.View, versions []Version) map[Version]bool {
	if len(versions) == 0 {
		return nil
	}
	repo, ok := open(view)
	if !ok {
		return nil
	}
	var objects []object
	asked := map[Version]object{}
	for _, version := range versions {
		if name, ok := repo.name(version.Path); ok && version.Commit != "" {
			asked[version] = object{version.Commit, name}
			objects = append(objects, asked[version])
		}
	}
	held, existed := repo.holds(objects...), map[Version]bool{}
	for version, object := range asked {
		if held[object] {
			existed[version] = true
		}
	}
	return existed
}

// An object is a name in a revision that never changes.
type object struct{ revision, name string }

func (o object) String() string { return o.revision + ":" + o.name }

// holds says of each object whether it exists, and leaves out those for which git gave no answer.
func (r repository) holds(objects ...object) map[object]bool {
	known, held := r.remembered(), map[object]bool{}
	var unknown []object
	var input strings.Builder
	for _, object := range objects {
		if answer, ok := known.Load(object); ok {
			held[object] = answer.(bool)
			continue
		}
		if found := r.known(object.name); object.revision == r.head && found != nil && !found.held[object.name] {
			held[object] = false
			continue
		}
		unknown = append(unknown, object)
		input.WriteString(object.String() + "\n")
	}
	if len(unknown) == 0 {
		return held
	}
	output, err := r.view.Git([]byte(input.String()), "cat-file", "--batch-check=%(objecttype)", "--buffer")
	answers := strings.Split(strings.TrimSuffix(string(output), "\n"), "\n")
	if err != nil || len(answers) != len(unknown) {
		return held
	}
	for i, object := range unknown {
		held[object] = answers[i] == "blob" || answers[i] == "tree"
		known.Store(object, held[object])
	}
	return held
}
