package tui

import (
	"slices"

	"brainwatch/checks"
	"brainwatch/views/screen"
)

// A hint is a key's entry in the footer. The zero value is none.
type hint struct {
	verb     string
	priority priority
}

// A priority orders the footer. A narrow one drops hints from the end, but never the pinned ones.
type priority int

const (
	primary priority = iota + 1
	common
	occasional
	rare
	pinned
)

func hintIf(wanted bool, verb string, priority priority) hint {
	if !wanted {
		return hint{}
	}
	return hint{verb, priority}
}

func always(verb string, priority priority) func(*dashboard) hint {
	return func(*dashboard) hint { return hint{verb, priority} }
}

// inPanes leaves the footer of an overlay to that overlay's own keys.
func inPanes(verb string, priority priority) func(*dashboard) hint {
	return func(d *dashboard) hint { return hintIf(!d.inOverlay(), verb, priority) }
}

// footer shows the keys that work here and now, the likeliest first.
func (d *dashboard) footer() string {
	if d.prompt != nil && d.refusal != "" { // the prompt has the status line
		return screen.Fit(" "+d.theme.Paint(checks.Bad, "✖ "+d.refusal), d.width)
	}
	if d.prompt != nil {
		return d.theme.Footer(d.prompt.hints(), nil, d.width)
	}
	var hints [pinned + 1][]screen.Hint
	for _, b := range d.bindings {
		if b.hint != nil && b.whyNot(d) == "" {
			h := b.hint(d)
			hints[h.priority] = append(hints[h.priority], screen.Hint{Key: d.keys.Key(b.action), Verb: h.verb})
		}
	}
	return d.theme.Footer(slices.Concat(hints[primary:pinned]...), hints[pinned], d.width)
}
