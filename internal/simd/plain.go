package simd

import "unicode/utf8"

// PlainBytes returns the length of the longest prefix of p that shows no sign of an
// encoding other than UTF-8, and of the longest such that is ASCII. The signs are a byte
// below a tab, a pair that UTF-8 cannot hold, ESC $, and a BOM after an LF.
// A prefix ends before the last byte of one. A space is taken to come before p.
//
// That is far less work than to prove text valid, and hardly a word in a code page passes.
func PlainBytes(p []byte) (plain, ascii int) {
	if len(p) == 0 || !PlainPair(' ', p[0]) {
		return 0, 0
	}
	if p[0] < utf8.RuneSelf {
		ascii = plainPortable(p, skipPlain(p, 1, skipPlainASCII), len(p), utf8.RuneSelf-1)
	}
	for plain = max(ascii, 1); plain < len(p); {
		end := len(p)
		if haveKernels { // which stop at any EF BB
			plain = skipPlain(p, plain, skipPlainBytes)
			end = min(end, plain+detour)
		}
		if plain = plainPortable(p, plain, end, 0xFF); plain < end {
			break
		}
	}
	return plain, ascii
}

// PlainPair reports whether plain text can have b after before.
func PlainPair(before, b byte) bool {
	if !utf8.RuneStart(b) {
		return before >= utf8.RuneSelf
	}
	return before < 0xC0 && b >= '\t' && (before != 0x1B || b != '$')
}

// skipPlain returns how far a kernel gets from at, which is not 0.
func skipPlain(p []byte, at int, kernel func([]byte) int) int {
	for haveKernels && len(p)-at > minKernel {
		part := window(p, at-1)
		n := kernel(part)
		at += n - 1
		if stoppedEarly(n, part) {
			break
		}
	}
	return at
}

// plainPortable goes on from at, which is not 0, up to end, over plain bytes up to ceiling.
func plainPortable(p []byte, at, end int, ceiling byte) int {
	for ; at < end && p[at] <= ceiling && PlainPair(p[at-1], p[at]); at++ {
		if p[at] == 0xBF && at >= 3 && string(p[at-3:at]) == "\n\xEF\xBB" {
			break
		}
	}
	return at
}
