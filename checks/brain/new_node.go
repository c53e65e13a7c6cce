package brain

import (
	"path"
	"strings"
	"unicode"
	"unicode/utf8"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/dates"
)

// nodeIn is the node of a directory, or nil if it has none that can be read.
func nodeIn(view checks.View, dir string) *brain.Document {
	if node := documentAt(view, model.Join(dir, nodeFile)); node != nil && node.Listing != nil {
		return node
	}
	return nil
}

// ensureNode makes the NODE.md that a directory of the tree lacks, and lists it in its parent's, if there is one.
func ensureNode(draft *checks.Draft, dir string) error {
	view, at := draft.View(), model.Join(dir, nodeFile)
	if documentAt(view, at) != nil {
		return nil
	}
	domain := domainOf(brain.Canonical(at))
	name := domain
	if domain == "." {
		name = "tree"
	}
	title := nodeTitle(name)
	head := new(fields.Head).Text("id", nodeID(name)).Text("title", title).
		Date("created_at", dates.Format(draft.Now())).Text("owner", draft.Actor()).
		Text("primary_project", primaryProject(view)).
		Text("status", string(decided)).Text("node_type", "node").Text("domain", domain)
	if err := draft.Create(at, head.File(title, "## "+leavesSection)); err != nil || domain == "." {
		return err
	}
	return relist(draft, subNodesSection, at, path.Dir(dir), path.Dir(dir), listEntry{})
}

func nodeID(domain string) string {
	const suffix = "-node"
	id := strings.ReplaceAll(domain, "/", "-") + suffix
	if slugFlaw(id) != "" {
		return fields.Slug(domain, maxSlug-len(suffix)) + suffix
	}
	return id
}

func nodeTitle(domain string) string {
	segments := strings.Split(strings.ReplaceAll(domain, "-", " "), "/")
	for i, segment := range segments {
		first, size := utf8.DecodeRuneInString(segment)
		segments[i] = string(unicode.ToUpper(first)) + segment[size:]
	}
	return strings.Join(segments, " · ")
}
