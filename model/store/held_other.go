//go:build !windows

package store

func isHeld(error) bool { return false }
