package loose

import (
	"math/bits"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// The prefilter is a Teddy for the first bytes of some hundreds of characters. Each of its
// buckets passes every combination of its characters' nibbles, so they are dealt into the
// buckets in a way that passes little else of a sample of the text.

const (
	sampleUnits = 4096
	buckets     = 8
	// nibbles is how many are tested: those of three bytes of UTF-8, or of one unit of UTF-16.
	nibbles = 6
)

// A box holds the values that each nibble may have, as bits.
type box [nibbles]uint16

func (b box) join(other box) box {
	for i := range b {
		b[i] |= other[i]
	}
	return b
}

func (b box) volume() int {
	volume := 1
	for _, values := range b {
		volume *= bits.OnesCount16(values)
	}
	return volume
}

// boxesOf returns boxes that hold the starts of some characters, given in order, and no more.
func boxesOf(chars []rune, form text.Form) (boxes []box) {
	var room [utf8.UTFMax]byte
	for _, r := range chars {
		stored := form.AppendRune(room[:0], r)
		if form != text.UTF8 {
			stored = stored[:2]
		}
		next := box{0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF, 0xFFFF}
		for i, b := range stored[:min(len(stored), nibbles/2)] {
			next[2*i], next[2*i+1] = 1<<(b&15), 1<<(b>>4)
		}
		if last := len(boxes) - 1; last >= 0 && boxes[last].join(next).volume() <= boxes[last].volume()+next.volume() {
			boxes[last] = boxes[last].join(next)
		} else {
			boxes = append(boxes, next)
		}
	}
	return boxes
}

// places has a bit for each unit of a sample.
type places []uint64

func (p places) add(other places) {
	for i := range p {
		p[i] |= other[i]
	}
}

// allot makes each of all so many empty words.
func allot(all []places, words int) {
	room := make(places, len(all)*words)
	for i := range all {
		all[i] = room[i*words:][:words]
	}
}

// A bucket is a box, with the places in a sample at which each nibble passes.
type bucket struct {
	box
	passes [nibbles]places
	hits   int // where they all do
}

// hitsWith returns b.hits as it would be with other added.
func (b *bucket) hitsWith(other *bucket) (hits int) {
	for i := range b.passes[0] {
		all := ^uint64(0)
		for n := 0; n < nibbles && all != 0; n++ {
			all &= b.passes[n][i] | other.passes[n][i]
		}
		hits += bits.OnesCount64(all)
	}
	return hits
}

// A histogram holds the places in a sample at which each nibble has each value.
type histogram [nibbles][16]places

func newHistogram(sample []byte, form text.Form) *histogram {
	h, units := new(histogram), min(max(len(sample)-nibbles/2, 0)/form.Size(), sampleUnits)
	for n := range h {
		allot(h[n][:], (units+63)/64)
	}
	for unit := range units {
		for i, b := range sample[unit*form.Size():][:nibbles/2] {
			h[2*i][b&15][unit/64] |= 1 << (unit % 64)
			h[2*i+1][b>>4][unit/64] |= 1 << (unit % 64)
		}
	}
	return h
}

func (h *histogram) bucketOf(box box) (b bucket) {
	b.box = box
	allot(b.passes[:], len(h[0][0]))
	for n, values := range box {
		for ; values != 0; values &= values - 1 {
			b.passes[n].add(h[n][bits.TrailingZeros16(values)])
		}
	}
	return b
}

// deal puts each box where it adds the fewest hits, and among equals the least volume. It
// opens a bucket only to avoid hits, which keeps some for the boxes that need their own.
func deal(boxes []box, h *histogram) []bucket {
	dealt := make([]bucket, 0, buckets)
	for _, box := range boxes {
		next := h.bucketOf(box)
		next.hits = next.hitsWith(&next)
		var best *bucket
		var bestHits, bestVolume int
		for i := range dealt {
			b := &dealt[i]
			hits, volume := b.hitsWith(&next)-b.hits, b.join(box).volume()-b.volume()
			if best == nil || hits < bestHits || hits == bestHits && volume < bestVolume {
				best, bestHits, bestVolume = b, hits, volume
			}
		}
		if best == nil || bestHits > next.hits && len(dealt) < buckets {
			dealt = append(dealt, next)
			continue
		}
		best.box, best.hits = best.join(box), best.hits+bestHits
		for n := range nibbles {
			best.passes[n].add(next.passes[n])
		}
	}
	return dealt
}

// newPrefilter returns a filter that passes the start of each of some characters, given in order.
func newPrefilter(chars []rune, form text.Form, sample []byte) *simd.Teddy {
	teddy := &simd.Teddy{Wide: form != text.UTF8}
	dealt := deal(boxesOf(chars, form), newHistogram(sample, form))
	for i := range teddy.Probes {
		probe, place := &teddy.Probes[i], min(i, nibbles/2-1)
		probe.Offset = int64(place)
		for b := range dealt {
			for value := range 16 {
				probe.Low[value] |= uint8(dealt[b].box[2*place]>>value&1) << b
				probe.High[value] |= uint8(dealt[b].box[2*place+1]>>value&1) << b
			}
		}
	}
	return teddy
}
