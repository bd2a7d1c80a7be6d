//go:build unix && !(linux || darwin || freebsd || netbsd)

package replace

// copyAttributes has nothing to do, as the system has no calls for extended attributes.
func copyAttributes(_, _ int) error { return nil }
