package kernel

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"testing"
	"unsafe"

	"github.com/u16find/u16find/internal/guard"
)

func TestProbesHaveTheLayoutThatTheGeneratorAssumes(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("only the amd64 kernel is generated")
	}
	var p probes
	got := [...]uintptr{
		unsafe.Offsetof(p.offset), unsafe.Offsetof(p.value), unsafe.Offsetof(p.mask),
		unsafe.Offsetof(p.sieve), unsafe.Offsetof(p.ignore),
		unsafe.Offsetof(p.count), unsafe.Offsetof(p.wide), unsafe.Offsetof(p.masked),
	}
	if want := [...]uintptr{0, 32, 48, 64, 96, 128, 129, 130}; got != want {
		t.Errorf("offsets are %v, want %v", got, want)
	}
}

// eachKernel calls test with a random needle for every loop of the filter.
// Its first two anchors are the needle's ends, which reach furthest.
func eachKernel(rng *rand.Rand, test func(l *literal, p *probes)) {
	for _, form := range []Form{UTF8, UTF16LE} {
		for _, masked := range []bool{false, true} {
			for count := 1; count <= maxProbes; count++ {
				size, units := form.Size(), 1+rng.IntN(1+rng.IntN(40))
				l := &literal{form: form, shape: pick(rng, "ab", size*units)}
				if masked {
					l.mask = pick(rng, "\x20\x21", len(l.shape))
					for i, m := range l.mask {
						l.shape[i] |= m
					}
				}
				offsets := []int{0, units - 1, rng.IntN(units), rng.IntN(units)}
				if rng.IntN(2) == 0 {
					offsets[0], offsets[1] = offsets[1], offsets[0]
				}
				var p probes
				p.setSieve(l)
				for _, offset := range offsets[:count] {
					p.add(l, offset*size)
				}
				test(l, &p)
			}
		}
	}
}

func pick(rng *rand.Rand, alphabet string, n int) []byte {
	picked := make([]byte, n)
	for i := range picked {
		picked[i] = alphabet[rng.IntN(len(alphabet))]
	}
	return picked
}

// agrees reports whether the given bytes of l's shape are at text[pos:].
func agrees(l *literal, text []byte, pos, offset, length int) bool {
	for i := offset; i < offset+length; i++ {
		b := text[pos+i]
		if l.mask != nil {
			b |= l.mask[i]
		}
		if b != l.shape[i] {
			return false
		}
	}
	return true
}

// checkKernels follows both kernels through text, candidate by candidate.
func checkKernels(t *testing.T, l *literal, p *probes, text []byte) {
	size, until := l.form.Size(), l.limit(text)
	passes := func(pos int) bool {
		for _, offset := range p.offset[:p.count] {
			if !agrees(l, text, pos, offset, size) {
				return false
			}
		}
		return true
	}
	for from := 0; from < until; from += size {
		want := from
		for want < until && !passes(want) {
			want += size
		}
		got, rejected := p.next(text, from, until, 0)
		if twin := p.nextPortable(text, from, until); got != want || twin != want || rejected != 0 {
			t.Fatalf("%+v in %q from %d: got %d (%d rejected), portable %d, want %d", p, text, from, got, rejected, twin, want)
		}

		const quota = 3
		got, rejected = p.next(text, from, until, quota)
		skipped := 0
		for pos := want; pos < got; pos += size {
			if agrees(l, text, pos, 0, len(l.shape)) {
				t.Fatalf("%+v in %q from %d: the sieve skipped the match at %d", p, text, from, pos)
			}
			if passes(pos) {
				skipped++
			}
		}
		if got < want || got > until || got < until && !passes(got) || skipped > rejected || rejected > quota {
			t.Fatalf("%+v in %q from %d: got %d, having skipped %d and counted %d", p, text, from, got, skipped, rejected)
		}
		from = want
	}
}

func TestKernelsAtEveryLengthAndAlignment(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 1)), guard.New(t, 1024)
	step := 1
	if testing.Short() {
		step = 5
	}
	for units := 0; units < 420; units += step {
		eachKernel(rng, func(l *literal, p *probes) {
			size := l.form.Size()
			alphabet := []string{"x", "abAB", "abxxxxxxxxxx\x00\xE1"}[rng.IntN(3)]
			text := pick(rng, alphabet, units*size+len(l.shape))
			if rng.IntN(3) > 0 {
				copy(text[min(units, rng.IntN(units+units/2+1))*size:], l.shape)
			}
			checkKernels(t, l, p, region.Head(text))
			checkKernels(t, l, p, region.Tail(text))
			checkKernels(t, l, p, region[rng.IntN(64):].Head(text))
		})
	}
}

func TestKernelsFindALoneMatchAnywhere(t *testing.T) {
	const length = 400 // a first block, an aligned one, and windows after them
	rng, region := rand.New(rand.NewPCG(2, 2)), guard.New(t, 1024)
	eachKernel(rng, func(l *literal, p *probes) {
		for at := 0; at+len(l.shape) <= length; at += l.form.Size() {
			text := bytes.Repeat([]byte{'x'}, length)
			copy(text[at:], l.shape)
			checkKernels(t, l, p, region[at%67:].Head(text))
		}
	})
}

func TestMatchesAtTheEdgeOfAKernelCall(t *testing.T) {
	text := bytes.Repeat([]byte{'x'}, 2*vectorStride+100)
	for _, edge := range []int{vectorStride, 2 * vectorStride} {
		for at := edge - 4; at <= edge+2; at++ {
			copy(text[at:], "abc")
			if got := Index(text, []byte("abc")); got != at {
				t.Errorf("Index = %d, want %d", got, at)
			}
			copy(text[at:], "xxx")
		}
	}
}
