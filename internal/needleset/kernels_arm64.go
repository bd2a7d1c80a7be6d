//go:build !purego

package needleset

// NEON is part of every arm64 processor.
const vectorName, haveVector = "NEON", true
