package instructions_test

import (
	"testing"

	"brainwatch/model/instructions"
	"brainwatch/model/markdown"
)

func TestAnExtensionAloneIsNoPath(t *testing.T) {
	found := instructions.ReadBody([]byte("Use `.tsx`, as `app.tsx` does."), markdown.Start{}).References()
	if len(found) != 1 || found[0].Target != "app.tsx" {
		t.Errorf("found %v, want app.tsx alone", found)
	}
}
