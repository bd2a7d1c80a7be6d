//go:build !linux

package input

// readCached leaves all to readAt.
func (handle) readCached([]byte, int64) int { return 0 }
