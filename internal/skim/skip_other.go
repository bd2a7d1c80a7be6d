//go:build !amd64 || purego

package skim

func hasKernel() bool { return false }

func (s *Skimmer) skip(text []byte, n int) int { return s.skipPortable(text, n) }
