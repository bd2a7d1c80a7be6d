package search

import (
	"math/bits"

	"github.com/u16find/u16find/internal/records"
)

// A Shard is the share of each input that a command searches: a range of bytes,
// or one of some equal parts.
type Shard struct {
	Bytes       records.Range // if Parts is 0
	Part, Parts uint64        // from 1
}

// first reports whether the shard takes what cannot be cut.
func (s *Shard) first() bool { return s.Part == 1 || s.Parts == 0 && s.Bytes.Start == 0 }

// within returns the shard's range in a file of the given size. The last part
// also takes whatever is appended meanwhile.
func (s *Shard) within(size int64) *records.Range {
	if s.Parts == 0 {
		return &s.Bytes
	}
	bound := func(part uint64) int64 {
		hi, lo := bits.Mul64(uint64(size), part)
		quotient, _ := bits.Div64(hi, lo, s.Parts)
		return int64(quotient)
	}
	r := records.Range{Start: bound(s.Part - 1), End: bound(s.Part)}
	if s.Part == s.Parts {
		r.End = records.Everything.End
	}
	return &r
}

// shares gives in its range, and reports whether any of it is this command's.
func (r *run) shares(in *subject, cuttable bool) bool {
	switch {
	case r.Shard == nil:
		return true
	case !cuttable:
		return r.Shard.first()
	}
	in.within = r.Shard.within(in.size)
	return true
}
