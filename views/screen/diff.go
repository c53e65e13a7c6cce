package screen

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"
	"github.com/muesli/termenv"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/markdown"
	"brainwatch/views"
)

// maxDiffLines bounds the time of a preview; the rest is counted.
const maxDiffLines = 1500

// Diff draws a Change: its moves, and then its edits with a line of context and the words that differ marked.
func (t *Theme) Diff(change model.Change, show func(abs string) string, width int) []string {
	var lines []string
	for _, move := range change.Moves {
		lines = append(lines, views.Each(Wrap("move "+show(move.From)+" → "+show(move.To), width), t.Bold)...)
	}
	hidden := 0
	for _, edit := range change.Edits {
		title, before, context := show(edit.Path), string(edit.Before.Data), 1
		if !edit.Before.Exists {
			title += " (new)"
		} else if !edit.After.Exists {
			title += " (removed)"
		}
		if edit.Sealed {
			context = 0
		}
		lines = append(lines, t.Bold(Tail(views.Clean(title), width)))
		drawn, left := t.hunks(hunksOf(before, string(edit.After.Data), context), maxDiffLines-len(lines), width)
		lines = append(lines, drawn...)
		hidden += left
	}
	if hidden > 0 {
		rest := fmt.Sprintf("%d more lines; --dry-run prints them all", hidden)
		lines = append(lines, t.Paint(checks.Attention, rest))
	}
	return lines
}

// Versions draws how two versions of a text differ. Line ends and a BOM make no difference, since git may convert them.
func (t *Theme) Versions(before, after string, width int) []string {
	const context = 2
	plain := func(text string) string {
		return strings.ReplaceAll(strings.TrimPrefix(text, markdown.BOM), "\r\n", "\n")
	}
	lines, hidden := t.hunks(hunksOf(plain(before), plain(after), context), maxDiffLines, width)
	if hidden > 0 {
		lines = append(lines, t.Paint(checks.Attention, checks.Count(hidden, "more line")))
	}
	return lines
}

func hunksOf(before, after string, context int) []*udiff.Hunk {
	diff, _ := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), context) // its own edits always apply
	return diff.Hunks
}

// hunks draws about as many lines as there is room for, and counts the rest.
func (t *Theme) hunks(hunks []*udiff.Hunk, room, width int) (lines []string, hidden int) {
	for i, hunk := range hunks {
		if i > 0 && len(lines) < room {
			lines = append(lines, t.Paint(checks.Quiet, "  ⋯"))
		}
		shown := hunk.Lines[:min(len(hunk.Lines), max(0, room-len(lines)))]
		lines = append(lines, t.hunk(shown, width)...)
		hidden += len(hunk.Lines) - len(shown)
	}
	return lines, hidden
}

func (t *Theme) hunk(hunk []udiff.Line, width int) []string {
	var lines []string
	for i, line := range hunk {
		text := Printable(line.Content)
		styled := t.Paint(checks.Quiet, "  "+text)
		switch line.Kind {
		case udiff.Delete:
			styled = t.changedLine(checks.Bad, "- ", text, counterpart(hunk, i))
		case udiff.Insert:
			styled = t.changedLine(checks.Good, "+ ", text, counterpart(hunk, i))
		}
		lines = append(lines, hardWrap(styled, width)...)
	}
	return lines
}

// counterpart is the line that a changed one replaces or is replaced by: the one at the same place in the other run.
func counterpart(hunk []udiff.Line, at int) string {
	start, end := at, at
	for start > 0 && hunk[start-1].Kind == hunk[at].Kind {
		start--
	}
	for end < len(hunk) && hunk[end].Kind == hunk[at].Kind {
		end++
	}
	other, wanted := end+at-start, udiff.Insert
	if hunk[at].Kind == udiff.Insert {
		other, wanted = start, udiff.Delete
		for other > 0 && hunk[other-1].Kind == udiff.Delete {
			other--
		}
		other += at - start
	}
	if other < len(hunk) && hunk[other].Kind == wanted {
		return Printable(hunk[other].Content)
	}
	return ""
}

var token = regexp.MustCompile(`[\p{L}\p{N}_]+|.`)

// changedLine marks what lies between the words that a line shares with its counterpart at both ends.
func (t *Theme) changedLine(tone checks.Tone, sign, text, other string) string {
	words, others := token.FindAllString(text, -1), token.FindAllString(other, -1)
	head, tail := 0, 0
	for head < min(len(words), len(others)) && words[head] == others[head] {
		head++
	}
	for head+tail < min(len(words), len(others)) && words[len(words)-1-tail] == others[len(others)-1-tail] {
		tail++
	}
	changed := strings.Join(words[head:len(words)-tail], "")
	if head+tail == 0 || changed == "" || t.profile == termenv.Ascii {
		return t.Paint(tone, sign+text)
	}
	before, after := strings.Join(words[:head], ""), strings.Join(words[len(words)-tail:], "")
	return t.Paint(tone, sign+before) + t.tones[tone].Reverse(true).Render(changed) + t.Paint(tone, after)
}
