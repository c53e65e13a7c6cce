package tui

import "slices"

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

// A layout has the list beside the detail or, in a narrow terminal, above it. Only there does the content count.
type layout struct {
	list, detail rect
}

func (d *dashboard) layout() layout {
	body := rect{0, linesAbove, d.width, max(0, d.height-linesAbove-linesBelow)}
	switch {
	case d.detail.zoomed || d.current().isPage:
		return layout{detail: body}
	case d.width < stackBelow:
		height := d.stackedListHeight(body.height)
		return layout{rect{0, body.y, body.width, height}, rect{0, body.y + height, body.width, body.height - height}}
	}
	width := min(widestList, body.width*9/20)
	return layout{rect{0, body.y, width, body.height}, rect{width, body.y, body.width - width, body.height}}
}

// stackedListHeight is two fifths of the room, unless one box overflows while the other has lines to spare.
func (d *dashboard) stackedListHeight(room int) int {
	const border, fewestRows = 2, 3
	usual := room * 2 / 5
	if d.detail.page == nil {
		return usual
	}
	needed := max(len(d.current().shown), fewestRows) + border
	spare := room - max(len(d.detail.page.lines), 1) - border
	heights := []int{usual, needed, spare}
	slices.Sort(heights)
	return min(heights[1], room)
}

func (l layout) listRows() int { return max(1, l.list.height-2) }

func (l layout) detailRows() int { return max(1, l.detail.height-2) }
