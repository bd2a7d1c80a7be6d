package simd

import (
	"bytes"
	"math/rand/v2"
	"runtime"
	"slices"
	"testing"
	"unsafe"

	"github.com/u16find/u16find/internal/dev/guard"
)

func TestProbesHaveTheLayoutThatTheGeneratorAssumes(t *testing.T) {
	if runtime.GOARCH != "amd64" {
		t.Skip("only the amd64 kernel is generated")
	}
	var p Probes
	got := [...]uintptr{
		unsafe.Offsetof(p.offset), unsafe.Offsetof(p.value), unsafe.Offsetof(p.mask),
		unsafe.Offsetof(p.count), unsafe.Offsetof(p.wide), unsafe.Offsetof(p.masked),
	}
	if want := [...]uintptr{0, 32, 48, 64, 65, 66}; got != want {
		t.Errorf("offsets are %v, want %v", got, want)
	}
}

// eachProbesLoop calls test with a random needle for every loop of the filter.
// Its first two anchors are the needle's ends, which reach furthest.
func eachProbesLoop(rng *rand.Rand, test func(s *Shape, p *Probes)) {
	for _, size := range []int{1, 2} {
		for _, masked := range []bool{false, true} {
			for count := 1; count <= MaxProbes; count++ {
				units := 1 + rng.IntN(1+rng.IntN(40))
				s := &Shape{Size: size, Value: pickBytes(rng, "ab", size*units)}
				if masked {
					s.Mask = pickBytes(rng, "\x20\x21", len(s.Value))
					for i, m := range s.Mask {
						s.Value[i] |= m
					}
				}
				offsets := []int{0, units - 1, rng.IntN(units), rng.IntN(units)}
				if rng.IntN(2) == 0 {
					offsets[0], offsets[1] = offsets[1], offsets[0]
				}
				var p Probes
				p.Reset(s)
				for _, offset := range offsets[:count] {
					p.Add(s, offset*size)
				}
				test(s, &p)
			}
		}
	}
}

func pickBytes(rng *rand.Rand, alphabet string, n int) []byte {
	picked := make([]byte, n)
	for i := range picked {
		picked[i] = alphabet[rng.IntN(len(alphabet))]
	}
	return picked
}

// shapeAgrees reports whether the given bytes of s are at text[pos:].
func shapeAgrees(s *Shape, text []byte, pos, offset, length int) bool {
	for i := offset; i < offset+length; i++ {
		b := text[pos+i]
		if s.Mask != nil {
			b |= s.Mask[i]
		}
		if b != s.Value[i] {
			return false
		}
	}
	return true
}

// checkProbes follows both kernels through text, candidate by candidate.
func checkProbes(t *testing.T, s *Shape, p *Probes, text []byte) {
	size, until := s.Size, len(text)-len(s.Value)+s.Size
	passes := func(pos int) bool {
		for _, offset := range p.offset[:p.count] {
			if !shapeAgrees(s, text, pos, offset, size) {
				return false
			}
		}
		return true
	}
	var want []int
	for pos := 0; pos < until; pos += size {
		if passes(pos) {
			want = append(want, pos)
		}
	}
	for _, room := range []int{1, 3, 64} {
		list := func(collect func([]int, []byte, int, int) (int, int)) (all []int) {
			found := make([]int, room)
			for from := 0; from < until; {
				n, next := collect(found, text, from, until)
				if next <= from {
					t.Fatalf("%+v in %q from %d: on to %d", p, text, from, next)
				}
				all, from = append(all, found[:n]...), next
			}
			return all
		}
		if got, portable := list(p.Collect), list(p.collectPortable); !slices.Equal(got, want) || !slices.Equal(portable, want) {
			t.Fatalf("%+v in %q: got %d, portable %d, want %d", p, text, got, portable, want)
		}
	}
}

func TestProbesAtEveryLengthAndAlignment(t *testing.T) {
	rng, region := rand.New(rand.NewPCG(1, 1)), guard.New(t, 1024)
	step := 3
	if testing.Short() {
		step = 11
	}
	for units := 0; units < 420; units += step {
		eachProbesLoop(rng, func(s *Shape, p *Probes) {
			size := s.Size
			alphabet := []string{"x", "abAB", "abxxxxxxxxxx\x00\xE1"}[rng.IntN(3)]
			text := pickBytes(rng, alphabet, units*size+len(s.Value))
			if rng.IntN(3) > 0 {
				copy(text[min(units, rng.IntN(units+units/2+1))*size:], s.Value)
			}
			checkProbes(t, s, p, region.Head(text))
			checkProbes(t, s, p, region.Tail(text))
			checkProbes(t, s, p, region[rng.IntN(64):].Head(text))
		})
	}
}

func TestProbesFindALoneMatchAnywhere(t *testing.T) {
	const length = 400 // a first block, an aligned one, and windows after them
	rng, region := rand.New(rand.NewPCG(2, 2)), guard.New(t, 1024)
	eachProbesLoop(rng, func(s *Shape, p *Probes) {
		for at := 0; at+len(s.Value) <= length; at += s.Size {
			text := bytes.Repeat([]byte{'x'}, length)
			copy(text[at:], s.Value)
			checkProbes(t, s, p, region[at%67:].Head(text))
		}
	})
}

func TestProbesAtTheEdgeOfACall(t *testing.T) {
	s, text := &Shape{Size: 1, Value: []byte("a")}, make([]byte, 2*perCall+100)
	var p Probes
	p.Reset(s)
	p.Add(s, 0)
	for _, at := range []int{perCall - 1, perCall, perCall + 1, 2 * perCall} {
		text[at] = 'a'
		if got := p.Next(text, 0, len(text)); got != at {
			t.Errorf("Next = %d, want %d", got, at)
		}
		text[at] = 0
	}
}

func TestOneShotAgreesWithItsTwin(t *testing.T) {
	rng, region, needles := rand.New(rand.NewPCG(3, 3)), guard.New(t, 1024), guard.New(t, 128)
	for round := range 8000 {
		size := 1 + round%2
		alphabet := []string{"ab", "ab\x00", "abcdefgh\xE1"}[rng.IntN(3)]
		needle := needles.Tail(pickBytes(rng, alphabet, size*(1+rng.IntN(1+rng.IntN(40)))))
		until := size * (1 + rng.IntN(400))
		text := pickBytes(rng, alphabet, until+len(needle)-size)
		at := size * rng.IntN(until/size)
		copy(text[at:], needle)
		text[at+rng.IntN(len(needle))] += byte(rng.IntN(2))

		want, match := oneShotPortable(text, until, needle, size), 0
		for match < until && !bytes.HasPrefix(text[match:], needle) {
			match += size
		}
		if want > match || want < match && len(needle) <= 4*size {
			t.Fatalf("%q in %q: the twin stops at %d, and the match is at %d", needle, text, want, match)
		}
		for _, place := range []func([]byte) []byte{region.Head, region.Tail} {
			if got, whole := OneShot(place(text), needle, size); got != want || whole != (want == match && want < until) {
				t.Fatalf("%q in %q, size %d: got %d, want %d", needle, text, size, got, want)
			}
		}
	}
}
