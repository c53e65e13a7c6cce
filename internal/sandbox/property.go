package sandbox

import (
	"flag"
	"os"
	"strconv"

	"pgregory.net/rapid"
)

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
	settings := map[string]string{"seed": seed, "checks": strconv.Itoa(runs), "nofailfile": "true", "shrinktime": "5s"}
	for name, value := range settings {
		if err := flag.Set("rapid."+name, value); err != nil {
			t.Fatalf("rapid.%s cannot be %q: %v", name, value, err)
		}
	}
	rapid.Check(t, property)
}
