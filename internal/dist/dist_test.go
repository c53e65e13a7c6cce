package main

import (
	"os"
	"slices"
	"strings"
	"testing"
	"testing/fstest"
)

func tree(files map[string]string) fstest.MapFS {
	tree := fstest.MapFS{}
	for path, text := range files {
		tree[path] = &fstest.MapFile{Data: []byte(text)}
	}
	return tree
}

func TestNoticesComeFromLinkedPackagesAndAbove(t *testing.T) {
	t.Parallel()
	for _, test := range []struct{ name, files, readme, want string }{
		{name: "two licences", files: "LICENSE-A LICENSE-B NOTICE", want: "LICENSE-A LICENSE-B NOTICE"},
		{name: "copied code", files: "COPYING a/Licence.txt unlinked/LICENSE", want: "COPYING a/Licence.txt"},
		{name: "a README's section", readme: "# x\r\n\r\n## License\r\n\r\nterms\r\n", want: "README.md"},
		{name: "a README without one", readme: "# License checker\n"},
		{name: "no licence", files: "NOTICE PATENTS license.go license/x.txt"},
		{name: "a licence for one part", files: "a/LICENSE"},
	} {
		files := map[string]string{"a/b/b.go": "", "README.md": test.readme}
		for path := range strings.FieldsSeq(test.files) {
			files[path] = "terms"
		}
		paths, err := dependency{files: tree(files), packages: []string{"a/b"}}.noticePaths()
		if got := strings.Join(paths, " "); got != test.want || (err != nil) != (test.want == "") {
			t.Errorf("%s: got %q, %v, want %q", test.name, got, err, test.want)
		}
	}
}

func TestNoticesFollowWhatTheTargetLinks(t *testing.T) {
	dir := t.TempDir()
	err := os.CopyFS(dir, tree(map[string]string{
		"go.mod": "module app\ngo 1.26\nrequire (\nx.test/fair v1.2.0\nx.test/bare v1.0.0\n)\n" +
			"replace x.test/fair => ./fair\nreplace x.test/bare => ./bare\n",
		"main.go":         "package main\nimport _ \"x.test/fair\"\nfunc main() {}\n",
		"main_windows.go": "package main\nimport _ \"x.test/bare\"\n",
		"fair/go.mod":     "module x.test/fair\n",
		"fair/fair.go":    "package fair\n",
		"fair/LICENSE":    "Fair terms.\n",
		"bare/go.mod":     "module x.test/bare\n",
		"bare/bare.go":    "package bare\n",
	}))
	if err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)

	text, err := noticesOf(".", target{"linux", "amd64"})
	if err != nil && strings.HasPrefix(err.Error(), "Go ") {
		t.Skip("this Go was packaged without its licence:", err)
	}
	for _, want := range []string{"x.test/fair v1.2.0: LICENSE ========\n\nFair terms.\n", "The Go Authors"} {
		if !strings.Contains(string(text), want) {
			t.Errorf("linux: got %q, %v, want %q in it", text, err, want)
		}
	}
	_, err = noticesOf(".", target{"windows", "amd64"})
	if err == nil || !strings.HasPrefix(err.Error(), "x.test/bare v1.0.0: no LICENSE") {
		t.Errorf("windows: got %v, want the module without a licence named", err)
	}
}

func TestTargetsAreAllOrThoseNamed(t *testing.T) {
	t.Parallel()
	for list, want := range map[string][]target{
		"":                          allTargets,
		"windows/arm64 linux/amd64": {{"windows", "arm64"}, {"linux", "amd64"}},
		"linux":                     nil,
	} {
		got, err := parseTargets(list)
		if !slices.Equal(got, want) || (err != nil) != (want == nil) {
			t.Errorf("%q: got %v, %v, want %v", list, got, err, want)
		}
	}
}
