//go:build !linux

package output

func mapLargePages(int) []byte { return nil }
