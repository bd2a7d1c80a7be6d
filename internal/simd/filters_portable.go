//go:build !(amd64 || arm64) || purego

package simd

// These only let the package compile: nothing calls them while haveKernels is false.

func collect(_ *Probes, _ *byte, _, _ int, _ *int, _ int) (left int) { return 0 }

func oneShot(_ *byte, _ int, _ *byte, _, _ int) (pos int, match bool) { return 0, false }

func teddyVector(*[MaxProbes]TeddyProbe, bool, bool, *byte, int, *int, int) int { return 0 }
func translateVector(_, _ *byte, _ int, _ *[256]byte, _ uint16, _, _ bool)      {}
func markAbove(*[WalkUnits / 64]uint64, *[WalkUnits]uint16, uint16)             {}
