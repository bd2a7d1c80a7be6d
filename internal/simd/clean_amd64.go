//go:build !purego

package simd

//go:generate go -C ../dev/asmgen run ./clean -out ../../simd/clean_amd64.s

const cleanLevels = 4

// skipCleanAt checks whole blocks from p[cleanBehind:] on, and returns the length of
// those that pass. The last sequence in them may be incomplete. Each level passes
// more kinds of clean text than the one before, and is slower.
func skipCleanAt(level int, p []byte) int {
	switch level {
	case 0:
		return skipCleanASCII(p)
	case 1:
		return skipCleanCommon(p)
	case 2:
		return skipCleanForms(p)
	}
	return skipCleanAny(p)
}

// skipCleanCommon passes characters of up to three bytes whose first is not E0, ED or EF.
//
//go:noescape
func skipCleanCommon(p []byte) int

// skipCleanForms passes EF too, which Chinese has in its punctuation.
//
//go:noescape
func skipCleanForms(p []byte) int
