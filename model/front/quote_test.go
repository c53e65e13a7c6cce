package front

import "testing"

func TestATextThatLooksLikeAnotherTypeIsQuoted(t *testing.T) {
	for _, text := range []string{
		"2026", "0", "-1", "1_000", "1:30", "0o7", "0x1F", "1e3", ".5", "yes", "Off", "~", "=",
		"2026-12-01", "2026-02-30",
		"2026-12-01 25:00:00", "2026-12-01T10:00:00Z", "2026-12-01 10:00:00 +99",
	} {
		if got := Quote(text); got != `"`+text+`"` {
			t.Errorf("%s is written as %s", text, got)
		}
	}
	for _, text := range []string{"2026 plans", "2026-12-01-cache", "2026-12-01 or later", "1.2.3", "yes please"} {
		if got := Quote(text); got != text {
			t.Errorf("%s is written as %s", text, got)
		}
	}
}

func TestADateStaysBareWhereItIsMeantAsOne(t *testing.T) {
	setDate := func(text string) edit {
		return func(d Dialect, data []byte) ([]byte, error) { return d.SetDate(data, "a", text) }
	}
	for _, c := range []struct {
		dialect Dialect
		before  string
		edit    edit
		after   string
	}{
		{YAML, "a: null", setDate("2026-12-01"), "a: 2026-12-01"},
		{YAML, "a: 'x'", setDate("2026-12-01"), "a: '2026-12-01'"},
		{YAML, "a: null", setDate("2026-12-01T25:00:00Z"), `a: "2026-12-01T25:00:00Z"`},
		{YAML, "a: 2025-01-01", set("a", "2026-12-01"), "a: 2026-12-01"},
		{YAML, "a: 2025-01-01T10:00:00Z", set("a", "2026-12-01T10:00:00Z"), `a: "2026-12-01T10:00:00Z"`},
		{LenientYAML, "a: x", set("a", "2026-12-01T10:00:00Z"), "a: 2026-12-01T10:00:00Z"},
	} {
		if got, err := c.edit(c.dialect, []byte(c.before)); err != nil || string(got) != c.after {
			t.Errorf("%q became %q, %v; want %q", c.before, got, err, c.after)
		}
	}
}

func TestALiteralStaysBareOnlyIfItIsOne(t *testing.T) {
	for text, want := range map[string]string{"1.5": "1.5", "true": "true", "yes": `"yes"`, "b: c": `"b: c"`} {
		if got, err := YAML.SetLiteral([]byte("a: null"), "a", text); err != nil || string(got) != "a: "+want {
			t.Errorf("%s is written as %q, %v", text, got, err)
		}
		if got, err := YAML.SetLiterals([]byte("a: []"), "a", []string{text}); err != nil ||
			string(got) != "a: ["+want+"]" {
			t.Errorf("%s is listed as %q, %v", text, got, err)
		}
	}
}
