//go:build unix

package tui

import (
	"fmt"
	"strings"
	"syscall"
	"testing"
	"time"

	"brainwatch/checks"
	"brainwatch/internal/sandbox"
)

// BenchmarkKeyToFrameInTheTree presses keys in 10,000 threads of four files each. It reports CPU time too,
// which a busy machine does not inflate. Matching runs off the loop, and is timed apart.
func BenchmarkKeyToFrameInTheTree(b *testing.B) {
	h := start(b, sandbox.New(b, smallBrain), 200, 55)
	h.keys("2")
	items := []item{heading("Active")}
	for i := range 50_000 {
		artifact := &checks.Artifact{ID: fmt.Sprint("t", i), Type: "thread", Status: "active"}
		row := artifactItem(artifact.ID, artifact)
		row.Depth = min(i%5, 1)
		row.addColumns(checks.Row{Artifact: artifact})
		items = append(items, row)
	}
	linkBranches(items)
	alignColumns(items)
	h.current().replace(content{items: items}, matching(items, ""), "")
	pressing := func(keys string) func(int) {
		names := strings.Fields(keys)
		return func(i int) {
			h.Update(keyNamed(names[i%len(names)]))
			h.View()
		}
	}
	const filter = "status:active t"
	matched := matching(items, filter)
	timeCPU(b, "moving", pressing("j j k"))
	timeCPU(b, "folding", pressing("z"))
	timeCPU(b, "folding-all", pressing("Z"))
	timeCPU(b, "matching", func(int) { matching(items, filter) })
	timeCPU(b, "showing-matches", func(int) {
		h.current().replace(h.current().content, matched, filter)
		h.View()
	})
	h.keys("/")
	timeCPU(b, "typing", pressing("t"))
}

func timeCPU(b *testing.B, name string, step func(i int)) {
	used := func() time.Duration {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
	}
	b.Run(name, func(b *testing.B) {
		before := used()
		for i := 0; b.Loop(); i++ {
			step(i)
		}
		b.ReportMetric((used()-before).Seconds()*1000/float64(b.N), "cpu-ms/op")
	})
}
