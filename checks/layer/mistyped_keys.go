package layer

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/checks/fields"
	"brainwatch/model/front"
	"brainwatch/model/layer"
	"brainwatch/model/nearest"
)

var mistypedKeys = checks.Rule{
	Code:     "L-02",
	Severity: checks.Warning,
	Summary:  "a key looks mistyped",
	Why: "Nothing reads it, so a dependency or a criterion is silently lost. Other unknown keys pass, " +
		"since newer versions add some.",
	Repair: "Correct the key.",
	Fix:    "Renames it.",
	Example: checks.Example{
		File:  ".ai/repo/project/issues/B.yaml",
		Wrong: "depend_on: [A]",
		Right: "depends_on: [A]",
	},
	Check: on(func(pass *checks.Pass, document *layer.Document) {
		eachMap(shapes[document.Kind], document.Front, 1, func(of shape, value front.Value, _ int) {
			for _, member := range value.Members() {
				if !slices.Contains(of.required, member.Key) && !slices.Contains(of.known, member.Key) {
					absent := slices.DeleteFunc(slices.Concat(of.required, of.known), func(key string) bool {
						return value.Has(key) || key == "status" && isPlanned(document)
					})
					near := nearest.NewIndex(absent).Within(member.Key, nearest.MaxEdits)
					reportMistyped(pass, document, member, near)
				}
			}
		})
	}),
}

func reportMistyped(pass *checks.Pass, document *layer.Document, member front.Value, near []string) {
	if len(near) == 0 {
		return
	}
	report := pass.Reportf(member.Line, "%s is no known key; did you mean %s?", member.Key, near[0]).About(member.Key)
	if len(near) == 1 {
		rename := func(d front.Dialect, data []byte) ([]byte, error) { return d.RenameKey(data, member.Line, near[0]) }
		report.Fix(*fields.Fix("rename it to "+near[0], document.Dialect(), document.Path, rename))
	}
}
