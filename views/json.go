package views

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"unicode/utf8"
)

// JSON writes one value, with every control character escaped.
func JSON[T any](out io.Writer, value T) error {
	var encoded bytes.Buffer
	encoder := json.NewEncoder(&encoded)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	if err := encoder.Encode(value); err != nil {
		return err
	}
	data, unescaped := encoded.Bytes(), func(r rune) bool { return r >= 0x7F && isControl(r) }
	for {
		i := bytes.IndexFunc(data, unescaped)
		if i < 0 {
			_, err := out.Write(data)
			return err
		}
		r, size := utf8.DecodeRune(data[i:])
		if _, err := fmt.Fprintf(out, `%s\u%04x`, data[:i], r); err != nil {
			return err
		}
		data = data[i+size:]
	}
}

// OrNull is nil for the empty text, which JSON shows as null.
func OrNull(text string) *string {
	if text == "" {
		return nil
	}
	return &text
}

// Each converts a list, and never gives nil, which JSON would show as null.
func Each[From, To any](list []From, convert func(From) To) []To {
	converted := make([]To, len(list))
	for i, item := range list {
		converted[i] = convert(item)
	}
	return converted
}

// orEmpty undoes OrNull.
func orEmpty(value *string) string {
	if value == nil {
		return ""
	}
	return *value
}
