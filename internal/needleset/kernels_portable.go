//go:build !(amd64 || arm64) || purego

package needleset

const vectorName, haveVector = "", false

// These only let the package compile: nothing calls them while haveVector is false.

func teddyVector(*[maxProbes]probe, int, bool, *byte, int) int             { return 0 }
func translateVector(_, _ *byte, _ int, _ *[256]byte, _ uint16, _, _ bool) {}
