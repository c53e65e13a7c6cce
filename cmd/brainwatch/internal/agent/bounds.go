package agent

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"brainwatch/views"
)

// A client cuts a long result wherever its own limit falls, and leaves broken JSON. So a paged
// list ends early, with its next_offset, and bound shortens whatever else is too large.
const (
	// maxResult is in bytes, and keeps a result below about 10,000 tokens.
	maxResult = 24_000
	// maxContent leaves room to say what was left out.
	maxContent = maxResult - 2_000
	maxCuts    = 8
	// minRoom is the least in which a shortened value can say anything.
	minRoom = 40

	defaultLimit = 50
	maxLimit     = 500
)

// Paging is the arguments of a tool with a long list.
type Paging struct {
	Limit  int `json:"limit,omitempty" jsonschema:"the most entries to return: 50 by default, 500 at most"`
	Offset int `json:"offset,omitempty" jsonschema:"how many entries to pass over: the next_offset of the last call"`
}

// Page says how much of a list is left.
type Page struct {
	Total      int    `json:"total"`
	NextOffset *int   `json:"next_offset"`
	More       string `json:"more,omitempty"`
}

// paged renders as much of the asked part of a list as fits in a result, and at least one entry.
func paged[T, Out any](list []T, paging Paging, render func([]T, Page) Out) Out {
	if paging.Limit < 1 {
		paging.Limit = defaultLimit
	}
	start := min(max(paging.Offset, 0), len(list))
	first := func(count int) Out {
		end, page := start+count, Page{Total: len(list)}
		if end < len(list) {
			page.NextOffset = &end
			page.More = fmt.Sprintf("%d more are left out; call again with offset %d", len(list)-end, end)
		}
		return render(slices.Clone(list[start:end]), page)
	}
	frame := size(first(0))
	room := max(maxContent-frame, maxContent/4) // bound leaves a list this much beside large neighbours
	count := min(paging.Limit, maxLimit, len(list)-start)
	for {
		out := first(count)
		used := size(out) - frame
		if used <= room || count <= 1 {
			return out
		}
		count = max(1, count*room/used)
	}
}

func encode[T any](value T) (json.RawMessage, error) {
	var text, compact bytes.Buffer
	err := errors.Join(views.JSON(&text, value), json.Compact(&compact, text.Bytes()))
	return compact.Bytes(), err
}

func size[T any](value T) int {
	encoded, _ := encode(value) // a failure comes again when the result is sent
	return len(encoded)
}

// bound shortens the largest lists and texts of a JSON object until it fits, and names them in left_out.
func bound(object json.RawMessage) (json.RawMessage, error) {
	if len(object) <= maxResult {
		return object, nil
	}
	var t trimmer
	members, err := t.object("", object, maxContent)
	if err != nil {
		return nil, err
	}
	if len(t.cuts) > maxCuts {
		t.cuts = append(t.cuts[:maxCuts], fmt.Sprintf("and parts of %d other members", len(t.cuts)-maxCuts))
	}
	members["left_out"], err = encode(append(t.cuts, "Ask for less, or run the brainwatch command, which prints all."))
	if err != nil {
		return nil, err
	}
	return encode(members)
}

// A trimmer shortens JSON values, and notes each cut.
type trimmer struct{ cuts []string }

func (t *trimmer) note(path, format string, args ...any) {
	const maxPath = 120
	t.cuts = append(t.cuts, clip(strings.TrimPrefix(path, "."), maxPath)+": "+fmt.Sprintf(format, args...))
}

func (t *trimmer) value(path string, value json.RawMessage, room int) (json.RawMessage, error) {
	if len(value) <= room {
		return value, nil
	}
	switch value[0] {
	case '"':
		return t.text(path, value, room)
	case '[':
		return t.list(path, value, room)
	case '{':
		members, err := t.object(path, value, room)
		if err != nil {
			return nil, err
		}
		return encode(members)
	}
	t.note(path, "all")
	return json.RawMessage("null"), nil
}

func (t *trimmer) text(path string, value json.RawMessage, room int) (json.RawMessage, error) {
	var text string
	if err := json.Unmarshal(value, &text); err != nil {
		return nil, err
	}
	kept := clip(text, room)
	t.note(path, "the last %d of %d bytes", len(text)-len(kept), len(text))
	return encode(kept)
}

// clip returns a start of text that takes at most room bytes in JSON, in whole lines where it can.
func clip(text string, room int) string {
	for used := size(text); used > room; used = size(text) {
		text = strings.ToValidUTF8(text[:len(text)*room/used], "")
		if end := strings.LastIndexByte(text, '\n'); end > len(text)/2 {
			text = text[:end+1]
		}
	}
	return text
}

func (t *trimmer) list(path string, value json.RawMessage, room int) (json.RawMessage, error) {
	var entries []json.RawMessage
	err := json.Unmarshal(value, &entries)
	if err != nil {
		return nil, err
	}
	room -= len("[]")
	entries[0], err = t.value(path+"[0]", entries[0], room)
	if err != nil {
		return nil, err
	}
	kept, used := 1, len(entries[0])
	for kept < len(entries) && used+len(",")+len(entries[kept]) <= room {
		used += len(",") + len(entries[kept])
		kept++
	}
	if kept < len(entries) {
		t.note(path, "the last %d of %d entries", len(entries)-kept, len(entries))
	}
	return encode(entries[:kept])
}

// object keeps the small members whole, and shares the room that is left among the large ones.
func (t *trimmer) object(path string, value json.RawMessage, room int) (map[string]json.RawMessage, error) {
	var members map[string]json.RawMessage
	if err := json.Unmarshal(value, &members); err != nil {
		return nil, err
	}
	names := slices.SortedFunc(maps.Keys(members), func(a, b string) int {
		return cmp.Or(cmp.Compare(len(members[a]), len(members[b])), strings.Compare(a, b))
	})
	room -= len("{}")
	for i, name := range names {
		label := size(name) + len(":,")
		share := room/(len(names)-i) - label
		if share < min(minRoom, len(members[name])) {
			t.note(path+"."+name, "all")
			delete(members, name)
			continue
		}
		kept, err := t.value(path+"."+name, members[name], share)
		if err != nil {
			return nil, err
		}
		members[name] = kept
		room -= label + len(kept)
	}
	return members, nil
}

// boundError shortens an error that lists very many things.
func boundError(err error) error {
	text := err.Error()
	if kept := clip(text, maxContent); len(kept) < len(text) {
		return fmt.Errorf("%s\n(the last %d of %d bytes are left out)", kept, len(text)-len(kept), len(text))
	}
	return err
}
