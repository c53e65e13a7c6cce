package brain

import (
	"bytes"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model"
	"brainwatch/model/brain"
	"brainwatch/model/git"
	"brainwatch/model/markdown"
)

func rebuild(draft *checks.Draft) error {
	view := draft.View()
	if err := mayRebuild(view); err != nil {
		return err
	}
	for _, thread := range Threads(view) {
		if thread.section == len(sections) {
			draft.Remarkf("%s is left out of the index: its status %q is unknown", thread.Path, thread.Status)
		}
	}
	for i, name := range indexNames {
		if err := writeIndex(draft, inspect(view, name), indexFiles(view)[i].text); err != nil {
			return err
		}
	}
	return nil
}

// refreshIndex rewrites the index files that exist, unless a rebuild would refuse or lose someone's words.
func refreshIndex(draft *checks.Draft) error {
	view := draft.View()
	files := []inspection{inspect(view, indexNames[0]), inspect(view, indexNames[1])}
	if !files[0].exists && !files[1].exists {
		return nil
	}
	if refusal := mayRebuild(view); refusal != nil {
		draft.Remarkf("%v", refusal)
		files = nil
	}
	for i, file := range files {
		if file.edited {
			draft.Remarkf("%s was edited by hand, so it is left as it is", file.path)
		} else if file.exists {
			if err := writeIndex(draft, file, indexFiles(view)[i].text); err != nil {
				return err
			}
		}
	}
	return nil
}

// writeIndex keeps the line ends and the BOM that the file has.
func writeIndex(draft *checks.Draft, file inspection, text string) error {
	text = strings.ReplaceAll(text, "\n", markdown.LineEnding(file.data))
	if bytes.HasPrefix(file.data, []byte(markdown.BOM)) {
		text = markdown.BOM + text
	}
	return draft.Replace(file.path, model.Content{Exists: file.exists, Data: file.data}, []byte(text))
}

// mayRebuild refuses to carry a fault of the sources into the index.
func mayRebuild(view checks.View) error {
	faults := checks.RunCodes(view, "V-01", "V-02", "V-06", "V-08", "V-12", "V-13")
	faults = slices.DeleteFunc(faults, func(finding checks.Finding) bool {
		document, ok := checks.Get[*brain.Document](view, finding.File)
		feedsIndex := ok && (document.Kind == brain.Thread || document.Kind == brain.Leaf || document.Auxiliary)
		return finding.Severity != checks.Error || !feedsIndex
	})
	if len(faults) > 0 {
		message := "the index is not rebuilt while its threads and leaves have " + checks.Count(len(faults), "error")
		return &checks.Refusal{Message: message, Findings: faults}
	}
	return hasAllThreads(view)
}

// hasAllThreads refuses a sparse checkout that leaves a thread out.
func hasAllThreads(view checks.View) error {
	if repo, ok := git.Find(view.Dir()); !ok || !repo.Sparse() {
		return nil
	}
	listed, err := git.Run(view.Dir(), "ls-files", "-t", "-z")
	if err != nil {
		return checks.Refuse("the index is not rebuilt while git cannot list the sparse checkout: %v", err)
	}
	for entry := range strings.SplitSeq(string(listed), "\x00") {
		at, skipped := strings.CutPrefix(entry, "S ")
		if skipped && strings.HasSuffix(at, "/thread.md") && !view.Entry(at).Exists() {
			return checks.Refuse("the index is not rebuilt while %s lies outside the sparse checkout", at)
		}
	}
	return nil
}
