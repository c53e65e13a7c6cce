package checks

// Each file has one owner: the first source in the list that claims it. That has two effects. A source can ask
// Site.OwnedEarlier, and leave such a file alone. And where several sources read a file all the same, and each
// finds that it does not parse, WithoutRepeatedFaults keeps the owner's finding.

import (
	"path"
	"path/filepath"
	"slices"

	"brainwatch/model"
)

// A Candidate is a file or a directory that a source is asked to claim. It need not exist.
type Candidate struct {
	Disk model.Disk
	// Workspace and Root are absolute. Path is from the root, and lies within it.
	Workspace, Root, Path string
	// Settings are as in the source's Site.
	Settings Settings
}

// ClaimsRoot is the Claims of a source that owns all that lies in its root. A root
// that holds the whole workspace keeps only the files that format parses into an artifact.
func ClaimsRoot(format model.Format, isArtifact func(model.Document) bool) func(Candidate) bool {
	return func(candidate Candidate) bool {
		if !model.Within(candidate.Root, candidate.Workspace) {
			return true
		}
		document := candidate.parse(format)
		return document != nil && isArtifact(document)
	}
}

// parse returns nil for what format would not read.
func (c Candidate) parse(format model.Format) model.Document {
	for dir := path.Dir(c.Path); dir != "."; dir = path.Dir(dir) {
		if format.Wants(dir, model.Entry{Name: path.Base(dir), Kind: model.Directory}) != model.Read {
			return nil
		}
	}
	abs := filepath.Join(c.Root, filepath.FromSlash(c.Path))
	entry := c.Disk.Stat(abs)
	if !entry.Exists() || entry.IsDir() || format.Wants(c.Path, entry) != model.Read {
		return nil
	}
	data, err := model.ReadFile(c.Disk, abs)
	return format.Parse(model.File{Path: c.Path, Entry: entry, Data: data, Err: err})
}

// A Claimant is a root that may own files.
type Claimant struct {
	Source   *Source
	Root     string
	Settings Settings
}

func (c Claimant) claims(disk model.Disk, workspace, abs string) bool {
	if c.Source.Claims == nil || !model.Within(c.Root, abs) {
		return false
	}
	at := model.Relative(c.Root, abs)
	return c.Source.Claims(Candidate{Disk: disk, Workspace: workspace, Root: c.Root, Path: at, Settings: c.Settings})
}

// After returns the site as a source sees it that comes after these roots in the list.
func (s Site) After(earlier []Claimant, disk model.Disk) Site {
	s.ownedEarlier = func(abs string) bool {
		return slices.ContainsFunc(earlier, func(root Claimant) bool { return root.claims(disk, s.Workspace, abs) })
	}
	return s
}

// OwnedEarlier reports whether a source that comes earlier in the list claims a file or a directory, even one that
// --source leaves out. Ask it in Find, or in a Format's Wants, which is asked again when the file changes.
// A root is loaded anew when an earlier one comes or goes.
func (s Site) OwnedEarlier(abs string) bool { return s.ownedEarlier != nil && s.ownedEarlier(abs) }

// Unparsed marks a finding that says that its file cannot be read or does not parse.
func (r Report) Unparsed() Report {
	r.finding.unparsed = true
	return r
}

// WithoutRepeatedFaults leaves it to one root to say that a file does not parse: of those that do say so, the first
// that claims the file, or else the first. The fault is thus never lost. Results are in the order of the list of
// sources, and findings are altered in place.
func WithoutRepeatedFaults(findings []Finding, results []*Result) []Finding {
	reporters := map[string][]*Result{}
	for _, result := range results {
		for i := range findings {
			if finding := &findings[i]; finding.unparsed && result.made(finding) {
				reporters[finding.Abs()] = append(reporters[finding.Abs()], result)
			}
		}
	}
	return slices.DeleteFunc(findings, func(finding Finding) bool {
		return finding.unparsed && !ownerAmong(reporters[finding.Abs()], finding.Abs()).made(&finding)
	})
}

func (r *Result) made(finding *Finding) bool {
	return finding.Source == r.Source().Name && finding.Root == r.Dir()
}

func ownerAmong(results []*Result, abs string) *Result {
	if len(results) == 1 {
		return results[0]
	}
	first := slices.IndexFunc(results, func(r *Result) bool {
		claimant := Claimant{r.Source(), r.Dir(), r.world.site.Settings}
		return claimant.claims(r.Snapshot().Origin().Disk, r.world.site.Workspace, abs)
	})
	return results[max(0, first)]
}
