package store

import (
	"bytes"
	"crypto/sha256"
	"encoding/hex"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"brainwatch/model"
)

// Retention is the number of newest entries whose undo data is kept.
const Retention = 500

// pruneEvery spreads the cost of listing the objects over this many writes.
const pruneEvery = 50

func hashOf(content model.Content) string {
	if !content.Exists {
		return ""
	}
	sum := sha256.Sum256(content.Data)
	return hex.EncodeToString(sum[:])
}

// hashAt is the hash of a file, "" for none, and no hash at all for what is not a file.
func hashAt(path string) (string, error) {
	info, err := os.Lstat(path)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return "", nil
	case err != nil:
		return "", err
	case !info.Mode().IsRegular():
		return "not a file", nil
	}
	file, err := os.Open(path)
	if err != nil {
		return "", err
	}
	defer func() { _ = file.Close() }()
	sum := sha256.New()
	if _, err := io.Copy(sum, file); err != nil {
		return "", err
	}
	return hex.EncodeToString(sum.Sum(nil)), nil
}

func (s Store) objectPath(hash string) string {
	return s.own("objects", filepath.Base(hash)+packedSuffix)
}

// plainObjectPath is where format version 1 kept an object.
func (s Store) plainObjectPath(hash string) string { return s.own("objects", filepath.Base(hash)) }

func (w *Writer) keep(content model.Content) error {
	hash := hashOf(content)
	if hash == "" {
		return nil
	}
	if stored, err := w.packedObject(hash); err == nil && bytes.Equal(stored, content.Data) {
		return nil
	}
	return publish(w.objectPath(hash), pack(content.Data))
}

func (s Store) packedObject(hash string) ([]byte, error) {
	packed, err := readRegular(s.objectPath(hash))
	if err != nil {
		return nil, err
	}
	return unpack(packed)
}

func (s Store) object(hash string) (model.Content, error) {
	if hash == "" {
		return model.Content{}, nil
	}
	data, err := s.packedObject(hash)
	if err != nil {
		data, err = readRegular(s.plainObjectPath(hash))
	}
	content := model.Content{Exists: true, Data: data}
	if err != nil || hashOf(content) != hash {
		const gone = "its earlier content is no longer stored (undo data is kept for the last %d entries)"
		return content, fmt.Errorf(gone, Retention)
	}
	return content, nil
}

// packPlainObjects converts the objects of format version 1. One that fails stays readable, and is tried again.
func (w *Writer) packPlainObjects() {
	objects, _ := os.ReadDir(w.own("objects"))
	var converted []string
	for _, object := range objects {
		if strings.HasSuffix(object.Name(), packedSuffix) {
			continue
		}
		path := w.plainObjectPath(object.Name())
		data, err := readRegular(path)
		if err == nil && w.keep(model.Content{Exists: true, Data: data}) == nil {
			converted = append(converted, path)
		}
	}
	if len(converted) > 0 {
		syncDirs(w.own("objects"))
	}
	for _, path := range converted {
		_ = os.Remove(path)
	}
}

// prune is best effort: an object too many costs only space.
func (w *Writer) prune(ledger Ledger) {
	needed := map[string]bool{}
	for _, entry := range ledger[max(0, len(ledger)-Retention):] {
		for _, file := range entry.Files {
			needed[file.Before] = true
		}
	}
	objects, _ := os.ReadDir(w.own("objects"))
	for _, object := range objects {
		if !needed[strings.TrimSuffix(object.Name(), packedSuffix)] {
			_ = os.Remove(w.own("objects", object.Name()))
		}
	}
}
