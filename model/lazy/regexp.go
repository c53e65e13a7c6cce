// Package lazy keeps work out of package initialisation, which every run of the program pays for.
package lazy

import (
	"regexp"
	"sync"
)

// Regexp compiles an expression on first use. It is for the costly ones: a Unicode class or a long repetition.
func Regexp(expression string) func() *regexp.Regexp {
	return sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(expression) })
}
