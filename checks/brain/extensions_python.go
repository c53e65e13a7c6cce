package brain

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"runtime"
	"slices"
	"time"

	"brainwatch/checks"
	"brainwatch/model/brain"
	"brainwatch/model/front"
	"brainwatch/model/markdown"
)

const extensionTimeLimit = 20 * time.Second

//go:embed extensions.py
var extensionHost string

// An answer is what one script found, or why it failed.
type answer struct {
	Findings []struct {
		Code, File, Message, Severity string
		ArtifactID                    string `json:"artifact_id"`
		Line                          int
	}
	Error string
	Line  int

	script string
}

type scriptRequest struct {
	Brain     string           `json:"brain"`
	Scripts   []string         `json:"scripts"`
	Artifacts []scriptArtifact `json:"artifacts"`
}

type scriptArtifact struct {
	RelPath     string     `json:"rel_path"`
	Kind        brain.Kind `json:"kind"`
	Frontmatter jsonValue  `json:"frontmatter"`
	BodyLine    int        `json:"body_line"`
	TitleLine   int        `json:"title_line"`
	FirstH1     *string    `json:"first_h1"`
	ParseError  *string    `json:"parse_error"`
}

// runScripts answers for the first script at least. One that takes the child down is the last that it answers for.
func runScripts(view checks.View, scripts []string) []answer {
	request := scriptRequest{Brain: view.Dir(), Scripts: scripts, Artifacts: []scriptArtifact{}}
	for _, document := range checks.All[*brain.Document](view) {
		if !document.Auxiliary {
			request.Artifacts = append(request.Artifacts, forScripts(view, document))
		}
	}
	input, err := json.Marshal(request)
	var output []byte
	if err == nil {
		output, err = runPython(input)
	}
	var answers []answer
	for decoder := json.NewDecoder(bytes.NewReader(output)); len(answers) < len(scripts); {
		next := answer{script: scripts[len(answers)]}
		if decoder.Decode(&next) != nil {
			if err == nil {
				err = errors.New("python3 ended without an answer")
			}
			next.Error = err.Error()
			return append(answers, next)
		}
		answers = append(answers, next)
	}
	return answers
}

func runPython(input []byte) ([]byte, error) {
	limited, cancel := context.WithTimeout(context.Background(), extensionTimeLimit)
	defer cancel()
	python := exec.CommandContext(limited, pythonProgram(), "-B", "-c", extensionHost)
	python.Stdin, python.WaitDelay = bytes.NewReader(input), time.Second
	output, err := python.Output()
	switch {
	case errors.Is(err, exec.ErrNotFound):
		err = errors.New("none of python3, python and py is on PATH")
	case limited.Err() != nil:
		err = fmt.Errorf("it was still running at the limit of %s", extensionTimeLimit)
	}
	return output, err
}

// pythonProgram is the first of Python's usual names on PATH. On Windows, python3 is often only a link to the store.
func pythonProgram() string {
	names := []string{"python3", "python", "py"}
	if runtime.GOOS == "windows" {
		slices.Reverse(names)
	}
	for _, name := range names {
		if _, err := exec.LookPath(name); err == nil {
			return name
		}
	}
	return names[0]
}

// forScripts reads the file again, since the snapshot keeps nothing of exempt files.
func forScripts(view checks.View, document *brain.Document) scriptArtifact {
	artifact := scriptArtifact{RelPath: document.Path, Kind: document.Kind, Frontmatter: jsonValue{Kind: front.Map}}
	if document.Fault != nil {
		artifact.ParseError = &document.Fault.Message
	}
	data, err := view.Read(document.Path)
	if err != nil {
		return artifact
	}
	block := front.Parse(data)
	if block.Kind == front.Map {
		artifact.Frontmatter = jsonValue(block.Value)
	}
	artifact.BodyLine = block.BodyLine
	if heading, ok := markdown.FirstHeading(data, block.BodyStart()); ok {
		artifact.FirstH1, artifact.TitleLine = &heading.Text, heading.Line
	}
	return artifact
}

// A jsonValue is frontmatter as JSON, with every scalar as text.
type jsonValue front.Value

func (v jsonValue) MarshalJSON() ([]byte, error) {
	switch value := front.Value(v); value.Kind {
	case front.Scalar:
		return json.Marshal(value.Text)
	case front.List:
		entries := []jsonValue{}
		for _, entry := range value.List() {
			entries = append(entries, jsonValue(entry))
		}
		return json.Marshal(entries)
	case front.Map:
		members := map[string]jsonValue{}
		for _, member := range value.Members() {
			members[member.Key] = jsonValue(member)
		}
		return json.Marshal(members)
	}
	return []byte("null"), nil
}
