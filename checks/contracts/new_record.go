package contracts

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/contracts"
	"brainwatch/model/dates"
	"brainwatch/model/markdown"
)

const (
	contractInput = "contract"
	kindInput     = "kind"

	realityKind = "reality"
	chosenKind  = "chosen"
)

var fieldPrompts = map[string]string{
	contracts.Invariant:    "what always holds",
	contracts.Scope:        "where it holds",
	contracts.Mechanism:    "what makes it hold",
	contracts.Evidence:     "what shows that it holds",
	contracts.Impossible:   "what it rules out",
	contracts.Verification: "how to check it",
	contracts.Enforcement:  "review-time, if no code can enforce it",
	contracts.LastRefined:  "the day of its last revision, as YYYY-MM-DD",
}

func newRecordAction(contract, kind string) checks.Action {
	inputs := []checks.Input{
		{
			Name: contractInput, Prompt: "the contract that it joins", Required: true, Default: contract,
			Type: checks.AsArtifact, Of: []string{"contract"},
		},
		{
			Name: kindInput, Prompt: "reality or chosen", Required: true, Default: kind, Check: checkKind,
			Choices: []checks.Choice{
				{Value: chosenKind, Label: "we decided it, and could decide otherwise"},
				{Value: realityKind, Label: "the world imposes it"},
			},
		},
	}
	for _, label := range contracts.Required {
		if label != contracts.Status && label != contracts.LastRefined {
			inputs = append(inputs, checks.Input{Name: label, Prompt: fieldPrompts[label], Required: true})
		}
	}
	inputs = append(inputs, checks.Input{Name: contracts.Enforcement, Prompt: fieldPrompts[contracts.Enforcement]})
	action := checks.NewAction("record", newRecord, inputs...)
	action.Inputs = slices.DeleteFunc(action.Inputs, func(in checks.Input) bool { return in.Name == checks.BodyInput })
	return action
}

func checkKind(_ checks.View, kind string) error {
	if kind != realityKind && kind != chosenKind {
		return fmt.Errorf("kind is %q, but must be reality or chosen", kind)
	}
	return nil
}

func newRecord(draft *checks.Draft, name string, values checks.Values) error {
	if strings.TrimSpace(values[checks.BodyInput]) != "" {
		return errors.New("a record has fields, and no body; give each as --set LABEL=TEXT")
	}
	file, err := contractWithSections(draft.View(), values[contractInput])
	if err != nil {
		return err
	}
	texts, err := byLabel(values.Without(contractInput, kindInput, checks.BodyInput))
	if err != nil {
		return err
	}
	if err := vetRecordName(draft, file, name); err != nil {
		return err
	}
	texts[contracts.Status] = provisional
	texts[contracts.LastRefined] = cmp.Or(texts[contracts.LastRefined], dates.FormatDay(draft.Now()))
	err = draft.Edit(file.Path, func(data []byte) ([]byte, error) {
		lines := styleOf(data, lastRecord(file.Contract)).record(name, texts)
		return insertRecord(data, file.Contract.SectionEnd(values[kindInput] == chosenKind), lines), nil
	})
	if err != nil {
		return err
	}
	return readsBack(draft.View(), file, name, len(file.Contract.Records)+1, texts)
}

func contractWithSections(view checks.View, pathOrName string) (*contracts.File, error) {
	file, err := contractNamed(view, strings.TrimSpace(pathOrName))
	if err != nil {
		return nil, err
	}
	switch fault := file.Contract.Fault; {
	case fault != nil:
		return nil, checks.Refuse("%s:%d: its records cannot be read: %s", file.Path, fault.Line, fault.Message)
	case file.Contract.RealityLine == 0:
		return nil, checks.Refuse("%s is in a local format, which has no section for a record", file.Path)
	}
	return file, nil
}

func vetRecordName(draft *checks.Draft, file *contracts.File, name string) error {
	for _, other := range file.Contract.Records {
		if other.Slug == contracts.Slug(name) {
			return checks.Refuse("%s:%d has the record %q already", file.Path, other.Line, other.Name)
		}
	}
	if !isPlainName(name) {
		draft.Remarkf("a name is easiest to annotate as words of letters and digits, joined by spaces or hyphens")
	}
	return nil
}

func lastRecord(contract *contracts.Contract) *contracts.Record {
	if len(contract.Records) == 0 {
		return &contracts.Record{}
	}
	return contract.Records[len(contract.Records)-1]
}

// insertRecord adds lines before the heading on line end, or for 0 at the end of the file.
func insertRecord(data []byte, end int, lines []string) []byte {
	var last markdown.Line
	for line := range markdown.Lines(data) {
		if line.Number == end {
			break
		}
		if strings.TrimSpace(string(line.Text)) != "" {
			last = line
		}
	}
	lines = append([]string{""}, lines...)
	if strings.TrimSpace(string(last.Text)) == "---" && end > 0 {
		lines = append(lines, "", "---")
	}
	if end == last.Number+1 {
		lines = append(lines, "")
	}
	return markdown.InsertLines(data, last.Number, lines...)
}
