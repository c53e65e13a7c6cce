package layer

import (
	"cmp"
	"path"
	"regexp"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"brainwatch/model"
	"brainwatch/model/layer"
)

var pathspecMagic = regexp.MustCompile(`^:(\([^)]*\)|[!^/]*):?`)

// tracking says why a document's tracks take in a path, or is "".
func tracking(document *layer.Document, target string) string {
	pathspecs := document.Get("tracks").Texts()
	reason, onlyExcludes := "", len(pathspecs) > 0
	for _, pathspec := range pathspecs {
		magic := pathspecMagic.FindString(pathspec)
		excludes := strings.ContainsAny(magic, "!^") || strings.Contains(magic, "exclude")
		onlyExcludes = onlyExcludes && excludes
		if !matchesPathspec(cleanPath(pathspec[len(magic):]), magic, target) {
			continue
		} else if excludes {
			return ""
		}
		reason = cmp.Or(reason, "it tracks "+pathspec)
	}
	if onlyExcludes {
		return "it tracks all that it does not exclude"
	}
	return reason
}

// matchesPathspec follows git: a plain path covers all below it, and a pattern must match the whole
// path, with a * that crosses slashes unless the glob magic is given. A malformed pattern is a plain path.
func matchesPathspec(pattern, magic, target string) bool {
	if strings.Contains(magic, "icase") {
		pattern, target = strings.ToLower(pattern), strings.ToLower(target)
	}
	matched := false
	switch {
	case pattern == "." || model.Within(pattern, target):
		return true
	case strings.Contains(magic, "glob"):
		matched, _ = doublestar.Match(pattern, target)
	case !strings.Contains(magic, "literal"):
		// With the slashes hidden, a * crosses them.
		pattern = strings.NewReplacer("/", "\x00", "[!", "[^").Replace(pattern)
		matched, _ = path.Match(pattern, strings.ReplaceAll(target, "/", "\x00"))
	}
	return matched
}
