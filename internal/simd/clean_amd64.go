//go:build !purego

package simd

import "unicode/utf8"

//go:generate go -C ../asmgen run ./clean -out ../simd/clean_amd64.s

const (
	cleanBlock  = 128
	cleanBehind = utf8.UTFMax - 1
)

// skipClean checks whole blocks from p[cleanBehind:] on, and returns the length of
// those that pass. The last sequence in them may be incomplete.
//
//go:noescape
func skipClean(p []byte) int

// skipCleanBlocks returns the length of some prefix of p that CleanUTF8 accepts.
func skipCleanBlocks(p []byte) int {
	if !haveKernels || len(p) < 2*cleanBlock {
		return 0
	}
	// The kernel looks behind, so the first characters are checked without it.
	at := 0
	for at < cleanBehind {
		r, size := utf8.DecodeRune(p[at:])
		if r < '\t' || r == escape || r == utf8.RuneError && size == 1 || r == '\uFEFF' {
			return at
		}
		at += size
	}
	for {
		n := skipClean(window(p, at-cleanBehind))
		at += n
		if n < perCall-cleanBlock {
			break
		}
	}
	at--
	for !utf8.RuneStart(p[at]) {
		at--
	}
	return at
}
