package layer

import (
	"bytes"
	"regexp"

	"brainwatch/checks"
	"brainwatch/model/layer"
	"brainwatch/model/lazy"
	"brainwatch/model/markdown"
)

const layerReadme = layer.Dir + "/README.md"

var (
	writtenCount = regexp.MustCompile(`\b\d+ (agents|files|apps|commands|skills|rules)\b`)
	ownRule      = lazy.Regexp(`^(- \*\*\pL.*\*\*|### Rules\b)`)
)

var thinBootstrap = checks.Rule{
	Code:     "L-25",
	Severity: checks.Error,
	Summary:  "a generated instruction file holds a count or rules of its own, or does not lead to the layer",
	Why: "A count is wrong as soon as something is added. The rest is a warning: an agent that is not sent to " +
		layerReadme + " never reads the layer, and a rule kept elsewhere is one that other agents miss.",
	Repair: "Change the provider's template, then run `" + regenerate + "`.",
	Example: checks.Example{
		File:  "AGENTS.md",
		Wrong: "<!-- (policy 0dcff3e720da, content 86fd2d7f849025ff) -->\nRead .ai/README.md and its 12 rules.",
		Right: "<!-- (policy 0dcff3e720da, content cf6bd2568bf8f811) -->\nRead .ai/README.md and its rules.",
	},
	Check: onProjections(func(pass *checks.Pass, _ *layer.Document, p projection) {
		if p.absent != nil || p.flaw != "" {
			return
		}
		const hint = "Change the text in %s, then run `%s`."
		wantsThin := pass.Exists(layerReadme)
		if wantsThin && !bytes.Contains(p.data, []byte(layerReadme)) {
			pass.ReportAt(p.target, p.line, "it nowhere names %s, so an agent will not find the layer", layerReadme).
				As(checks.Warning).About(layerReadme).
				Hint("Name it in %s, or delete the generated text; then run `%s`.", p.template, regenerate)
		}
		for line := range markdown.Lines(p.content) {
			number := p.line + line.Number
			if count := writtenCount.Find(line.Text); p.alwaysLoaded && count != nil {
				pass.ReportAt(p.target, number, "%q is a count that nothing keeps true", count).
					About(string(count)).Hint(hint, p.template, regenerate)
			}
			if wantsThin && ownRule().Match(line.Text) {
				pass.ReportAt(p.target, number, "it holds rules of its own, which belong in the layer").
					As(checks.Warning).About("rules").Hint(hint, p.template, regenerate)
				wantsThin = false // only the first is reported
			}
		}
	}),
}
