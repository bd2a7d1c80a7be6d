//go:build !purego

package needleset

// NEON is part of every arm64 processor.
const vectorName, haveVector = "NEON", true

//go:noescape
func teddyVector(probes *[maxProbes]probe, count int, wide bool, text *byte, n int) int
