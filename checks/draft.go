package checks

import (
	"errors"
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"time"

	"brainwatch/model"
	"brainwatch/model/markdown"
)

// A Refusal is a write that is understood and not allowed. Commands exit 1 on it, and 2 on other errors.
type Refusal struct {
	Message string
	// Findings, if any, are the reasons.
	Findings []Finding
}

func (r *Refusal) Error() string { return r.Message }

// Refuse returns a Refusal without findings.
func Refuse(format string, args ...any) error {
	return &Refusal{Message: fmt.Sprintf(format, args...)}
}

// A Draft is how fixes, moves and actions write: into memory, for the
// workspace to validate and commit. Paths are from the root, or absolute.
type Draft struct {
	files   *model.Draft
	world   *world
	unseen  []string // written since world was brought up to date
	remarks []string

	surroundings Surroundings
	unfollowed   []Reference
}

// NewDraft starts a Draft on the root of view, with now as the time of the write.
func NewDraft(view View, now time.Time) *Draft {
	return &Draft{files: model.NewDraft(view.disk()), world: view.world.with(view.world.snapshot, now)}
}

// View shows the root with all that has been drafted so far.
func (d *Draft) View() View {
	if len(d.unseen) > 0 {
		snapshot, _ := d.world.refreshed(d.files, d.unseen)
		d.world, d.unseen = d.world.with(snapshot, d.world.now), nil
	}
	return View{world: d.world}
}

// Now is the time of the write.
func (d *Draft) Now() time.Time { return d.world.now }

// Actor is who is writing.
func (d *Draft) Actor() string { return d.world.site.Actor() }

// Edit rewrites an existing file.
func (d *Draft) Edit(path string, edit func(data []byte) ([]byte, error)) error {
	snapshot := d.View().world.snapshot
	data, err := model.ReadFile(d.files, snapshot.Abs(path))
	if snapshot.Parsed(path) && (errors.Is(err, fs.ErrNotExist) || err == nil && !snapshot.Holds(path, data)) {
		return fmt.Errorf("%s: %w", path, model.ErrMovedOn)
	} else if err != nil {
		return err
	}
	edited, err := edit(slices.Clone(data))
	if err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return d.Replace(path, model.Content{Exists: true, Data: data}, edited)
}

// Create makes a new file, and refuses if the path is taken.
func (d *Draft) Create(path string, data []byte) error {
	if d.files.Stat(d.world.snapshot.Abs(path)).Exists() {
		return Refuse("%s exists already, and is never overwritten", path)
	}
	return d.Replace(path, model.Content{}, data)
}

// CreatePrivate is Create for a file that only its owner may read.
func (d *Draft) CreatePrivate(path string, data []byte) error {
	if err := d.Create(path, data); err != nil {
		return err
	}
	created := model.Content{Exists: true, Data: data, Private: true}
	return d.files.Put(d.world.snapshot.Abs(path), created, created)
}

// AppendLines adds lines to the end of a file, which it creates if there is none.
func (d *Draft) AppendLines(path string, lines ...string) error {
	if !d.files.Stat(d.world.snapshot.Abs(path)).Exists() {
		return d.Create(path, []byte(strings.Join(lines, "\n")+"\n"))
	}
	return d.Edit(path, func(data []byte) ([]byte, error) {
		return markdown.InsertLines(data, len(data), lines...), nil
	})
}

// Write creates or replaces a document of the root, as long as it is what View shows.
func (d *Draft) Write(path string, data []byte) error {
	if !d.View().Entry(path).Exists() {
		return d.Replace(path, model.Content{}, data)
	}
	return d.Edit(path, func([]byte) ([]byte, error) { return data, nil })
}

// Replace creates or replaces a file, as long as it holds what the caller has seen.
func (d *Draft) Replace(path string, seen model.Content, data []byte) error {
	abs := d.world.snapshot.Abs(path)
	d.unseen = append(d.unseen, abs)
	return d.files.Put(abs, seen, model.Content{Exists: true, Data: data})
}

// Move renames a file or a directory, and refuses if the new path is taken.
func (d *Draft) Move(from, to string) error {
	absFrom, absTo := d.world.snapshot.Abs(from), d.world.snapshot.Abs(to)
	if err := d.files.Move(absFrom, absTo); err != nil {
		return Refuse("%s cannot be moved to %s: %v", from, to, withoutPath(err))
	}
	d.unseen = append(d.unseen, absFrom, absTo)
	return nil
}

// Vacate has a directory removed with the Change, if that leaves it empty.
func (d *Draft) Vacate(dir string) { d.files.Vacate(d.world.snapshot.Abs(dir)) }

// Include takes over another draft, which was begun on files that this one has not touched.
func (d *Draft) Include(other *Draft) error {
	change := other.Change()
	d.unseen = append(d.unseen, change.Paths()...)
	d.remarks = append(d.remarks, other.remarks...)
	d.unfollowed = append(d.unfollowed, other.unfollowed...)
	return d.files.Add(change)
}

func withoutPath(err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		return inner
	}
	return err
}

// Remarkf notes something that the person should hear about the write, such as a file that was left out.
func (d *Draft) Remarkf(format string, args ...any) {
	d.remarks = append(d.remarks, fmt.Sprintf(format, args...))
}

// Remarks returns what Remarkf noted.
func (d *Draft) Remarks() []string { return d.remarks }

// Change returns all that has been drafted.
func (d *Draft) Change() model.Change { return d.files.Change() }

// Disk is the files as the Draft would leave them.
func (d *Draft) Disk() model.Disk { return d.files }
