package kinds

import (
	"fmt"
	"strconv"
	"strings"
)

// A series is the ids that have one prefix before their number.
type series struct {
	// prefix and width are those of the highest.
	prefix         string
	highest, width int
	size           int
}

// nextNumbered continues the largest series, if most of the ids end in a number. A subtask's 12.1 thus starts none.
func nextNumbered(ids []string) (string, bool) {
	all, largest, numbered := map[string]*series{}, new(series), 0
	for _, id := range ids {
		prefix := strings.TrimRight(id, "0123456789")
		number, err := strconv.Atoi(id[len(prefix):])
		if err != nil {
			continue
		}
		numbered++
		own := all[strings.ToLower(prefix)]
		if own == nil {
			own = new(series)
			all[strings.ToLower(prefix)] = own
		}
		own.size++
		if number >= own.highest {
			own.prefix, own.highest, own.width = prefix, number, len(id)-len(prefix)
		}
		if own.size > largest.size || own.size == largest.size && len(own.prefix) < len(largest.prefix) {
			largest = own
		}
	}
	return fmt.Sprintf("%s%0*d", largest.prefix, largest.width, largest.highest+1), 2*numbered > len(ids)
}
