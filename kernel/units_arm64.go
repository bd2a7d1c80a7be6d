//go:build !purego

package kernel

// NEON is part of every arm64 processor.
const unitsHaveVector = true
