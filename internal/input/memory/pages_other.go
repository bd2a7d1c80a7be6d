//go:build !linux

package memory

func mapLargePages(int) []byte { return nil }
