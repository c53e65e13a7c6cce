//go:build !linux

package sandbox

func memoryDir() string { return "" }
