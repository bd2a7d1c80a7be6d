//go:build !purego

package vector

// NEON is part of every arm64 processor.
const haveKernels = true
