package task

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"brainwatch/checks"
	checkslayer "brainwatch/checks/layer"
	"brainwatch/model/dates"
	"brainwatch/model/layer"
	"brainwatch/model/layer/state"
	"brainwatch/model/nearest"
)

// A Start is what a person says of a new task. An empty Profile is the policy's default, and an empty Owner the actor.
type Start struct {
	Title, Profile, Owner string
	Scope, Requires       []string
}

// Action begins the task, and archives the record before it.
func (s Start) Action() checks.Action {
	s.Title, s.Owner = strings.TrimSpace(s.Title), strings.TrimSpace(s.Owner)
	return checks.Action{
		Kind: "task", Argument: "start", Verb: "start", Title: "started the task " + s.Title,
		Plan: func(draft *checks.Draft, _ checks.Values) error { return s.draft(draft) },
	}
}

func (s Start) draft(draft *checks.Draft) error {
	task, err := s.vetted(draft.Actor)
	if err != nil {
		return err
	}
	c, err := Load(draft.View())
	if err != nil {
		return err
	}
	task.Profile, err = c.startingProfile(s.Profile)
	if err != nil {
		return err
	}
	if err := c.mayStart(); err != nil {
		return err
	}
	task.Identity, err = c.Identity()
	if err != nil {
		return err
	}
	task.ID = c.nextID(draft, task)
	task.StartedAt = dates.Format(draft.Now())
	task.CheckpointAt = task.StartedAt
	c.remarkOnStart(draft, task)
	if err := c.replaceRecord(draft, task); err != nil {
		return err
	}
	return checkslayer.AppendEvent(draft, state.TaskStarted{
		TaskID: task.ID, Profile: task.Profile, Owner: task.Owner, Scope: strings.Join(task.Scope, " "),
	})
}

// vetted is the task as far as the person's words decide it.
func (s Start) vetted(actor func() string) (*state.Task, error) {
	task := &state.Task{Title: s.Title, Owner: s.Owner, Outcome: state.Active}
	if task.Owner == "" {
		task.Owner = actor()
	}
	switch {
	case task.Title == "":
		return nil, errors.New("the task needs a title")
	case !isOneLine(task.Title):
		return nil, fmt.Errorf("the title %q must be one line of text, without control characters", task.Title)
	case !isOneLine(task.Owner):
		return nil, fmt.Errorf("the owner %q must be one line of text, without control characters", task.Owner)
	case len(s.Scope) == 0:
		return nil, errors.New("--scope is needed: the files and directories that the task may touch")
	}
	for _, entry := range s.Scope {
		if fault := scopeFault(entry); fault != "" {
			return nil, fmt.Errorf("the scope entry %q %s", entry, fault)
		}
		task.Scope = appendOnce(task.Scope, state.CleanScope(filepath.ToSlash(entry)))
	}
	for _, name := range s.Requires {
		if !slices.Contains(state.ObligationNames, name) {
			return nil, fmt.Errorf("--requires has %q, not %s%s",
				name, checks.OneOf(state.ObligationNames), nearest.DidYouMean(name, state.ObligationNames))
		}
		task.Requires = appendOnce(task.Requires, name)
	}
	return task, nil
}

func isOneLine(text string) bool {
	return utf8.ValidString(text) && !strings.ContainsFunc(text, unicode.IsControl)
}

func appendOnce(list []string, entry string) []string {
	if slices.Contains(list, entry) {
		return list
	}
	return append(list, entry)
}

// scopeFault completes "the scope entry …", and is "" for a good one.
func scopeFault(entry string) string {
	slashed := filepath.ToSlash(entry)
	switch {
	case entry == "":
		return "is empty"
	case strings.ContainsFunc(entry, unicode.IsSpace):
		return "holds white space, which parts the entries in the ledger; name a directory above it"
	case !isOneLine(entry):
		return "holds a control character, or is not UTF-8"
	case path.IsAbs(slashed), filepath.IsAbs(entry):
		return "is absolute; give it from the directory that holds .ai/"
	case slices.Contains(strings.Split(slashed, "/"), ".."):
		return "holds ..; give it from the directory that holds .ai/"
	case state.CleanScope(slashed) == ".":
		return "is the whole workspace; name the directories that the task may touch"
	}
	return ""
}

