package schema

import (
	"cmp"
	"encoding/json"
	"fmt"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"github.com/santhosh-tekuri/jsonschema/v6/kind"
	"golang.org/x/text/language"
	"golang.org/x/text/message"

	"brainwatch/model/front"
)

// sentence says what is wrong. Top, which may be absent, is the value that was checked.
func (b breach) sentence(top front.Value) string {
	if b.alternatives == nil {
		value, _ := locate(top, b.at)
		return subject(top, b.at) + " " + b.predicate(value)
	}
	var sentences []string
	for _, alternative := range b.alternatives {
		if sentence := alternative.sentence(top); !slices.Contains(sentences, sentence) {
			sentences = append(sentences, sentence)
		}
	}
	return subject(top, b.at) + " fits none of the schema's alternatives: " + strings.Join(sentences, "; or ")
}

// subject names a value, as in "links.home" or "entry 2 of tags".
func subject(top front.Value, at []string) string {
	if len(at) == 0 {
		return "the top level"
	}
	above, last := at[:len(at)-1], at[len(at)-1]
	if parent, _ := locate(top, above); parent.Kind == front.List {
		index, _ := strconv.Atoi(last)
		return fmt.Sprintf("entry %d of %s", index+1, subject(top, above))
	}
	if len(above) == 0 {
		return last
	}
	outer := subject(top, above)
	if strings.HasPrefix(outer, "entry ") {
		return last + " in " + outer
	}
	return outer + "." + last
}

func (b breach) predicate(value front.Value) string {
	switch failed := b.kind.(type) {
	case *kind.Required:
		return "is required, and missing"
	case *kind.DependentRequired:
		return "is required beside " + failed.Prop + ", and missing"
	case *kind.Dependency:
		return "is required beside " + failed.Prop + ", and missing"
	case *kind.AdditionalProperties, *kind.FalseSchema, *kind.PropertyNames:
		return "is not allowed by the schema"
	case *kind.Type:
		return fmt.Sprintf("is %s, and must be %s", describe(failed.Got, value), either(failed.Want, typeName))
	case *kind.Enum:
		return fmt.Sprintf("is %s, and must be %s", literal(failed.Got), either(failed.Want, literal))
	case *kind.Const:
		return fmt.Sprintf("is %s, and must be %s", literal(failed.Got), literal(failed.Want))
	case *kind.Format:
		return fmt.Sprintf("is %s, which is no valid %s%s", literal(failed.Got), failed.Want, sample(failed.Want))
	case *kind.Pattern:
		return fmt.Sprintf("is %q, which does not match %s", failed.Got, failed.Want)
	case *kind.UniqueItems:
		return fmt.Sprintf("has the same value as entries %d and %d", failed.Duplicates[0]+1, failed.Duplicates[1]+1)
	case *kind.Contains:
		return "lacks an entry of the form that the schema asks for"
	case *kind.Not:
		return "has a form that the schema rules out"
	case *kind.OneOf:
		return "fits several of the schema's alternatives, and must fit just one"
	}
	return cmp.Or(b.bound(), "breaks the schema: "+b.kind.LocalizedString(message.NewPrinter(language.English)))
}

// bound words the keywords that limit a size or a number, and is empty for others.
func (b breach) bound() string {
	size := func(got int, one, many, limit string, want int) string {
		if got == 1 {
			many = one
		}
		return fmt.Sprintf("has %d %s, and must have %s %d", got, many, limit, want)
	}
	number := func(got *big.Rat, limit string, want *big.Rat) string {
		return fmt.Sprintf("is %s, and must be %s %s", decimal(got), limit, decimal(want))
	}
	switch failed := b.kind.(type) {
	case *kind.MinLength:
		return size(failed.Got, "character", "characters", "at least", failed.Want)
	case *kind.MaxLength:
		return size(failed.Got, "character", "characters", "at most", failed.Want)
	case *kind.MinItems:
		return size(failed.Got, "entry", "entries", "at least", failed.Want)
	case *kind.MaxItems:
		return size(failed.Got, "entry", "entries", "at most", failed.Want)
	case *kind.MinProperties:
		return size(failed.Got, "key", "keys", "at least", failed.Want)
	case *kind.MaxProperties:
		return size(failed.Got, "key", "keys", "at most", failed.Want)
	case *kind.Minimum:
		return number(failed.Got, "at least", failed.Want)
	case *kind.Maximum:
		return number(failed.Got, "at most", failed.Want)
	case *kind.ExclusiveMinimum:
		return number(failed.Got, "more than", failed.Want)
	case *kind.ExclusiveMaximum:
		return number(failed.Got, "less than", failed.Want)
	case *kind.MultipleOf:
		return number(failed.Got, "a multiple of", failed.Want)
	}
	return ""
}

func decimal(number *big.Rat) string {
	digits, _ := number.FloatPrec()
	return number.FloatString(digits)
}

func describe(jsonType string, value front.Value) string {
	switch {
	case value.Kind != front.Scalar:
		return typeName(jsonType)
	case jsonType == "string":
		return fmt.Sprintf("the text %q", value.Text)
	}
	return "the " + jsonType + " " + value.Text
}

func typeName(jsonType string) string {
	switch jsonType {
	case "string":
		return "text"
	case "integer":
		return "a whole number"
	case "number":
		return "a number"
	case "boolean":
		return "true or false"
	case "array":
		return "a list"
	case "object":
		return "a map"
	}
	return jsonType
}

func sample(format string) string {
	switch format {
	case "date":
		return " (such as 2026-01-31)"
	case "date-time":
		return " (such as 2026-01-31T09:30:00Z)"
	case "time":
		return " (such as 09:30:00Z)"
	}
	return ""
}

func literal(value any) string {
	switch value := value.(type) {
	case string:
		return strconv.Quote(value)
	case []any:
		return "a list"
	case map[string]any:
		return "a map"
	}
	text, _ := json.Marshal(value) // a number, a boolean or null
	return string(text)
}

// longestChoice keeps a message about a long enum readable.
const longestChoice = 12

func either[T any](values []T, spell func(T) string) string {
	var words []string
	for _, value := range values {
		if word := spell(value); !slices.Contains(words, word) {
			words = append(words, word)
		}
	}
	if len(words) > longestChoice {
		words = append(words[:longestChoice-1], fmt.Sprintf("one of %d more", len(words)-longestChoice+1))
	}
	if len(words) < 2 {
		return cmp.Or(strings.Join(words, ""), "absent")
	}
	return strings.Join(words[:len(words)-1], ", ") + " or " + words[len(words)-1]
}
