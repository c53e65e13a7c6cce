package store

import (
	"errors"
	"io/fs"
	"os"
	"strings"
)

const ownIgnoreFile = `# Local state of brainwatch. Only config.yaml, templates/ and seats/ are meant to be committed.
*
!config.yaml
!/templates/
!/templates/**
!/seats/
!/seats/**
`

// firstIgnoreFile is what the first release wrote.
const firstIgnoreFile = "# Local state of brainwatch. Only config.yaml is meant to be committed.\n*\n!config.yaml\n"

// ignoreSelf writes the directory's .gitignore, unless there is one that a person has written or changed.
func (w *Writer) ignoreSelf() error {
	path := w.own(".gitignore")
	if _, err := os.Lstat(path); errors.Is(err, fs.ErrNotExist) || holdsFirstIgnoreFile(path) {
		return publish(path, []byte(ownIgnoreFile))
	} else if err != nil {
		return err
	}
	return nil
}

func holdsFirstIgnoreFile(path string) bool {
	data, err := readRegular(path)
	return err == nil && strings.ReplaceAll(string(data), "\r\n", "\n") == firstIgnoreFile
}
