//go:build !(amd64 || arm64) || purego

package simd

// Nothing calls these while haveKernels is false.

func sift8(*sieveTest, int, *byte, int) int          { return 0 }
func sift16LE(*sieveTest, int, *byte, int) int       { return 0 }
func sift16BE(*sieveTest, int, *byte, int) int       { return 0 }
func classify8(*unitMasks, *setTable, *byte, int)    {}
func classify16LE(*unitMasks, *setTable, *byte, int) {}
func classify16BE(*unitMasks, *setTable, *byte, int) {}
