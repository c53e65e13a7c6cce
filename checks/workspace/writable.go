package workspace

import (
	"os"
	"path/filepath"
	"slices"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/git"
)

// writable lists where a write may land beside its home. A link that a person made may lead
// anywhere; one that came with the repository is not that person's choice, so it opens no place.
func (r writer) writable(plan Plan) []string {
	places := []string{r.w.Dir()}
	for _, place := range r.placesBeside(plan) {
		if trackedLinkTo(r.w.Dir(), place) == "" {
			places = append(places, place)
		}
	}
	if r.w.repo.CommonDir != "" {
		places = append(places, filepath.Join(r.w.repo.CommonDir, "info", "exclude"))
	}
	return places
}

func (r writer) placesBeside(plan Plan) []string {
	var places []string
	for _, result := range r.w.State().Results {
		places = append(places, result.Dir())
	}
	return append(places, plan.outside...)
}

// refuseTrackedLinks says at planning time why the store would turn a write down.
func (r writer) refuseTrackedLinks(plan Plan) error {
	home, err := filepath.EvalSymlinks(plan.home)
	if err != nil {
		return err
	}
	for _, place := range r.placesBeside(plan) {
		target, err := filepath.EvalSymlinks(place)
		if err != nil || model.Within(home, target) || !touchesPlace(plan.Change, place) {
			continue
		}
		if link := trackedLinkTo(r.w.Dir(), place); link != "" {
			const why = "%s is a link that git tracks, and leads outside the workspace, to %s; run brainwatch there"
			return checks.Refuse(why, r.w.State().Show(link), target)
		}
	}
	return nil
}

func touchesPlace(change model.Change, place string) bool {
	return slices.ContainsFunc(change.Paths(), func(path string) bool { return model.Within(place, path) })
}

// maxLinks ends a loop of links.
const maxLinks = 40

// trackedLinkTo returns a tracked link in the workspace that lies on the way to path, or "".
func trackedLinkTo(workspace, path string) string {
	for range maxLinks {
		link, target := firstLink(workspace, path)
		if link == "" || isTracked(link) {
			return link
		}
		path = target + path[len(link):]
	}
	return ""
}

// firstLink finds the link that is nearest to the workspace, among path and its parents.
func firstLink(workspace, path string) (link, target string) {
	for at := path; at != workspace && model.Within(workspace, at); at = filepath.Dir(at) {
		if to, err := os.Readlink(at); err == nil {
			link, target = at, to
		}
	}
	if !filepath.IsAbs(target) {
		target = filepath.Join(filepath.Dir(link), target)
	}
	return link, filepath.Clean(target)
}

// isTracked is true, too, when git cannot tell.
func isTracked(path string) bool {
	if _, inRepo := git.Find(filepath.Dir(path)); !inRepo {
		return false
	}
	listed, err := git.Run(filepath.Dir(path), "ls-files", "--", ":(literal,icase)"+filepath.Base(path))
	return err != nil || len(listed) > 0
}
