//go:build !amd64 || purego

package sieve

// Fast reports whether a sieve has a vector kernel. Without one it is slower
// than a DFA.
func Fast() bool { return false }

// sift is never called where Fast is false.
func (*Sieve) sift(*byte, int) int { return 0 }
