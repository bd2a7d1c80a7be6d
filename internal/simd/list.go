package simd

// A Batch is room for the suspects of some tens of kilobytes of Chinese.
type Batch [128]int32

// Suspects16 is Suspect16 for text that has many. It lists the suspects of
// p[from:next] as offsets from from, and next is past from if p has a unit there.
// The list may also hold units with a byte 0x0A that Suspect16 lets pass.
func Suspects16(batch *Batch, p []byte, from int, bigEndian bool) (found []int32, next int) {
	if haveKernels && from > 0 {
		if n, read := listSuspects16(batch[:], window(p, from-2), bigEndian); read > 2 {
			return batch[:n], from + read - 2
		}
	}
	part := window(p, from)
	at := Suspect16(p[:min(len(p), from+len(part)+2)], from, bigEndian)
	if at < 0 || at >= from+len(part) {
		return nil, from + len(part)
	}
	batch[0] = int32(at - from)
	return batch[:1], at + 2
}
