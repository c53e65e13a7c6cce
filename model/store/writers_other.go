//go:build !linux

package store

func openForWriting(string) bool { return false }
