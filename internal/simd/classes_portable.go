//go:build !(amd64 || arm64) || purego

package simd

// Nothing calls these while haveKernels is false.

func skipClasses8(*classTest, int, *byte, int) int    { return 0 }
func skipClasses16LE(*classTest, int, *byte, int) int { return 0 }
func skipClasses16BE(*classTest, int, *byte, int) int { return 0 }
func classify8(*unitMasks, *setTable, *byte, int)     {}
func classify16LE(*unitMasks, *setTable, *byte, int)  {}
func classify16BE(*unitMasks, *setTable, *byte, int)  {}