func (c *Context) startingProfile(given string) (string, error) {
	name := cmp.Or(given, c.Settings.DefaultProfile)
	profile := c.profileNamed(name)
	if err := c.needParsed(profile); err != nil || profile != nil {
		return name, err
	}
	names := c.ProfileNames()
	switch {
	case len(names) == 0:
		return "", errors.New("a task needs a profile, and the layer has none; add NAME.yaml to its profiles section")
	case name == "":
		return "", fmt.Errorf("the policy has no profiles.default, so --profile is needed: %s", checks.OneOf(names))
	}
	return "", fmt.Errorf("the profile is %q, not %s%s", name, checks.OneOf(names), nearest.DidYouMean(name, names))
}

// ProfileNames lists the layer's profiles.
func (c *Context) ProfileNames() []string {
	var names []string
	for _, document := range checks.All[*layer.Document](c.View) {
		if document.Kind == layer.Profile {
			names = append(names, document.NameByPlace())
		}
	}
	return names
}

func (c *Context) mayStart() error {
	if c.Task != nil && (c.Task.Outcome.Finished() || c.Task.Outcome == state.HandedOver) {
		return nil // it is only archived, so its flaws no longer matter
	}
	if err := c.writable(); err != nil || !c.Active() {
		return err
	}
	return checks.Refuse("the task %s (%s) is active; end it with `brainwatch task finish` or `task handover --close`",
		c.Task.ID, c.Task.Title)
}

// nextID is the same for the preview and the write, and differs from that of a task begun in the same second.
func (c *Context) nextID(draft *checks.Draft, task *state.Task) string {
	previous := ""
	if c.Task != nil {
		previous = c.Task.ID
	}
	sum := sha256.Sum256([]byte(task.Worktree + "\n" + task.Title + "\n" + previous))
	return fmt.Sprintf("t-%s-%x", draft.Now().UTC().Format("20060102150405"), sum[:2])
}

func (c *Context) replaceRecord(draft *checks.Draft, task *state.Task) error {
	if c.Task == nil {
		return draft.Create(c.RecordPath(), task.Render())
	}
	var earlier []byte
	err := draft.Edit(c.RecordPath(), func(data []byte) ([]byte, error) {
		earlier = data
		return task.Render(), nil
	})
	if err != nil {
		return err
	}
	return draft.Create(c.archivePath(), earlier)
}

// archivePath is a free one, so that a record which was copied back by hand overwrites nothing.
func (c *Context) archivePath() string {
	name := c.Task.ID
	if name == "" || !isFileName(name) {
		name = "unnamed"
	}
	free := c.Path("archive", name+".yaml")
	for number := 2; c.View.Exists(free); number++ {
		free = c.Path("archive", fmt.Sprintf("%s.%d.yaml", name, number))
	}
	return free
}

func (c *Context) remarkOnStart(draft *checks.Draft, task *state.Task) {
	for _, entry := range task.Scope {
		if strings.ContainsAny(entry, "*?") && !c.View.Exists(entry) {
			draft.Remarkf("%s is taken as a name and not as a pattern; a directory holds all that is below it", entry)
		}
	}
	for _, overlap := range c.overlapsWith(task.Scope) {
		draft.Remarkf("%s", overlap)
	}
	c.remarkOnHandover(draft)
	changed, _ := c.Status() // Identity has returned the error
	doesNoHarm := func(file string) bool { return task.InScope(file) || c.neverCounts(file) }
	if outside := slices.DeleteFunc(slices.Clone(changed), doesNoHarm); len(outside) > 0 {
		draft.Remarkf("uncommitted outside the scope, and so counted against the task: %s", checks.Some(outside))
	}
}
