package layer

import (
	"crypto/sha256"
	"encoding/hex"
	"slices"
	"strings"

	"brainwatch/model/markdown"
)

// hashes reports whether some files, one after another, have a SHA-256 that
// starts with digits: as they are, or as they were before a checkout added CRLF or a BOM.
func hashes(digits string, files ...[]byte) bool {
	asIs := sha256.Sum256(slices.Concat(files...))
	digits = strings.ToLower(digits)
	return strings.HasPrefix(hex.EncodeToString(asIs[:]), digits) || strings.HasPrefix(hashOf(files...), digits)
}

// hashOf is the SHA-256 of some files, one after another, whatever their line ends.
func hashOf(files ...[]byte) string {
	sum := sha256.New()
	for _, data := range files {
		sum.Write([]byte(asLF(data)))
	}
	return hex.EncodeToString(sum.Sum(nil))
}

// asLF also drops a BOM.
func asLF(data []byte) string {
	return strings.ReplaceAll(strings.TrimPrefix(string(data), markdown.BOM), "\r\n", "\n")
}
