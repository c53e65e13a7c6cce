package markdown

import (
	"path/filepath"
	"slices"
	"strings"
)

var extensions = []string{".md", ".markdown", ".mdc", ".mdx"}

// IsFile reports whether a file's name has one of Markdown's extensions, in any letter case.
func IsFile(name string) bool {
	return slices.Contains(extensions, strings.ToLower(filepath.Ext(name)))
}
