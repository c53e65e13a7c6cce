package workspace

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"brainwatch/checks"
)

func openTwoVaults(t *testing.T) *Workspace {
	t.Helper()
	dir, schema := t.TempDir(), &fstest.MapFile{Data: []byte("---\nversion: 1\n---\n")}
	briefs := &fstest.MapFile{Mode: os.ModeDir}
	files := fstest.MapFS{"a/SCHEMA.md": schema, "a/briefs": briefs, "b/SCHEMA.md": schema, "b/briefs": briefs}
	if err := os.CopyFS(dir, files); err != nil {
		t.Fatal(err)
	}
	noVariables := func(string) string { return "" }
	w, err := Open(Options{Dir: dir, Workspace: dir, Actor: "test", Clock: time.Now, Getenv: noVariables})
	if err != nil {
		t.Fatal(err)
	}
	return w
}

func TestRunInChoosesTheNamedRoot(t *testing.T) {
	w := openTwoVaults(t)
	title := checks.Values{checks.TitleInput: "Slow start"}
	for _, dir := range []string{"b", "./b/", filepath.Join(w.Dir(), "b")} {
		plan, err := w.Preview(RunIn(dir, checks.NewKind, "problem-brief", title))
		if err != nil || !strings.HasPrefix(plan.Change.Paths()[0], filepath.Join(w.Dir(), "b")) {
			t.Errorf("in %s it writes %v, with the error %v", dir, plan.Change.Paths(), err)
		}
	}
	for _, dir := range []string{"", "c"} {
		_, err := w.Preview(RunIn(dir, checks.NewKind, "problem-brief", title))
		if err == nil || !strings.Contains(err.Error(), `choose "a" or "b"`) {
			t.Errorf("in %q the error is %v, want one that lists the roots", dir, err)
		}
	}
}

func TestActionsThatDependOnTheRootAreOffered(t *testing.T) {
	w := openTwoVaults(t)
	source := w.roots[0].source
	source.ActionsIn = func(view checks.View) []checks.Action {
		write := func(draft *checks.Draft, title string, _ checks.Values) error { return draft.Create(title, nil) }
		return []checks.Action{checks.NewAction("memo-"+filepath.Base(view.Dir()), write)}
	}
	if kinds := w.State().Arguments(checks.NewKind); !slices.Equal(kinds[len(kinds)-2:], []string{"memo-a", "memo-b"}) {
		t.Errorf("`new` knows %v", kinds)
	}
	plan, err := w.Preview(New("memo-b", "note", nil))
	if err != nil || !slices.Equal(plan.Change.Paths(), []string{filepath.Join(w.Dir(), "b", "note")}) {
		t.Errorf("it writes %v, with the error %v", plan.Change.Paths(), err)
	}
}
