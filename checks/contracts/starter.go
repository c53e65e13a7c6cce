package contracts

import (
	"fmt"

	"brainwatch/checks"
	"brainwatch/model/dates"
)

// sampleSections takes the name of its record, what that speaks of, its scope and the day.
const sampleSections = `## Reality-based invariants

## Chosen invariants

### %s

**Invariant:** Every record in %s describes the code as it is.

**Scope:** %s.

**Mechanism:** A change that breaks a record changes the record too.

**Evidence:** None yet.

**Impossible if true:** A record that the code contradicts.

**Verification:** Run ` + "`brainwatch contracts scope`" + ` on a change, and read what it lists.

**Enforcement:** review-time

**Status:** provisional

**Last refined:** %s
`

func start(draft *checks.Draft) error {
	const name = "Contracts say only what holds"
	sections := fmt.Sprintf(sampleSections, name, "this repository", "All contracts", dates.FormatDay(draft.Now()))
	return draft.Create(rootContract, []byte("# Project invariants\n\n"+sections))
}
