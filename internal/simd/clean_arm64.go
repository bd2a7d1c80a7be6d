//go:build !purego

package simd

const cleanLevels = 2

// skipCleanAt is as on amd64, with fewer levels.
func skipCleanAt(level int, p []byte) int {
	if level == 0 {
		return skipCleanASCII(p)
	}
	return skipCleanAny(p)
}
