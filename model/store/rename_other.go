//go:build !linux

package store

func exchange(temporary, path string) error { return exchangeInSteps(temporary, path) }

func renameNew(from, to string) error { return renameAfterLooking(from, to) }
