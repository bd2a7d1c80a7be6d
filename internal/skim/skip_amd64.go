//go:build !purego

package skim

import "golang.org/x/sys/cpu"

//go:generate go -C ../asmgen run ./skim -out ../skim/skip_amd64.s

func hasKernel() bool { return cpu.X86.HasAVX2 }

// skip is skipPortable on vectors. Callers give it a block of the input at most,
// so the goroutine stays pre-emptible.
func (s *Skimmer) skip(text []byte, n int) int {
	switch {
	case !hasKernel() || n == 0:
		return s.skipPortable(text, n)
	case s.size == 1:
		return skip8(&text[0], n, &s.offset, &s.lanes)
	}
	return skip16(&text[0], n, &s.offset, &s.lanes)
}

//go:noescape
func skip8(text *byte, n int, offsets *[3]int, lanes *[7]uint32) int

//go:noescape
func skip16(text *byte, n int, offsets *[3]int, lanes *[7]uint32) int
