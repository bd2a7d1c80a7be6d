package simd

// Replace copies src to dst, with every byte that equals old changed to with.
// dst must be at least as long as src, and either start where src does or not
// overlap it.
func Replace(dst, src []byte, old, with byte) {
	dst = dst[:len(src):len(dst)]
	at := 0
	for haveKernels && len(src)-at >= minKernel {
		part := window(src, at)
		replace(dst[at:], part, old, with)
		at += len(part)
	}
	replacePortable(dst[at:], src[at:], old, with)
}

func replacePortable(dst, src []byte, old, with byte) {
	for i, b := range src {
		if b == old {
			b = with
		}
		dst[i] = b
	}
}
