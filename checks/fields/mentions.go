package fields

import (
	"iter"

	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

// MentionLines yields the lines where a file may name an artifact outside its keys, each with whether it is of the
// body. Those of the frontmatter count only if it is faulty, since its keys are unknown then.
func MentionLines(data []byte, faulty bool) iter.Seq2[markdown.Line, bool] {
	return func(yield func(markdown.Line, bool) bool) {
		body := front.Parse(data).BodyStart()
		for line := range markdown.Lines(data) {
			if !faulty || line.Offset >= body.Offset {
				break
			}
			if !yield(line, false) {
				return
			}
		}
		for line, region := range markdown.Regions(data, body) {
			if !region.Inert() && !yield(line, true) {
				return
			}
		}
	}
}
