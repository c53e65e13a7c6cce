package layer

import (
	"path"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/layer"
)

var vendoredIntact = checks.Rule{
	Code:     "L-16",
	Severity: checks.Error,
	Summary:  "vendored rules differ from their manifest",
	Why:      "The baseline is pinned so that no rule is weakened, added or dropped unnoticed.",
	Repair:   "Restore the package, and put rules of your own outside rules/vendor/.",
	Example: checks.Example{
		File:  ".ai/repo/rules/vendor/base/small.md",
		Wrong: "class: advisory # weakened in this repository",
		Right: "class: blocking",
	},
	Check: on(func(pass *checks.Pass, manifest *layer.Document) {
		dir, listed := path.Dir(manifest.Path), map[string]bool{manifest.Path: true}
		for _, entry := range manifest.Get("rules").List() {
			if entry.Get("file").Text == "" {
				continue // L-01
			}
			at := path.Join(dir, entry.Get("file").Text)
			listed[at] = true
			data, err := pass.Read(at)
			if digits := strings.TrimPrefix(entry.Get("sha256").Text, "sha256:"); err != nil {
				pass.Reportf(entry.Line, "%s is listed, but is absent", entry.Get("file").Text).About(at)
			} else if digits != "" && (len(digits) != 64 || !hashes(digits, data)) {
				pass.ReportAt(at, 0, "the file differs from its hash in %s", manifest.Path)
			}
		}
		reportUnlisted(pass, dir, listed)
	}, layer.VendorManifest),
}

func reportUnlisted(pass *checks.Pass, dir string, listed map[string]bool) {
	for _, entry := range pass.List(dir) {
		at := model.Join(dir, entry.Name)
		document, _ := checks.Get[*layer.Document](pass.View, at)
		switch {
		case entry.IsDir():
			reportUnlisted(pass, at, listed)
		case listed[at] || entry.Name == "README.md" || document != nil && document.Kind == layer.Context:
		case !strings.HasPrefix(entry.Name, "."):
			pass.ReportAt(at, 0, "the file is in a vendored package, whose manifest does not list it")
		}
	}
}
