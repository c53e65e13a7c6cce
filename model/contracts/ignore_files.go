package contracts

import "slices"

// IgnoreFiles names the files, at the root, that list paths that are not scanned.
func IgnoreFiles() []string { return slices.Clone(ignoreFiles) }
