//go:build unix

package main

import (
	"cmp"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"brainwatch/internal/sandbox"
	"brainwatch/model/markdown"
)

var (
	fenced     = regexp.MustCompile("(?ms)^```(\\w+)\n(.*?)^```$")
	configFile = regexp.MustCompile(`^# (\S+/config\.yaml)\n`)
)

func pages(t *testing.T) map[string]string {
	paths, _ := filepath.Glob("../../docs/*.md")
	texts := map[string]string{}
	for _, path := range append(paths, "../../README.md") {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		texts[path] = string(data)
	}
	return texts
}

// shell runs a script that must end with a status, and returns what it printed.
func shell(b *sandbox.Box, status int, script string, args ...string) string {
	b.Helper()
	output, err := program(b, "sh", append([]string{"-c", script, "sh"}, args...)...).CombinedOutput()
	if got := exitStatus(err); got != status {
		b.Fatalf("%s\nended with %d, want %d:\n%s", script, got, status, output)
	}
	return string(output)
}

func TestTheManualsCommandsRunOnTheDemo(t *testing.T) {
	if testing.Short() {
		t.Skip("it starts a process for each line")
	}
	t.Parallel()
	for path, page := range pages(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			t.Parallel()
			b := sandbox.Demo(t)
			for _, block := range fenced.FindAllStringSubmatch(page, -1) {
				if file := configFile.FindStringSubmatch(block[2]); file != nil {
					install := `mkdir -p "$(dirname ` + file[1] + `)" && printf %s "$1" >` + file[1]
					shell(b, 0, install+" && brainwatch doctor", block[2])
				}
				if block[1] != "sh" {
					continue
				}
				for line := range strings.Lines(block[2]) {
					shell(b, strings.Count(line, "# exits 1"), line)
				}
			}
		})
	}
}

func TestTheManualsLinksResolve(t *testing.T) {
	punctuation := regexp.MustCompile(`[^a-z0-9 -]`)
	for path, page := range pages(t) {
		for _, place := range markdown.Destinations([]byte(page), markdown.Start{}) {
			link := page[place.Span.Start:place.Span.End]
			if strings.Contains(link, ":") {
				continue
			}
			file, anchor, _ := strings.Cut(link, "#")
			at := filepath.Join(filepath.Dir(path), cmp.Or(file, filepath.Base(path)))
			_, err := os.Stat(at)
			target, _ := os.ReadFile(at) // a directory has no headings
			isAnchor := func(heading markdown.Heading) bool {
				words := punctuation.ReplaceAllString(strings.ToLower(heading.Text), "")
				return strings.ReplaceAll(words, " ", "-") == anchor
			}
			headings := markdown.Headings(target, markdown.Start{})
			if err != nil || anchor != "" && !slices.ContainsFunc(headings, isAnchor) {
				t.Errorf("%s: %s leads nowhere", path, link)
			}
		}
	}
}
