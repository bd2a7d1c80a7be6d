//go:build !purego

package simd

// NEON is part of every arm64 processor.
const haveKernels = true
