package nearest

import "testing"

func TestOnlyOneCandidateWithinTwoEditsIsAnAnswer(t *testing.T) {
	answers := map[string]string{"Propsed": "proposed", "darft": "draft", "dept": "", "closes": "", "x": ""}
	for word, want := range answers {
		if got, _ := Only(word, []string{"proposed", "draft", "closed", "close"}); got != want {
			t.Errorf("%q gives %q, want %q", word, got, want)
		}
	}
}
