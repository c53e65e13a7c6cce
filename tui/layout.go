package tui

// The lines above and below the boxes.
const (
	tabsLine    = 1
	linesAbove  = 2
	linesBelow  = 2
	stackBelow  = 100
	widestList  = 100
	minimumRows = 8
)

type rect struct {
	x, y, width, height int
}

func (r rect) holds(x, y int) bool {
	return x >= r.x && x < r.x+r.width && y >= r.y && y < r.y+r.height
}

// A layout depends on the size of the terminal alone, so that nothing jumps as the content changes.
type layout struct {
	list, detail rect
}

func (d *dashboard) layout() layout {
	body := rect{0, linesAbove, d.width, max(0, d.height-linesAbove-linesBelow)}
	switch {
	case d.detail.zoomed || d.current().isPage:
		return layout{detail: body}
	case d.width < stackBelow:
		height := body.height * 2 / 5
		return layout{rect{0, body.y, body.width, height}, rect{0, body.y + height, body.width, body.height - height}}
	}
	width := min(widestList, body.width*9/20)
	return layout{rect{0, body.y, width, body.height}, rect{width, body.y, body.width - width, body.height}}
}

func (l layout) listRows() int { return max(1, l.list.height-2) }

func (l layout) detailRows() int { return max(1, l.detail.height-2) }
