package workspace

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"

	"brainwatch/checks"
	"brainwatch/model/git"
)

// A Span says which two states to compare. The zero value is HEAD against the working tree.
type Span struct {
	// Since names a revision, whose merge base with HEAD takes the place of HEAD.
	Since string
	// Base names a revision that itself takes the place of HEAD.
	Base string
	// Range is A..B, read from their merge base, or one commit, read from its first parent.
	Range string
	// Staged puts the index in the place of the working tree.
	Staged bool
}

// A Comparison is two states of a workspace, both under today's configuration and clock. Neither has the rules that
// judge a checkout, nor the roots that git ignores.
type Comparison struct {
	// Base is the hash of the commit that Before was read from, and "" where there is none yet.
	Base          string
	Before, After *State
	// Files are those of the workspace that differ, by path.
	Files []checks.FileChange

	sources  []*checks.Source
	findings func() (added, resolved []checks.Finding)
}

// Compare reads the two sides of a span from git, or the later one from the workspace's state. It checks nothing
// out, and keeps the earlier side for the next call. A workspace that may have no source on the disk is opened with
// AllowEmpty; it is an error if the sides have none either.
func (w *Workspace) Compare(span Span) (*Comparison, error) {
	base, end, err := w.ends(span)
	if err != nil {
		return nil, err
	}
	ofCheckout := end == "" && !span.Staged
	if ofCheckout {
		w.Settle()
	}
	now, configured := w.current()
	c := &Comparison{Base: base, sources: w.sources}
	var beforeErr, afterErr error
	var loading sync.WaitGroup
	earlier := revision{commit: base, sparse: ofCheckout && w.repo.Sparse()}
	loading.Go(func() { c.Before, beforeErr = w.baseSide(earlier, now, configured) })
	var differences []git.Difference
	switch {
	case end != "":
		differences, err = w.repo.BetweenCommits(base, end)
		c.After, afterErr = w.gitSide(revision{commit: end}, now)
	case span.Staged:
		differences, err = w.repo.InIndex(base)
		c.After, afterErr = w.gitSide(revision{index: true}, now)
	default:
		differences, err = w.repo.InCheckout(base)
		c.After = w.checkoutSide(now)
	}
	loading.Wait()
	if err := cmp.Or(afterErr, beforeErr, err); err != nil {
		return nil, err
	}
	if err := w.needsSource(now, c.Before, c.After); err != nil {
		return nil, err
	}
	c.Files = w.fileChanges(differences)
	if ofCheckout {
		c.Files = c.confirmed(c.withRenames(c.Files))
	}
	c.findings = sync.OnceValues(c.match)
	return c, nil
}

// needsGit says why the workspace has no other state than the one on the disk.
func (w *Workspace) needsGit() error {
	switch {
	case w.repo.Top == "":
		return fmt.Errorf("%s is not in a git repository, so there is no commit or index to read", w.Dir())
	case !git.Installed():
		return git.ErrMissing
	}
	return nil
}

// ends resolves a span to commits. The base is "" before the first one, and the end unless the span is a range.
func (w *Workspace) ends(span Span) (base, end string, err error) {
	if span.Range != "" && (span.Staged || span.Since != "") {
		return "", "", errors.New("--range names both sides, so it takes neither --since nor --staged")
	}
	if err := w.needsGit(); err != nil {
		return "", "", err
	}
	if span.Range != "" {
		return rangeEnds(w.repo.Top, span.Range)
	}
	if span.Base != "" {
		base, err = git.ResolveCommit(w.repo.Top, span.Base)
		return base, "", err
	}
	head := w.repo.Head()
	if span.Since == "" || span.Since == "HEAD" {
		return head, "", nil
	}
	if head == "" {
		_, err = git.ResolveCommit(w.repo.Top, span.Since)
		return "", "", err
	}
	base, err = git.MergeBase(w.repo.Top, span.Since, head)
	return base, "", err
}

func rangeEnds(top, revisions string) (base, end string, err error) {
	first, last, isRange := strings.Cut(revisions, "..")
	if !isRange {
		last = first
	}
	end, err = git.ResolveCommit(top, cmp.Or(strings.TrimPrefix(last, "."), "HEAD"))
	switch {
	case err != nil:
		return "", "", err
	case isRange:
		base, err = git.MergeBase(top, cmp.Or(first, "HEAD"), end)
	default:
		base, err = git.FirstParent(top, end)
	}
	return base, end, err
}

// New returns the findings that only the later side has, in its order. The caller must not alter them.
func (c *Comparison) New() []checks.Finding {
	added, _ := c.findings()
	return added
}

// Resolved returns the findings that only the earlier side has, as they were. The caller must not alter them.
func (c *Comparison) Resolved() []checks.Finding {
	_, resolved := c.findings()
	return resolved
}

// Diff shows the comparison to one source.
func (c *Comparison) Diff(source string) checks.Diff {
	return checks.Diff{
		Before: c.Before.Views(source), After: c.After.Views(source),
		BeforeDisk: c.Before.Disk, AfterDisk: c.After.Disk, Workspace: c.After.Dir, Files: c.Files,
	}
}

// Implicated lists the records that the change may bear on, strongest first and then by id.
func (c *Comparison) Implicated() []checks.Implicated {
	all := []checks.Implicated{}
	for _, source := range c.sources {
		if source.Implicated != nil {
			all = append(all, source.Implicated(c.Diff(source.Name))...)
		}
	}
	tiers := []checks.Tier{checks.TierEdited, checks.TierHunk, checks.TierFile, checks.TierCites, checks.TierVocabulary}
	slices.SortStableFunc(all, func(a, b checks.Implicated) int {
		return cmp.Or(cmp.Compare(slices.Index(tiers, a.Tier), slices.Index(tiers, b.Tier)), cmp.Compare(a.ID, b.ID))
	})
	return all
}
