//go:build !linux && !darwin

package watch

func unsupported(string) error { return nil }
