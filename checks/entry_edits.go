package checks

import (
	"fmt"
	"slices"
	"strings"
)

// The signs that end a key among the Values of a Set, to add entries to its list or to remove them.
// The value then has one entry on each line.
const (
	AddSign    = "+"
	RemoveSign = "-"
)

// CutSign parts a key from its AddSign or RemoveSign, if it has one.
func CutSign(signed string) (key, sign string) {
	for _, sign := range []string{AddSign, RemoveSign} {
		if key, found := strings.CutSuffix(signed, sign); found {
			return key, sign
		}
	}
	return signed, ""
}

// Entries are those that a key with a sign adds or removes.
func (v Values) Entries(signed string) []string {
	if v[signed] == "" {
		return nil
	}
	return strings.Split(v[signed], "\n")
}

// Assignments reads arguments of the forms KEY=VALUE, KEY+=VALUE and KEY-=VALUE.
func Assignments(arguments []string) (Values, error) {
	values := Values{}
	for _, argument := range arguments {
		signed, value, ok := strings.Cut(argument, "=")
		key, sign := CutSign(signed)
		entry := strings.TrimSpace(value)
		switch {
		case !ok || key == "":
			return nil, fmt.Errorf("%q is not of the form key=value", argument)
		case sign == "":
			values[key] = value
			continue
		case entry == "" || strings.ContainsAny(entry, "\r\n"):
			return nil, fmt.Errorf("%s= takes one entry of the list, on one line", signed)
		}
		values[signed] = strings.Join(append(values.Entries(signed), entry), "\n")
		isAdded := slices.Contains(values.Entries(key+AddSign), entry)
		if isAdded && slices.Contains(values.Entries(key+RemoveSign), entry) {
			return nil, fmt.Errorf("%q is both added to %s and removed from it", entry, key)
		}
	}
	return values, nil
}
