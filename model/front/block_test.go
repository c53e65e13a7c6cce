package front

import (
	"strings"
	"testing"
)

func TestAFaultIsOnTheLineToEdit(t *testing.T) {
	for source, line := range map[string]int{
		"a: b: c\n": 2, "a: 1\nb: @x\n": 3, "a: 1\nb:\n\t- x\n": 4, "a: 1\nb: [x\nc: 2\n": 3, "a: 1\nb: \"x\nc: 2\n": 3,
		"a: 1\nb: *nowhere\n": 3, "a:\n  - x\n b: 1\n": 4, "a: 1\nb:2\nc: 3\n": 3, "- a\n": 2,
	} {
		if fault := Parse([]byte("---\n" + source + "---\n")).Fault; fault == nil || fault.Line != line {
			t.Errorf("%q gives %v, want a fault on line %d", source, fault, line)
		}
	}
}

func TestValuesStayText(t *testing.T) {
	const opening = "\uFEFF\n<!-- a\n-->\n--- \r\n"
	block := Parse([]byte(opening + "a: 0012\r\nb: 1.10\r\nc: 2024-1-5\r\nd: yes\r\ne: ~\r\n---\r\n"))
	var got []string
	for _, member := range block.Members() {
		got = append(got, member.Text)
	}
	if want := "0012|1.10|2024-1-5|yes|"; strings.Join(got, "|") != want || block.Get("a").Line != 5 {
		t.Errorf("read %q with a on line %d, want %q on line 5", got, block.Get("a").Line, want)
	}
}
