//go:build (amd64 || arm64) && !purego

package needleset

// teddyVector is the kernel of teddy.scan, with the same contract.
//
//go:noescape
func teddyVector(probes *[maxProbes]probe, count int, wide bool, text *byte, n int) int

// translateVector is the kernel of classes.translate, for a positive multiple of
// laneBlock lanes.
//
//go:noescape
func translateVector(dst, text *byte, n int, flips *[256]byte, rows uint16, wide, bigEndian bool)
