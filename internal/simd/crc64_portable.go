//go:build !(amd64 || arm64) || purego

package simd

const haveCarrylessMultiply = false

// Nothing calls this: package crc64 does the whole job.
func foldCRC64(*[64]byte, *[2]uint64, []byte) {}
