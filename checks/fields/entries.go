package fields

import (
	"fmt"
	"slices"
	"strings"

	"brainwatch/checks"
	"brainwatch/model/front"
)

// EditEntries adds entries to a key's list, or removes them, as the sign says. What is so already changes nothing.
func EditEntries(key, sign string, entries []string) Step {
	edit := addEntry
	if sign == checks.RemoveSign {
		edit = removeEntry
	}
	return func(d front.Dialect, data []byte) (_ []byte, err error) {
		for _, entry := range entries {
			data, err = edit(d, data, key, entry)
			if err != nil {
				return nil, err
			}
		}
		return data, nil
	}
}

// NoList is the step for a key that is asked to gain or lose an entry, and can hold only one value.
func NoList(key string) Step {
	return func(front.Dialect, []byte) ([]byte, error) {
		return nil, fmt.Errorf("%s holds one value, not a list; change it with %[1]s=VALUE", key)
	}
}

func addEntry(d front.Dialect, data []byte, key, entry string) ([]byte, error) {
	if indexOfEntry(d.Parse(data).Get(key), entry) >= 0 {
		return data, nil
	}
	return d.Append(data, key, entry)
}

func removeEntry(d front.Dialect, data []byte, key, entry string) (_ []byte, err error) {
	for err == nil {
		list := d.Parse(data).Get(key)
		switch i := indexOfEntry(list, entry); {
		case i < 0:
			return data, nil
		case list.WithWikiLinks().Kind != front.List:
			return d.SetList(data, key, nil)
		default:
			data, err = d.RemoveAt(data, front.At(key).Index(i))
		}
	}
	return nil, err
}

// indexOfEntry knows a link that is a map by its uri, and a wikilink by its target.
func indexOfEntry(list front.Value, entry string) int {
	return slices.IndexFunc(list.WithWikiLinks().List(), func(value front.Value) bool {
		if value.Kind == front.Map {
			value = value.Get("uri")
		}
		return unlinked(value.Text) == unlinked(entry)
	})
}

func unlinked(text string) string {
	text = strings.TrimSpace(text)
	if !strings.HasPrefix(text, "[[") || !strings.HasSuffix(text, "]]") {
		return text
	}
	target, _, _ := strings.Cut(text[2:len(text)-2], "|")
	return target
}
