package agent

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"
)

func TestAnyShapeOfResultIsBoundedAndSaysWhatIsMissing(t *testing.T) {
	long, wide := `"`+strings.Repeat(`é\u0001😀`, 20_000)+`"`, ""
	for i := range 5000 {
		wide += fmt.Sprintf(`"key%d":"value",`, i)
	}
	for member, want := range map[string]string{
		long: "big: the last",
		`[` + strings.Repeat(`"entry",`, 9999) + `"entry"]`: "of 10000 entries",
		`[{"id":1,"text":` + long + `},2]`:                  "big[0].text: the last",
		`{` + wide + `"z":1}`:                               "other members",
		`{` + long + `:1}`:                                  ": all",
		strings.Repeat("9", 30_000):                         "big: all",
	} {
		got, err := bound(json.RawMessage(`{"ok":false,"big":` + member + `}`))
		var read struct {
			OK      *bool
			LeftOut []string `json:"left_out"`
		}
		if err = errors.Join(err, json.Unmarshal(got, &read)); err != nil || len(got) > maxResult || read.OK == nil {
			t.Errorf("%.30s gave %d bytes, ok %v, %v", member, len(got), read.OK, err)
		}
		if said := strings.Join(read.LeftOut, "\n"); !strings.Contains(said, want) {
			t.Errorf("%.30s says %s, want %s", member, said, want)
		}
	}
	if got := boundError(errors.New(long)).Error(); len(got) > maxResult || !strings.Contains(got, "left out") {
		t.Errorf("a long error has %d bytes", len(got))
	}
}

func TestPagesHoldEveryEntryOnceBesideALargeMember(t *testing.T) {
	type answer struct {
		Entries []string
		Other   string
		Page
	}
	var all []string
	for i := range 300 {
		all = append(all, fmt.Sprint(i, strings.Repeat("x", i*7%900)))
	}
	for _, other := range []string{"", strings.Repeat("y", 15_000), strings.Repeat("y", 90_000)} {
		var seen []string
		for offset := new(0); offset != nil; {
			encoded, _ := encode(paged(all, Paging{maxLimit, *offset}, func(part []string, page Page) answer {
				return answer{part, other, page}
			}))
			bounded, err := bound(encoded)
			var got answer
			if err = errors.Join(err, json.Unmarshal(bounded, &got)); err != nil || len(bounded) > maxResult {
				t.Fatalf("a page has %d bytes: %v", len(bounded), err)
			}
			seen, offset = append(seen, got.Entries...), got.NextOffset
		}
		if !slices.Equal(seen, all) {
			t.Errorf("beside %d bytes the pages hold %d of %d entries", len(other), len(seen), len(all))
		}
	}
}
