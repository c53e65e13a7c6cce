//go:build linux

// Command bench measures brainwatch against the bounds in docs/performance.md, as ratios taken in one run.
package main

import (
	"flag"
	"fmt"
	"log"
	"slices"
	"time"
)

var (
	binary    = flag.String("bin", "bin/brainwatch", "the binary to measure")
	generator = flag.String("generator", "../shared/bench/corpus", "the script that writes a brain or a vault of a size")
	corpora   = flag.String("corpora", "bin/corpora", "where corpora are kept between runs")
	script    = flag.String("verify-tree", "", "the original verify-tree.py, to compare with")
	invar     = flag.String("invar", "", "a clone of infinite-system/invar, to compare with its checker")
	only      = flag.String("only", "", "run one group: cold, scale, growth, edit, dashboard, plan, rebuild or contracts")
)

func main() {
	flag.Parse()
	log.SetFlags(0)
	fmt.Println("| work | measured | figure | bound | |\n| --- | --- | --- | --- | --- |")
	for _, group := range []struct {
		name string
		run  func()
	}{{"cold", cold}, {"scale", scale}, {"growth", growth}, {"edit", edits}, {"dashboard", dashboard}, {"plan", plan}, {"rebuild", rebuild}, {"contracts", contracts}} {
		if *only == "" || *only == group.name {
			group.run()
		}
	}
}

func must(err error) {
	if err != nil {
		log.Fatal(err)
	}
}

func value[T any](result T, err error) T {
	must(err)
	return result
}

func atMost(work, measured string, figure, bound float64, unit string) {
	row(work, measured, figure, fmt.Sprintf("≤ %g%s", bound, unit), unit, figure <= bound)
}

func atLeastTimes(work, measured string, ratio, bound float64) {
	row(work, measured, ratio, fmt.Sprintf("≥ %g×", bound), "×", ratio >= bound)
}

func row(work, measured string, figure float64, bound, unit string, met bool) {
	fmt.Printf("| %s | %s | %.4g%s | %s | %s |\n", work, measured, float64(int(figure*100))/100, unit, bound, map[bool]string{true: "met", false: "MISSED"}[met])
}

func against(a, b time.Duration) (string, float64) {
	round := func(d time.Duration) time.Duration {
		unit := time.Duration(1)
		for d/unit >= 1000 {
			unit *= 10
		}
		return d.Round(unit)
	}
	return fmt.Sprintf("%v against %v", round(a), round(b)), float64(a) / float64(b)
}

func median(times []time.Duration) time.Duration {
	return slices.Sorted(slices.Values(times))[len(times)/2]
}

// race runs some pieces of work in turns, after a round to warm the caches, and gives the median time of each.
func race(rounds int, works ...func()) []time.Duration {
	times := make([][]time.Duration, len(works))
	for range rounds + 1 {
		for i, work := range works {
			began := time.Now()
			work()
			times[i] = append(times[i], time.Since(began))
		}
	}
	medians := make([]time.Duration, len(works))
	for i := range works {
		medians[i] = median(times[i][1:])
	}
	return medians
}
