package schema

import (
	"encoding/json"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"brainwatch/model/front"
)

// nulls says what becomes of a map's null members.
type nulls bool

const (
	keepNulls nulls = true
	dropNulls nulls = false
)

// typed returns a value as JSON would hold it. Of a repeated key the last counts.
func typed(value front.Value, policy nulls) any {
	switch value.Kind {
	case front.Map:
		members := make(map[string]any, len(value.Members()))
		for _, member := range value.Members() {
			if member.Kind == front.Null && policy == dropNulls {
				delete(members, member.Key)
			} else {
				members[member.Key] = typed(member, policy)
			}
		}
		return members
	case front.List:
		entries := make([]any, len(value.List()))
		for i, entry := range value.List() {
			entries[i] = typed(entry, policy)
		}
		return entries
	case front.Scalar:
		if value.IsPlain() {
			return resolve(value.Text)
		}
		return value.Text
	}
	return nil
}

var (
	integer = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^([-+]?[0-9]+|0o[0-7]+|0x[0-9a-fA-F]+)$`)
	})
	float = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[-+]?((\.[0-9]+|[0-9]+(\.[0-9]*)?)([eE][-+]?[0-9]+)?|\.(inf|Inf|INF))$`)
	})
)

// resolve types a scalar without quotes as YAML 1.2's core schema does: a date and "yes" are text, and 012 is twelve.
// JSON has no number for .nan, so that stays text, and infinity is the largest number that it has.
func resolve(text string) any {
	switch text {
	case "true", "True", "TRUE":
		return true
	case "false", "False", "FALSE":
		return false
	}
	switch {
	case text == "" || !strings.ContainsAny(text[:1], "+-.0123456789"):
	case integer().MatchString(text):
		base := 10
		if strings.ContainsAny(text, "ox") {
			base = 0
		}
		number, _ := new(big.Int).SetString(text, base)
		return json.Number(number.String())
	case float().MatchString(text):
		// The only error left is one of range, which comes with an infinity.
		number, _ := strconv.ParseFloat(strings.Replace(strings.ToLower(text), ".inf", "inf", 1), 64)
		return max(-math.MaxFloat64, min(number, math.MaxFloat64))
	}
	return text
}
