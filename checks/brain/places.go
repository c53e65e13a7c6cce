package brain

import (
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/brain"
	"brainwatch/model/nearest"
)

var domainPlace = checks.Rule{
	Code:     "V-02",
	Severity: checks.Error,
	Summary:  "domain is not the directory that the file is in",
	Why:      "Tools find a decision by its domain, and people by its path.",
	Repair:   "Correct domain, or move the file.",
	Fix:      "Sets `domain` to the real path below `tree/`.",
	Example: checks.Example{
		File:  exampleLeaf,
		Wrong: "domain: network",
		Right: "domain: queue",
	},
	Check: onSound(func(pass *checks.Pass, document *brain.Document) {
		if document.Kind != brain.Leaf && document.Kind != brain.Spec || !document.InTree() {
			return
		}
		if actual := domainOf(document.Canonical); !hasDomain(document, actual) {
			domain, dir := document.Get("domain"), path.Dir(document.Canonical)
			pass.Reportf(domain.Line, "domain is %q, but the file is in %s/", domain.Text, dir).
				Fix(*fields.SetFix(document.Path, "domain", actual))
		}
	}),
}

// domainOf is the directory of a canonical path below tree/ or tree-staging/, and "." at the top.
func domainOf(canonical string) string {
	_, below, staged := strings.Cut(canonical, "/tree-staging/")
	if !staged {
		below = strings.TrimPrefix(canonical, "tree/")
	}
	return path.Dir(below)
}

// hasDomain reports whether a document's domain is unset, or one way to write a given one.
func hasDomain(document *brain.Document, domain string) bool {
	written := document.Text("domain")
	return written == "" || written == domain || brain.Canonical(written) == domain || domain == "." && written == "/"
}

var sourceThread = checks.Rule{
	Code:     "V-14",
	Severity: checks.Error,
	Summary:  "source_thread names no thread",
	Why:      "It is the way from a decision back to the thinking behind it.",
	Repair:   "Name the directory or the id of a thread in threads/ or archive/.",
	Fix:      "Takes the one thread within two edits.",
	Example: checks.Example{
		File:  exampleLeaf,
		Wrong: "source_thread: retrys",
		Right: "source_thread: retries",
	},
	Check: on(brain.Leaf, func(pass *checks.Pass, leaf *brain.Document) {
		source := leaf.Get("source_thread")
		if source.Text == "" || threadNamed(pass.View, source.Text) != nil {
			return
		}
		remedy := func(view checks.View) checks.Remedy {
			meant, ok := threadNear(view, source.Text)
			if !ok {
				return checks.Remedy{}
			}
			fix := fields.SetFix(leaf.Path, "source_thread", meant)
			return checks.Remedy{Hint: "Did you mean " + meant + "?", Fix: fix}
		}
		pass.Reportf(source.Line, "source_thread is %q, but no thread has that name", source.Text).Remedy(remedy)
	}),
}

// threadNear returns a name of the one thread that is within two edits, by its directory or its id.
func threadNear(view checks.View, name string) (string, bool) {
	index := checks.Memo(view, "thread names", func(view checks.View) nearest.Index {
		var names []string
		for _, document := range checks.All[*brain.Document](view) {
			if document.Kind == brain.Thread {
				names = append(names, document.Slug(), document.Name())
			}
		}
		return nearest.NewIndex(names)
	})
	near := index.Within(name, nearest.MaxEdits)
	for _, other := range near {
		if threadNamed(view, other) != threadNamed(view, near[0]) {
			return "", false
		}
	}
	if len(near) == 0 {
		return "", false
	}
	return near[0], true
}

var artifactOwner = checks.Rule{
	Code:     "V-22",
	Severity: checks.Error,
	Summary:  "an artifact's source_thread is not the thread that holds it",
	Why:      "An artifact that was copied from another thread would be credited to the wrong one.",
	Repair:   "Name the thread whose directory holds the file, or move the file.",
	Fix:      "Sets `source_thread` to the directory's slug.",
	Example: checks.Example{
		File:  exampleArtifact,
		Wrong: "source_thread: ordering",
		Right: "source_thread: retries",
	},
	Check: on(brain.Artifact, func(pass *checks.Pass, artifact *brain.Document) {
		source := artifact.Get("source_thread")
		if source.Text == "" {
			return
		}
		slug, named := artifact.ThreadSlug(), threadNamed(pass.View, source.Text)
		switch {
		case named != nil && (slug == "" || named.Slug() == slug):
		case slug == "" || slug == brain.Composed(source.Text):
			pass.Reportf(source.Line, "source_thread is %q, but no thread has that name", source.Text).
				Hint("A thread's directory needs a thread.md.")
		default:
			const message = "source_thread is %q, but the file is in the thread %q"
			report := pass.Reportf(source.Line, message, source.Text, slug)
			if threadNamed(pass.View, slug) != nil {
				report.Fix(*fields.SetFix(artifact.Path, "source_thread", slug))
			}
		}
	}),
}

var sourceDebate = checks.Rule{
	Code:     "V-20",
	Severity: checks.Error,
	Summary:  "source_debate names no debate round",
	Why:      "It is the record of how a decision was challenged.",
	Repair:   "Name a round-NN directory, from the leaf's directory or, with a leading /, from the root.",
	Example: checks.Example{
		File:  exampleLeaf,
		Wrong: "source_debate: lanes.debate",
		Right: "source_debate: lanes.debate/round-01",
	},
	Check: on(brain.Leaf, func(pass *checks.Pass, leaf *brain.Document) {
		source := leaf.Get("source_debate")
		if source.Text == "" {
			return
		}
		wanted := debatePath(leaf, source.Text)
		dir, entry := locate(pass.View, wanted)
		if !entry.IsDir() {
			pass.Reportf(source.Line, "source_debate is %q, but there is no directory %s", source.Text, wanted)
		} else if _, ok := roundNumber(path.Base(dir)); !ok {
			pass.Reportf(source.Line, "source_debate is %q, which is not a round-NN directory", source.Text)
		}
	}),
}

func debatePath(owner *brain.Document, source string) string {
	if strings.HasPrefix(source, "/") {
		return path.Clean(strings.TrimLeft(source, "/"))
	}
	return path.Join(owner.Dir(), source)
}
