package likeness

import "testing"

func TestTheShareIsOfTheLongerText(t *testing.T) {
	for _, c := range []struct {
		a, b string
		want float64
	}{
		{"a\nb\n", "b\r\na", 1},
		{"a\nb\n", "a\nb\nc\nd\n", 0.5},
		{"a\na\na\nb\n", "a\nc\nc\nc\n", 0.25},
		{"a\n", "a\nb\nc\n", 0},
		{"", "", 0},
	} {
		if got := Of(c.a).Share(Of(c.b)); got != c.want {
			t.Errorf("%q and %q: got %v, want %v", c.a, c.b, got, c.want)
		}
	}
}
