package screen

import (
	"html"
	"regexp"
	"strings"

	"github.com/charmbracelet/glamour"
	glamouransi "github.com/charmbracelet/glamour/ansi"
	"github.com/charmbracelet/glamour/styles"
	"github.com/charmbracelet/x/ansi"
	"github.com/muesli/termenv"

	"brainwatch/checks"
	"brainwatch/views"
)

// maxRendered bounds the time that glamour takes, which grows faster than its input. The rest is shown as written.
const maxRendered = 24 << 10

var (
	characterReference = regexp.MustCompile(`&(amp;)*#[xX]?[0-9a-fA-F]+;?`)
	colourSequence     = regexp.MustCompile("\x1b\\[[0-9;]*m")
	trailingPadding    = regexp.MustCompile("(?:\x1b\\[[0-9;]*m| )+$")
)

// Markdown renders a text at a width.
func (t *Theme) Markdown(text string, width int) []string {
	text = strings.ReplaceAll(views.CleanLines(text), "\r\n", "\n")
	rest := ""
	if len(text) > maxRendered {
		cut := strings.LastIndexByte(text[:maxRendered], '\n') + 1
		text, rest = text[:cut], text[cut:]
	}
	renderer, err := glamour.NewTermRenderer(glamour.WithStyles(t.markdownStyle()), glamour.WithColorProfile(t.profile), glamour.WithWordWrap(width))
	rendered := ""
	if err == nil {
		// glamour decodes &#27; into an escape.
		rendered, err = renderer.Render(characterReference.ReplaceAllStringFunc(text, func(reference string) string {
			if decoded := html.UnescapeString(strings.ReplaceAll(reference, "amp;", "")); views.Clean(decoded) != decoded {
				return "\uFFFD"
			}
			return reference
		}))
	}
	if err != nil {
		return t.Plain(text+rest, width)
	}
	var lines []string
	for line := range strings.Lines(rendered) {
		if line = t.onlyColours(line); line != "" || len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, strings.Split(ansi.Hardwrap(line, max(width, 1), true), "\n")...)
		}
	}
	return append(lines, t.Plain(rest, width)...)
}

// onlyColours cleans all of a rendered line but its colour sequences, and drops its padding.
func (t *Theme) onlyColours(line string) string {
	line = trailingPadding.ReplaceAllString(strings.TrimRight(line, "\n"), "")
	var clean strings.Builder
	colours := colourSequence.FindAllString(line, -1)
	for i, text := range colourSequence.Split(line, -1) {
		if clean.WriteString(Printable(text)); i < len(colours) && t.profile != termenv.Ascii {
			clean.WriteString(colours[i])
		}
	}
	if len(colours) > 0 && t.profile != termenv.Ascii {
		clean.WriteString("\x1b[0m")
	}
	return clean.String()
}

// Plain shows a text as it is written.
func (t *Theme) Plain(text string, width int) []string {
	const most = 5000
	var lines []string
	for line := range strings.Lines(text) {
		if len(lines) > most {
			return append(lines, t.Paint(checks.Attention, "The file goes on; open it to read the rest."))
		}
		lines = append(lines, strings.Split(ansi.Hardwrap(Printable(line[:min(len(line), maxRendered)]), max(width, 1), true), "\n")...)
	}
	return lines
}

// markdownStyle uses no background and no margin, so that it suits any terminal and a narrow pane.
func (t *Theme) markdownStyle() glamouransi.StyleConfig {
	style := styles.ASCIIStyleConfig
	style.Document.Margin, style.Document.BlockPrefix = new(uint(0)), ""
	style.List.LevelIndent = 2
	style.Table.CenterSeparator, style.Table.ColumnSeparator, style.Table.RowSeparator = new("┼"), new("│"), new("─")
	if t.profile == termenv.Ascii {
		return style
	}
	heading := glamouransi.StylePrimitive{Color: new(t.palette["accent"]), Bold: new(true), BlockSuffix: "\n"}
	style.Heading.StylePrimitive, style.H1.Prefix, style.H2.Prefix = heading, "", ""
	style.H1.Underline = new(true)
	style.Strong, style.Emph = glamouransi.StylePrimitive{Bold: new(true)}, glamouransi.StylePrimitive{Italic: new(true)}
	style.Code.StylePrimitive = glamouransi.StylePrimitive{Color: new(t.palette["active"])}
	style.Link = glamouransi.StylePrimitive{Underline: new(true)}
	return style
}
