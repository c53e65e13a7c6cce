package main

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestMCPPagesDecisionRecordsAcrossLogs(t *testing.T) {
	t.Parallel()
	c := connect(t, sandbox.New(t, `
-- app/adr/1-a.md --
Status: draft
-- docs/adr/1-b.md --
Status: accepted
`))
	c.call("decisions_list", `{"state": "proposed"}`, `{"path":"docs/adr","dialect":"line","records":[]}`)
	c.call("decisions_list", `{"offset": 1}`,
		`"records":[]},{"path":"docs/adr","dialect":"line","records":[{"id":"1-b"`)
	c.call("decisions_list", `{"state": "done"}`, `!not "done"`)
}
