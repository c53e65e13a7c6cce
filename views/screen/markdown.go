package screen

import (
	"html"
	"regexp"
	"strings"

	"github.com/charmbracelet/glamour"
	glamouransi "github.com/charmbracelet/glamour/ansi"
	"github.com/charmbracelet/glamour/styles"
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
	rendered, err := t.render(text, width)
	if err != nil {
		return t.Plain(text+rest, width)
	}
	var lines []string
	for line := range strings.Lines(rendered) {
		line = t.onlyColours(line)
		if line != "" || len(lines) > 0 && lines[len(lines)-1] != "" {
			lines = append(lines, hardWrap(line, width)...)
		}
	}
	return append(lines, t.Plain(rest, width)...)
}

func (t *Theme) render(text string, width int) (string, error) {
	style := glamour.WithStyles(t.markdownStyle())
	renderer, err := glamour.NewTermRenderer(style, glamour.WithColorProfile(t.profile), glamour.WithWordWrap(width))
	if err != nil {
		return "", err
	}
	return renderer.Render(characterReference.ReplaceAllStringFunc(text, cleanReference))
}

// cleanReference replaces a character reference to a control, since glamour decodes &#27; into an escape.
func cleanReference(reference string) string {
	decoded := html.UnescapeString(strings.ReplaceAll(reference, "amp;", ""))
	if views.Clean(decoded) != decoded {
		return "\uFFFD"
	}
	return reference
}

// onlyColours cleans all of a rendered line but its colour sequences, and drops its padding.
func (t *Theme) onlyColours(line string) string {
	line = trailingPadding.ReplaceAllString(strings.TrimRight(line, "\n"), "")
	var clean strings.Builder
	colours := colourSequence.FindAllString(line, -1)
	for i, text := range colourSequence.Split(line, -1) {
		clean.WriteString(Printable(text))
		if i < len(colours) && t.profile != termenv.Ascii {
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
		lines = append(lines, hardWrap(Printable(line[:min(len(line), maxRendered)]), width)...)
	}
	return lines
}

// markdownStyle uses no background and no margin, so that it suits any terminal and a narrow pane.
func (t *Theme) markdownStyle() glamouransi.StyleConfig {
	style := styles.ASCIIStyleConfig
	style.Document.Margin = new(uint(0))
	style.Document.BlockPrefix = ""
	style.List.LevelIndent = 2
	style.Table.CenterSeparator = new("┼")
	style.Table.ColumnSeparator = new("│")
	style.Table.RowSeparator = new("─")
	if t.profile == termenv.Ascii {
		return style
	}
	heading := glamouransi.StylePrimitive{Color: new(t.palette["accent"]), Bold: new(true), BlockSuffix: "\n"}
	style.Heading.StylePrimitive = heading
	style.H1.Prefix, style.H2.Prefix = "", ""
	style.H1.Underline = new(true)
	style.Strong = glamouransi.StylePrimitive{Bold: new(true)}
	style.Emph = glamouransi.StylePrimitive{Italic: new(true)}
	style.Code.StylePrimitive = glamouransi.StylePrimitive{Color: new(t.palette["active"])}
	style.Link = glamouransi.StylePrimitive{Underline: new(true)}
	return style
}
