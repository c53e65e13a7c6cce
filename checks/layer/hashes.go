package layer

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"brainwatch/model/markdown"
)

// hashes reports whether some files, one after another, have a SHA-256 that
// starts with digits: as they are, or as they were before a checkout added CRLF or a BOM.
func hashes(digits string, files ...[]byte) bool {
	asIs, normalised := sha256.New(), sha256.New()
	for _, data := range files {
		asIs.Write(data)
		normalised.Write(bytes.ReplaceAll(bytes.TrimPrefix(data, []byte(markdown.BOM)), []byte("\r\n"), []byte("\n")))
	}
	matches := func(sum []byte) bool { return strings.HasPrefix(hex.EncodeToString(sum), strings.ToLower(digits)) }
	return matches(asIs.Sum(nil)) || matches(normalised.Sum(nil))
}
