//go:build linux

package main

import (
	"fmt"
	"math"
	"time"
)

// A figure is the result of one measurement.
type figure struct {
	amount float64
	unit   string
	from   string // the two sides of a ratio
}

func ratio(a, b time.Duration) figure {
	return figure{float64(a) / float64(b), "×", fmt.Sprintf("%v, %v", threeDigits(a), threeDigits(b))}
}

func megabytes(bytes int64) figure { return figure{amount: float64(bytes) / 1e6, unit: " MB"} }

func milliseconds(d time.Duration) figure { return figure{amount: d.Seconds() * 1000, unit: " ms"} }

func threeDigits(d time.Duration) time.Duration {
	unit := time.Duration(1)
	for d/unit >= 1000 {
		unit *= 10
	}
	return d.Round(unit)
}

func printHeader() {
	fmt.Println("| work | measured | figure | bound | |\n| --- | --- | --- | --- | --- |")
}

func atMost(bound float64, f figure, work string) {
	printRow(work, f, "at most", bound, f.amount <= bound)
}

func atLeast(bound float64, f figure, work string) {
	printRow(work, f, "at least", bound, f.amount >= bound)
}

func under(bound float64, f figure, work string) { printRow(work, f, "under", bound, f.amount < bound) }

func printRow(work string, f figure, relation string, bound float64, met bool) {
	verdict := "**missed**"
	if met {
		verdict = "met"
	}
	limit := fmt.Sprintf("%s %g%s", relation, bound, f.unit)
	fmt.Printf("| %s | %s | %.4g%s | %s | %s |\n", work, f.from, math.Round(f.amount*100)/100, f.unit, limit, verdict)
}
