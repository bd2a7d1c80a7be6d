//go:build !purego

package sieve

import (
	"golang.org/x/sys/cpu"

	"github.com/u16find/u16find/kernel"
)

//go:generate go -C ../../asmgen run ./sieve -out ../regex/sieve/sift_amd64.s -pkg sieve

// Fast reports whether a sieve has a vector kernel. Without one it is slower
// than a DFA.
func Fast() bool { return cpu.X86.HasAVX2 }

// sift returns the offset of the first position that passes, among the n bytes
// at text, or n. That must be a positive number of whole vectors, with every
// probe of every position readable.
func (s *Sieve) sift(text *byte, n int) int {
	switch s.form {
	case kernel.UTF8:
		return sift8(&s.tables, &s.offsets, text, n)
	case kernel.UTF16LE:
		return sift16LE(&s.tables, &s.offsets, text, n)
	}
	return sift16BE(&s.tables, &s.offsets, text, n)
}

//go:noescape
func sift8(tables *[MaxProbes]table, offsets *[MaxProbes]int, text *byte, n int) int

//go:noescape
func sift16LE(tables *[MaxProbes]table, offsets *[MaxProbes]int, text *byte, n int) int

//go:noescape
func sift16BE(tables *[MaxProbes]table, offsets *[MaxProbes]int, text *byte, n int) int
