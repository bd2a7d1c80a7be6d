//go:build (amd64 || arm64) && !purego

package simd

//go:generate go -C ../dev/asmgen run . -out ../../simd/classes_amd64.s classes

// Each skipClasses kernel returns the offset of the first position that passes, among
// the n bytes at text, or n. That must be a positive multiple of classStep units,
// with every probe of every position readable.

//go:noescape
func skipClasses8(tests *classTest, count int, text *byte, n int) int

//go:noescape
func skipClasses16LE(tests *classTest, count int, text *byte, n int) int

//go:noescape
func skipClasses16BE(tests *classTest, count int, text *byte, n int) int

// Each classify kernel fills masks for the n bytes at text, which must be from 1
// to masksPerCall times maskUnits units.

//go:noescape
func classify8(masks *unitMasks, table *setTable, text *byte, n int)

//go:noescape
func classify16LE(masks *unitMasks, table *setTable, text *byte, n int)

//go:noescape
func classify16BE(masks *unitMasks, table *setTable, text *byte, n int)
