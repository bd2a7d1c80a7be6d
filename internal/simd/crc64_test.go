package simd

import (
	"hash/crc64"
	"math/rand/v2"
	"testing"

	"github.com/u16find/u16find/internal/dev/guard"
)

func TestCRC64MatchesTheLibrary(t *testing.T) {
	data := make([]byte, perCall+3*crcBlock+1)
	source := rand.NewChaCha8([32]byte{})
	_, _ = source.Read(data) // it cannot fail
	region := guard.New(t, len(data))
	sizes := []int{perCall, perCall + crcBlock, len(data)}
	for n := range 6 * crcBlock {
		sizes = append(sizes, n)
	}
	for _, n := range sizes {
		start := source.Uint64()
		want := crc64.Update(start, crc64.MakeTable(crc64.ECMA), data[:n])
		if head, tail := UpdateCRC64(start, region.Head(data[:n])), UpdateCRC64(start, region.Tail(data[:n])); head != want || tail != want {
			t.Fatalf("%d bytes: got %#x and %#x, want %#x", n, head, tail, want)
		}
	}
}
