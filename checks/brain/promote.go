package brain

import (
	"errors"
	"fmt"
	"path"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
	"brainwatch/model/nearest"
)

func promote(change *checks.Draft, at string, values checks.Values) error {
	view, pr := change.View(), strings.TrimSpace(values[checks.PRInput])
	if pr != "" && wantsArchive(values) {
		return errors.New("a thread is not archived while its pull request is open; archive it with `finalize`")
	}
	thread, err := soundThread(view, at)
	if err != nil {
		return err
	}
	leaves, err := leavesToPromote(view, thread, values[LeavesInput])
	if err != nil {
		return err
	}
	remarkOnBlockers(change, thread)
	targets, err := moveIntoTree(change, thread, leaves)
	if err != nil {
		return err
	}
	to, steps := decided, []fields.Step{fields.Set("maturity", "locking")}
	if pr != "" {
		to, steps = inReview, threadSteps(change, thread, inReview, checks.Values{checks.PRInput: pr})
		steps = append(steps, fields.Set("status", string(inReview)))
	} else {
		steps = append(steps, recordPromotions(change, thread, targets)...)
	}
	for _, target := range targets {
		if err := markPromoted(change, thread, target, to); err != nil {
			return err
		}
	}
	if err := edit(change, thread, append(steps, touch(change)...)...); err != nil || !wantsArchive(values) {
		return err
	}
	return archiveFinished(change, at)
}

