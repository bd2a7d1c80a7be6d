//go:build (amd64 || arm64) && !purego

package simd

//go:generate go -C ../dev/asmgen run ./sieve -out ../../simd/sieve_amd64.s -pkg simd

// Each sift kernel returns the offset of the first position that passes, among
// the n bytes at text, or n. That must be a positive multiple of sieveStep units,
// with every probe of every position readable.

//go:noescape
func sift8(tests *sieveTest, count int, text *byte, n int) int

//go:noescape
func sift16LE(tests *sieveTest, count int, text *byte, n int) int

//go:noescape
func sift16BE(tests *sieveTest, count int, text *byte, n int) int

// Each classify kernel fills masks for the n bytes at text, which must be from 1
// to masksPerCall times maskUnits units.

//go:noescape
func classify8(masks *unitMasks, table *setTable, text *byte, n int)

//go:noescape
func classify16LE(masks *unitMasks, table *setTable, text *byte, n int)

//go:noescape
func classify16BE(masks *unitMasks, table *setTable, text *byte, n int)
