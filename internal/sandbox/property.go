package sandbox

import (
	"flag"
	"os"
	"strconv"
	"testing"

	"pgregory.net/rapid"
)

// Sized is the size of a test's input: the full one, or the small one under -short.
func Sized(full, small int) int {
	if testing.Short() {
		return small
	}
	return full
}

// Property runs a property a number of times from a fixed seed,
// and then some more from $BRAINWATCH_SEED if that is set.
func Property(t rapid.TB, runs int, property func(*rapid.T)) {
	t.Helper()
	checkFrom(t, "1", runs, property)
	if seed := os.Getenv("BRAINWATCH_SEED"); seed != "" {
		t.Logf("BRAINWATCH_SEED=%s", seed)
		checkFrom(t, seed, runs/4+1, property)
	}
}

func checkFrom(t rapid.TB, seed string, runs int, property func(*rapid.T)) {
	t.Helper()
	if testing.Short() {
		runs = max(runs, 5) // rapid then makes a fifth as many, rounded down
	}
	settings := map[string]string{"seed": seed, "checks": strconv.Itoa(runs), "nofailfile": "true", "shrinktime": "5s"}
	for name, value := range settings {
		if err := flag.Set("rapid."+name, value); err != nil {
			t.Fatalf("rapid.%s cannot be %q: %v", name, value, err)
		}
	}
	rapid.Check(t, property)
}
