//go:build !linux

package watch

func unsupported(string) error { return nil }
