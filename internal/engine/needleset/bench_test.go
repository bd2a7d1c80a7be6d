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

// BenchmarkCommonWords seeks the first match of each line, in text where every
// filter fires all the time.
func BenchmarkCommonWords(b *testing.B) {
	for script, letters := range map[string]string{"latin": "etaoinshrdlu", "cyrillic": "оеаинтсрвлкм"} {
		rng, alphabet := rand.New(rand.NewPCG(1, 3)), strings.Split(letters, "")
		vocabulary := make([]string, 4000)
		for i := range vocabulary {
			vocabulary[i] = randomString(rng, alphabet, 3+rng.IntN(6))
		}
		var prose strings.Builder
		for range 8000 {
			prose.WriteString(randomString(rng, vocabulary, 1) + " " + randomString(rng, vocabulary, 1))
			prose.WriteByte("   \n"[rng.IntN(4)])
		}
		for _, opts := range allOptions[:4] {
			b.Run(fmt.Sprintf("%s/wide=%v/fold=%v", script, opts.wide(), opts.Fold), func(b *testing.B) {
				set, data, st := Compile(vocabulary[:400], opts), encode(prose.String(), opts), &State{Words: true}
				lines := text.Framing{Form: opts.Form, Terminator: '\n'}
				b.SetBytes(int64(len(data)))
				for b.Loop() {
					st.Forget()
					for _, end := set.Find(st, data, 0); end >= 0; {
						_, end = set.Find(st, data, lines.End(data, end))
					}
				}
			})
		}
	}
}
