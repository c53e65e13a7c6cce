//go:build !unix

package model

import "os"

func readRegular(path string, _ []byte) ([]byte, error) {
	info, err := os.Stat(path)
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return nil, errSpecial
	case info.Size() > MaxFileSize:
		return nil, ErrTooLarge
	}
	return os.ReadFile(path)
}
