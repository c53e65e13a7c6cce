package contracts

import (
	"fmt"

	"brainwatch/checks"
	"brainwatch/model/dates"
)

const starterText = `# Project invariants

## Reality-based invariants

## Chosen invariants

### Contracts say only what holds

**Invariant:** Every record in this repository describes the code as it is.

**Scope:** All contracts.

**Mechanism:** A change that breaks a record changes the record too.

**Evidence:** None yet.

**Impossible if true:** A record that the code contradicts.

**Verification:** Run ` + "`brainwatch contracts scope`" + ` on a change, and read what it lists.

**Enforcement:** review-time

**Status:** provisional

**Last refined:** %s
`

func start(draft *checks.Draft) error {
	return draft.Create(rootContract, fmt.Appendf(nil, starterText, dates.FormatDay(draft.Now())))
}
