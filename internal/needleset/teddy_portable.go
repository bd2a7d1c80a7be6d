//go:build !(amd64 || arm64) || purego

package needleset

const vectorName, haveVector = "", false

// teddyVector is not called while haveVector is false. It lets the first place pass.
func teddyVector(*[maxProbes]probe, int, bool, *byte, int) int { return 0 }
