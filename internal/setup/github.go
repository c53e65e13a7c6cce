package setup

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"gopkg.in/yaml.v3"

	"brainwatch/model/markdown"
)

const (
	gitHub       = "github"
	workflowFile = ".github/workflows/brainwatch.yml"
	addressForm  = "OWNER/NAME@REF"
)

const workflowText = `name: brainwatch

on: pull_request

permissions:
  contents: read

jobs:
  brainwatch:
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the merge base, and the history that some checks read
          persist-credentials: false
      # Annotates the new findings, and writes what changed to the job's summary.
      - uses: %s
        with:
          since: origin/${{ github.base_ref }}
`

var (
	// actionAddress allows nothing that YAML or an expression would read as more than text.
	actionAddress = regexp.MustCompile(`^[A-Za-z0-9][\w-]*/[\w.-]+@\w[\w./+-]*$`)
	usesAction    = regexp.MustCompile(`(?m)^[ \t-]*uses:[ \t]*["']?([^\s"'@]+@[^\s"']+)`)
)

func checkAddress(from string, needed bool) error {
	switch {
	case !needed && from != "":
		return errors.New("--from is only for `setup github`")
	case needed && from == "":
		return fmt.Errorf("`setup github` needs --from %s: brainwatch's repository, and a tag or commit", addressForm)
	case needed && !actionAddress.MatchString(from):
		return fmt.Errorf("--from is %q, not of the form %s", from, addressForm)
	}
	return nil
}

// workflow takes any workflow of that name for done when there is no address, as in a listing.
func (e *editor) workflow() error {
	if e.from == "" && !e.exists(workflowFile) {
		e.remarkf("It needs --from %s, the address of brainwatch's own repository.", addressForm)
	}
	return e.edit(workflowFile, func(data []byte) ([]byte, error) {
		if len(data) == 0 {
			return fmt.Appendf(nil, workflowText, cmp.Or(e.from, addressForm)), nil
		}
		if err := yaml.Unmarshal(data, new(yaml.Node)); err != nil {
			return nil, fmt.Errorf("it does not parse as YAML: %s", strings.TrimPrefix(err.Error(), "yaml: "))
		}
		if e.from == "" {
			return data, nil
		}
		return withAddress(data, e.from)
	})
}

// withAddress points a workflow at from: where it uses that repository, or is just as we wrote it for another.
func withAddress(data []byte, from string) ([]byte, error) {
	repository, _, _ := strings.Cut(from, "@")
	plain := strings.ReplaceAll(strings.TrimPrefix(string(data), markdown.BOM), "\r\n", "\n")
	for _, match := range usesAction.FindAllSubmatchIndex(data, -1) {
		address := string(data[match[2]:match[3]])
		used, _, _ := strings.Cut(address, "@")
		if strings.EqualFold(used, repository) || plain == fmt.Sprintf(workflowText, address) {
			return markdown.Replace(data, markdown.Span{Start: match[2], End: match[3]}, from), nil
		}
	}
	return nil,
		fmt.Errorf("it is a workflow that does not use %s; add the step `uses: %s`, or move it", repository, from)
}
