package brain

import (
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/markdown"
)

// A listingLayout is what the fixes of one node need to know, worked out once for all of them.
type listingLayout struct {
	// meantFor holds, by the path of a file, a broken link that was meant for it.
	meantFor  map[string]markdown.Link
	bareItems map[int]bool
	// lastItem is the line on which the list ends, or 0 if the section does not end in one.
	lastItem int
}

func layoutOf(view checks.View, node *brain.Document) listingLayout {
	return checks.Memo(view, "listing of "+node.Path, func(view checks.View) listingLayout {
		data, _ := view.Read(node.Path) // without it, no item is dropped
		layout := listingLayout{meantFor: map[string]markdown.Link{}, bareItems: node.Listing.BareItems(data)}
		layout.lastItem = lastItemLine(node.Listing)
		for _, link := range node.Listing.Links {
			if !isDead(view, node, link) {
				continue
			}
			if meant, ok := fileMeantBy(view, node, link); ok {
				layout.meantFor[meant] = link
			}
		}
		return layout
	})
}

// fileMeantBy returns the one file that a dead link names, letter case and a missing .md apart.
func fileMeantBy(view checks.View, node *brain.Document, link markdown.Link) (string, bool) {
	files, target := filesOf(view), listedPath(link)
	for _, candidates := range [][]string{
		files.byLoosePath[loosely(path.Join(node.Dir(), target))],
		files.byName[brain.Composed(path.Base(target))],
		files.byLooseName[loosely(path.Base(target))],
	} {
		if len(candidates) > 0 {
			return candidates[0], len(candidates) == 1 && candidates[0] != node.Path
		}
	}
	return "", false
}

// remedyUnlisted repairs a broken link that was meant for the leaf, if there is one, so that it is not listed twice.
func remedyUnlisted(view checks.View, node, leaf *brain.Document) checks.Remedy {
	layout := layoutOf(view, node)
	if link, ok := layout.meantFor[leaf.Path]; ok {
		return repairListing(view, node, link)
	}
	title, item := "list "+path.Base(leaf.Path), plainEntry(node, leaf)
	if layout.lastItem > 0 {
		return checks.Remedy{Fix: checks.InsertLinesFix(title, node.Path, layout.lastItem, item)}
	}
	return checks.Remedy{Fix: &checks.Fix{Title: title, Apply: func(draft *checks.Draft) error {
		return addEntry(draft, node, leavesSection, listEntry{lines: []string{item}})
	}}}
}

func repairListing(view checks.View, node *brain.Document, link markdown.Link) checks.Remedy {
	if meant, ok := fileMeantBy(view, node, link); ok {
		target := model.Relative(view.Abs(node.Dir()), view.Abs(meant))
		if !strings.HasPrefix(target, "../") {
			target = "./" + target
		}
		_, suffix := splitTarget(link.Target)
		target = markdown.LinkTarget(target) + suffix
		return checks.Remedy{
			Hint: "The only file of that name is " + meant + ".",
			Fix:  checks.ReplaceFix("link to "+target+" in place of "+link.Target, node.Path, link.TargetSpan, target),
		}
	}
	if !layoutOf(view, node).bareItems[link.Line] {
		return checks.Remedy{}
	}
	return checks.Remedy{Fix: checks.RemoveLinesFix("drop the list item", node.Path, link.Line, link.Line)}
}
