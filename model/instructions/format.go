package instructions

import (
	"path"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"

	"brainwatch/model"
)

// A discovery decides what each file of a workspace is.
type discovery struct {
	*scope
	reach atomic.Pointer[reach]
}

// Format reads the instructions of a workspace, and lists all its other files that git does not ignore.
// It enters no symbolic link, no nested repository and no node_modules.
func Format(disk model.Disk, root string, ownedEarlier func(abs string) bool) model.Format {
	d := newDiscovery(disk, root, ownedEarlier)
	return model.Format{Prepare: d.prepare, Wants: d.wants, Parse: d.parse, Outdated: d.outdated, IndexNames: true}
}

func newDiscovery(disk model.Disk, root string, ownedEarlier func(abs string) bool) *discovery {
	d := &discovery{scope: newScope(disk, root, ownedEarlier)}
	d.reach.Store(new(reach))
	return d
}

func (d *discovery) prepare(known model.Listings) model.Listings {
	seeds, listings := d.walk(".", known, d.isSeed)
	d.reach.Store(d.follow(d.disk, seeds))
	return listings
}

func (d *discovery) wants(at string, entry model.Entry) model.Want {
	switch {
	case d.hides(at, entry):
		return model.Skip
	case entry.Kind == model.BrokenLink && d.missesLink(at):
		return model.Read
	case entry.Link || entry.Kind == model.Special:
		return model.Name
	case entry.IsDir() && (entry.Name == "node_modules" || d.isRepository(at)):
		return model.Name
	case entry.IsDir() || d.isInstructions(at):
		return model.Read
	}
	return model.Name
}

func (d *discovery) isInstructions(at string) bool {
	reach := d.reach.Load()
	isPlace := func(name string) bool { return d.placeOf(name).Kind != "" }
	found := isPlace(at) || reach.imported[at] || slices.ContainsFunc(reach.otherNames(at), isPlace)
	return found && d.admits(at)
}

// missesLink reports whether an agent looks for something at a broken link, and every checkout lacks it.
func (d *discovery) missesLink(at string) bool {
	isSought := func(name string) bool { return d.placeOf(name).Kind.Listed() || isAgentDirectory(name) }
	if !isSought(at) && !slices.ContainsFunc(d.reach.Load().otherNames(at), isSought) || !d.admits(at) {
		return false
	}
	target := d.realPath(at)
	return target == "" || !d.isForeign(target)
}

func (d *discovery) parse(file model.File) model.Document {
	switch {
	case file.Entry.IsDir():
		return nil
	case file.Entry.Link:
		header := model.Header{Path: file.Path, ID: file.Path, Auxiliary: true}
		return &Document{Header: header, Kind: BrokenLink, LinkTarget: d.realPath(file.Path)}
	}
	document := d.identify(file.Path)
	document.read(file)
	return document
}

// identify returns a document with all that its names say about it.
func (d *discovery) identify(at string) *Document {
	reach := d.reach.Load()
	document := &Document{Header: model.Header{Path: at, ID: at}, Kind: Imported, Base: path.Dir(at)}
	document.HasImports = reach.imported[at]
	for _, name := range append([]string{at}, reach.otherNames(at)...) {
		if name != at {
			document.Keys = append(document.Keys, AliasKey(name))
		}
		if place := d.placeOf(name); place.Kind != "" {
			document.addPlace(place)
		}
		document.HasImports = document.HasImports || d.importsByName(path.Base(name))
	}
	document.LinkedFrom = reach.linksTo[at]
	if path.Base(at) == SkillFile {
		document.LinkedFrom = slices.Concat(reach.linksTo[path.Dir(at)], reach.linksTo[at])
	}
	document.Auxiliary = !document.Kind.Listed()
	return document
}

func (d *discovery) outdated(disk model.Disk, at string) bool {
	d.ignores.Forget(at)
	switch name := path.Base(at); {
	case at == ".", at == ignoreFile, at == ".gitmodules", model.Within(at, GeminiSettings):
		return true
	case name == ".gitignore", name == ".git" && at != ".git", strings.HasSuffix(at, "info/exclude"):
		return true
	}
	return d.ignores.IndexDiffers(d.abs(at)) || filepath.IsLocal(at) && d.reachDiffers(disk, at)
}

// reachDiffers reports whether a change at a path has altered a link, or which files are imported.
func (d *discovery) reachDiffers(disk model.Disk, at string) bool {
	before, arrived := d.reach.Load(), d.seedsAt(disk, at)
	if len(arrived) == 0 && !before.touches(at) {
		return false
	}
	seeds := slices.DeleteFunc(slices.Clone(before.seeds), func(seed string) bool { return model.Within(at, seed) })
	seeds = append(seeds, arrived...)
	slices.Sort(seeds)
	return !before.equal(d.follow(disk, slices.Compact(seeds)))
}

// seedsAt returns the seeds that a walk of the whole workspace would find at or below a path.
func (d *discovery) seedsAt(disk model.Disk, at string) []string {
	entry := disk.Stat(d.abs(at))
	enters := entry.IsDir() && !entry.Link
	if !enters && !d.isSeed(path.Dir(at), entry) || d.skips(at) || d.hides(at, entry) {
		return nil
	}
	for dir := path.Dir(at); dir != "."; dir = path.Dir(dir) {
		if above := disk.Stat(d.abs(dir)); above.Link || d.hides(dir, above) || d.isRepository(dir) {
			return nil
		}
	}
	if !enters {
		return []string{at}
	}
	onDisk := *d.scope
	onDisk.disk = disk
	seeds, _ := onDisk.walk(at, nil, d.isSeed)
	return seeds
}
