// Package version knows which release of brainwatch is running.
package version

import "runtime/debug"

// release is set by the Makefile, to a tag or a commit; other builds take theirs from the build info.
var release string

// String is empty where the build has recorded nothing.
func String() string {
	if info, ok := debug.ReadBuildInfo(); ok && release == "" {
		return info.Main.Version
	}
	return release
}
