// Package keymap names the dashboard's actions, and maps keys to them as the user's configuration says.
// It imports no other package of brainwatch.
package keymap

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// An Action is what a key does, by its name in the user's configuration.
type Action string

// The actions.
const (
	Up           Action = "up"
	Down         Action = "down"
	Top          Action = "top"
	Bottom       Action = "bottom"
	PageUp       Action = "page_up"
	PageDown     Action = "page_down"
	List         Action = "list"
	Detail       Action = "detail"
	NextPane     Action = "next_pane"
	PreviousPane Action = "previous_pane"
	Fold         Action = "fold"
	FoldAll      Action = "fold_all"
	Follow       Action = "follow"
	Back         Action = "back"
	Filter       Action = "filter"
	GoTo         Action = "go_to"
	Search       Action = "search"
	Neighbours   Action = "neighbours"
	History      Action = "history"
	Commits      Action = "commits"
	Sort         Action = "sort"
	Raw          Action = "raw"
	Apply        Action = "apply"
	ApplyAll     Action = "apply_all"
	Decline      Action = "decline"
	Mark         Action = "mark"
	Status       Action = "status"
	Move         Action = "move"
	Create       Action = "create"
	Palette      Action = "palette"
	Undo         Action = "undo"
	Edit         Action = "edit"
	Copy         Action = "copy_path"
	Rescan       Action = "rescan"
	Help         Action = "help"
	Suspend      Action = "suspend"
	Quit         Action = "quit"
)

// Panes are the titles of the panes, in the order of their numbers.
var Panes = []string{"Violations", "Threads", "Graph", "Proposals", "Rebuild", "Plan", "Review", "Tasks", "Changes"}

// PaneNumber is the default key of the pane with an index in Panes. Changes is always the last, with 9.
func PaneNumber(index int) int {
	if index == len(Panes)-1 {
		return 9
	}
	return index + 1
}

// Pane is the action that shows the pane with an index in Panes.
func Pane(index int) Action { return Action(strings.ToLower(Panes[index])) }

// A Binding is an action with its keys.
type Binding struct {
	Group  string
	Action Action
	Keys   []string
	Help   string
}

// A Map is all bindings, in the order of the help.
type Map []Binding

// Actions lists the names that a configuration may use.
func (m Map) Actions() []Action {
	actions := make([]Action, len(m))
	for i, binding := range m {
		actions[i] = binding.Action
	}
	return actions
}

// Lookup returns the action of a key, or "".
func (m Map) Lookup(key string) Action {
	if key == " " {
		key = "space"
	}
	for _, binding := range m {
		if slices.Contains(binding.Keys, key) {
			return binding.Action
		}
	}
	return ""
}

// Key is the first key of an action, or "" if it has none.
func (m Map) Key(action Action) string {
	if i := slices.Index(m.Actions(), action); i >= 0 && len(m[i].Keys) > 0 {
		return m[i].Keys[0]
	}
	return ""
}

var namedKey = regexp.MustCompile(`^(alt\+)?(` +
	`(ctrl\+)?(shift\+)?(up|down|left|right|home|end|pgup|pgdown)|ctrl\+[abd-gj-ln-z]|alt\+.|` +
	`shift\+tab|tab|enter|esc|space|backspace|delete|insert|f\d\d?)$`)

// Rebind returns a Map in which a known action has other keys.
func (m Map) Rebind(action Action, keys []string) (Map, error) {
	for _, key := range keys {
		if utf8.RuneCountInString(key) != 1 && !namedKey.MatchString(key) {
			const advice = "write one character, or a name such as ctrl+k, alt+x, f2, enter or space"
			return nil, fmt.Errorf("%q is not a key that can be bound; %s", key, advice)
		}
	}
	m = slices.Clone(m)
	m[slices.Index(m.Actions(), action)].Keys = keys
	return m, nil
}

// Clash reports a key of an action that another action has too.
func (m Map) Clash(action Action) error {
	for _, key := range m[slices.Index(m.Actions(), action)].Keys {
		for _, other := range m {
			if other.Action != action && slices.Contains(other.Keys, key) {
				const clash = "the key %q is bound to both %s and %s; give %[3]s another key, or [] for none"
				return fmt.Errorf(clash, key, action, other.Action)
			}
		}
	}
	return nil
}
