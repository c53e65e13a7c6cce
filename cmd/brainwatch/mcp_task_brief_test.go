package main

import (
	"testing"

	"brainwatch/internal/sandbox"
)

func TestMCPBriefsAndChecksTheTaskAsItIsNow(t *testing.T) {
	t.Parallel()
	b := sandbox.Demo(t)
	c := connect(t, b)
	c.call("task_brief", `{}`, `State of the task: `)
	c.call("task_brief", `{"budget_lines": 7}`, `"budget":7`)
	c.call("task_brief", `{"prompt": "nosuch"}`, "!there is no prompt")
	b.Write("stray.txt", "outside\n")
	c.call("task_check", `{}`, `"file":"stray.txt"`)
	b.Edit("rm .ai/local/state/current.yaml")
	c.call("task_check", `{}`, `"task":null`)
	c.call("task_brief", `{}`, "There is no task")
}
