package store

import (
	"bytes"
	"compress/gzip"
	"encoding/base64"
	"encoding/json"
	"io"
	"regexp"
)

// Other tools walk a repository without asking git what it ignores. What the store keeps
// must not look to them like a contract or an annotation, least of all an outdated one.

const packedSuffix = ".b64.gz"

// pack hides text from scanners. Gzip alone would store short or random input as it is.
func pack(data []byte) []byte {
	var packed bytes.Buffer
	zipper := gzip.NewWriter(&packed)
	_, _ = zipper.Write(base64.StdEncoding.AppendEncode(nil, data)) // a Buffer cannot fail
	_ = zipper.Close()
	return packed.Bytes()
}

func unpack(packed []byte) ([]byte, error) {
	zipped, err := gzip.NewReader(bytes.NewReader(packed))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(base64.NewDecoder(base64.StdEncoding, zipped))
}

var (
	annotationStart = regexp.MustCompile(`(?i)(invariant):`)
	scannedFor      = regexp.MustCompile(`(?i)invariant:|\.invariants\.md`)
)

// encode is JSON in which no string reads as an annotation.
func encode[T Entry | markIndex](value T) ([]byte, error) {
	data, err := json.Marshal(value)
	return annotationStart.ReplaceAll(data, []byte(`$1\u003a`)), err
}
