package needleset

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/text"
)

func randomNeedles(rng *rand.Rand, alphabet []string, count, length int) []string {
	needles := make([]string, count)
	for i := range needles {
		needles[i] = randomString(rng, alphabet, length)
	}
	return needles
}

func BenchmarkCompile(b *testing.B) {
	for _, count := range []int{4, 1000, 1_000_000} {
		needles := randomNeedles(rand.New(rand.NewPCG(1, 1)), strings.Split("0123456789abcdef", ""), count, 16)
		for _, fold := range []bool{false, true} {
			b.Run(fmt.Sprintf("%d/fold=%v", count, fold), func(b *testing.B) {
				b.ReportAllocs()
				for b.Loop() {
					Compile(needles, Options{Form: text.UTF16LE, Fold: fold})
				}
			})
		}
	}
}

func BenchmarkFind(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 2))
	text := randomString(rng, alphabets[1], 128<<10)
	for _, count := range []int{4, 32, 1000, 1_000_000} {
		needles := randomNeedles(rng, alphabets[1], count, 16)
		for _, opts := range allOptions[:4] {
			b.Run(fmt.Sprintf("%d/wide=%v/fold=%v", count, opts.wide(), opts.Fold), func(b *testing.B) {
				set, stored := Compile(needles, opts), encode(text, opts)
				b.SetBytes(int64(len(stored)))
				var st State
				for b.Loop() {
					st.Forget()
					set.Find(&st, stored, 0)
				}
			})
		}
	}
}
