//go:build !linux

package pages

func preferHugePages(int) string { return "" }