// leavesToPromote returns the staged leaves that are named, or all of them, by path.
func leavesToPromote(view checks.View, thread *brain.Document, named string) ([]*brain.Document, error) {
	staged := stagedLeaves(view, thread)
	switch slug := thread.Slug(); {
	case statusOf(thread) != active:
		const why = "%s is %q, and only an active thread promotes; %s first"
		return nil, checks.Refuse(why, slug, thread.Status.Text, wayToActive(thread))
	case len(staged) == 0 && awaitsMerge(view, thread):
		return nil, checks.Refuse("%s has no staged leaf; `brainwatch finalize %[1]s` decides those in review", slug)
	case len(staged) == 0:
		const how = "brainwatch new leaf TITLE --set thread=%[1]s --set domain=PATH"
		return nil, checks.Refuse("%s has no staged leaf; make one with `"+how+"`", slug)
	}
	leaves, err := namedLeaves(view, thread, named)
	if len(leaves) == 0 {
		leaves = staged
	}
	slices.SortFunc(leaves, func(a, b *brain.Document) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(leaves), err
}

func wayToActive(thread *brain.Document) string {
	resume := fmt.Sprintf("`brainwatch transition %s active`", thread.Slug())
	if statusOf(thread) == inReview {
		return fmt.Sprintf("run `brainwatch finalize %s` if its request was merged, or else %s,", thread.Slug(), resume)
	}
	return "run " + resume
}

// namedLeaves reads names of staged leaves, which stand on lines of their own or between commas.
func namedLeaves(view checks.View, thread *brain.Document, named string) ([]*brain.Document, error) {
	separator := ","
	if strings.Contains(named, "\n") {
		separator = "\n"
	}
	var leaves []*brain.Document
	for name := range strings.SplitSeq(named, separator) {
		if strings.TrimSpace(name) == "" {
			continue
		}
		leaf, err := stagedLeafNamed(view, thread, brain.Composed(strings.TrimSpace(name)))
		if err != nil {
			return nil, err
		}
		leaves = append(leaves, leaf)
	}
	return leaves, nil
}

// stagedLeafNamed takes an id, or else the end of a path, with or without its extension.
func stagedLeafNamed(view checks.View, thread *brain.Document, name string) (*brain.Document, error) {
	var byID, byPath []*brain.Document
	var ids []string
	tail := path.Clean("/" + strings.ReplaceAll(name, `\`, "/"))
	for _, leaf := range stagedLeaves(view, thread) {
		ids = append(ids, leaf.Name())
		file := brain.Composed(path.Join("/", strings.ReplaceAll(view.Abs(leaf.Path), `\`, "/")))
		if brain.Composed(leaf.Name()) == name {
			byID = append(byID, leaf)
		} else if strings.HasSuffix(file, tail) || strings.HasSuffix(stemOf(file), tail) {
			byPath = append(byPath, leaf)
		}
	}
	found := byID
	if len(found) == 0 {
		found = byPath
	}
	if len(found) == 1 {
		return found[0], nil
	}
	if len(found) > 1 {
		return nil, fmt.Errorf("%q is ambiguous; give one of %s", name, strings.Join(pathsOf(found), ", "))
	}
	if other := referred(view, thread, name, brain.Leaf); other != nil {
		return nil, checks.Refuse("%s is no staged leaf of %s: it lies in %s", name, thread.Slug(), other.Dir())
	}
	return nil, fmt.Errorf("%s has no staged leaf %q%s", thread.Slug(), name, nearest.DidYouMean(name, ids))
}

func pathsOf(documents []*brain.Document) []string {
	var paths []string
	for _, document := range documents {
		paths = append(paths, document.Path)
	}
	return paths
}

// moveIntoTree returns the new paths of the leaves.
func moveIntoTree(change *checks.Draft, thread *brain.Document, leaves []*brain.Document) ([]string, error) {
	var targets, domains []string
	for _, leaf := range leaves {
		target, err := placeInTree(change.View(), thread, leaf)
		if err != nil {
			return nil, err
		}
		targets, domains = append(targets, target), append(domains, path.Dir(target))
	}
	// Parents come first, so that a new node is listed in a new parent too.
	for _, domain := range slices.Sorted(slices.Values(domains)) {
		if err := ensureNode(change, domain); err != nil {
			return nil, err
		}
	}
	for i, from := range pathsOf(leaves) {
		// An earlier move may have respelt this leaf's references.
		leaf := documentAt(change.View(), from)
		if err := relocateLeaf(change, leaf, checks.Destination{From: from, To: targets[i]}); err != nil {
			return nil, err
		}
	}
	for _, move := range change.Change().Moves {
		from := model.Relative(change.View().Dir(), move.From)
		for dir := path.Dir(from); dir != thread.Dir() && model.Within(thread.Dir(), dir); dir = path.Dir(dir) {
			change.Vacate(dir)
		}
	}
	return targets, nil
}

// placeInTree is the free path under tree/ that mirrors a leaf's under tree-staging/.
func placeInTree(view checks.View, thread, leaf *brain.Document) (string, error) {
	if !leaf.Sound() {
		return "", checks.Refuse("%s is not promoted: %s", leaf.Path, leaf.Fault.Message)
	}
	tree, entry := locate(view, "tree")
	if !entry.Exists() {
		tree = "tree"
	} else if !view.Entered(tree) {
		return "", checks.Refuse("%s is no directory that is read, so no leaf is put there", tree)
	}
	_, below, _ := strings.Cut(strings.TrimPrefix(leaf.Path, thread.Dir()+"/"), "/")
	target := tree + "/" + below
	if found, entry := locate(view, target); entry.Exists() {
		const why = "%s exists already, and is never overwritten; rename the staged leaf with `brainwatch move`"
		return "", checks.Refuse(why, found)
	}
	return target, nil
}

// markPromoted gives a leaf in the tree its status, and the source_thread by which finalize finds it.
func markPromoted(change *checks.Draft, thread *brain.Document, at string, to status) error {
	leaf := documentAt(change.View(), at)
	if leaf == nil || leaf.Kind != brain.Leaf {
		return checks.Refuse("%s would not be read as a leaf", at)
	}
	var steps []fields.Step
	if hasKnownStatus(leaf) && !slices.Contains([]status{draft, inReview, decided}, statusOf(leaf)) {
		change.Remarkf("%s stays %s, which is past decided", leaf.Name(), leaf.Status.Text)
	} else {
		steps = append(steps, fields.Set("status", string(to)))
	}
	if leaf.Text("source_thread") == "" {
		steps = append(steps, fields.Set("source_thread", thread.Slug()))
	}
	return edit(change, leaf, steps...)
}

func remarkOnBlockers(change *checks.Draft, thread *brain.Document) {
	const tag = "[blocker]"
	at, _ := locate(change.View(), model.Join(thread.Dir(), "open-questions.md"))
	data, err := change.View().Read(at)
	if err != nil {
		return // a thread need not have the file
	}
	for _, heading := range markdown.Headings(data, front.Parse(data).BodyStart()) {
		if len(heading.Text) >= len(tag) && strings.EqualFold(heading.Text[:len(tag)], tag) {
			question := strings.TrimSpace(heading.Text[len(tag):])
			change.Remarkf("%s:%d: a blocker is still open: %s", at, heading.Line, question)
		}
	}
}
