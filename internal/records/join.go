package records

import (
	"sort"

	"github.com/u16find/u16find/internal/match"
)

// A joinBuffer puts consecutive parts together again. While they lie side by side in
// memory that lasts, nothing is copied.
type joinBuffer struct {
	first    Part   // the place and the encoding of its start
	window   []byte // what comes before the text, the text, and a margin
	lo, hi   int    // the text's bounds in window
	borrowed bool
	splices  splices
	end      int64 // the input offset of hi
}

func (j *joinBuffer) length() int  { return j.hi - j.lo }
func (j *joinBuffer) body() []byte { return j.window[j.lo:j.hi] }

// add appends p. The memory it takes is at most about limit.
func (j *joinBuffer) add(q *Query, p *Part, limit int) {
	upToEnd := p.Text.Before(len(p.Text.Data))
	lo := len(upToEnd) - len(p.Text.Data) + p.Text.Lo
	switch {
	case j.window == nil:
		j.first, j.end = *p, p.Offset
		j.first.Text = match.Text{Origin: new(*p.Text.Origin)}
		j.window, j.lo, j.hi, j.borrowed = upToEnd, lo, lo, true
		if !p.Stable {
			j.own(q, len(upToEnd)-lo)
			j.window = append(j.window, upToEnd[lo:]...)
		}
	case j.borrowed && lo == j.hi && &upToEnd[0] == &j.window[0]:
		j.window = upToEnd
	default:
		if need := len(upToEnd) - lo; j.borrowed || j.hi+need > cap(j.window) {
			// Doubling copies less, and leaves less garbage, than append's growth.
			j.own(q, need+max(min(j.length(), limit-j.length()), 0))
		}
		j.window = append(j.window[:j.hi], upToEnd[lo:]...)
	}
	if p.Offset != j.end || p.Offsets != nil || len(j.splices) > 0 {
		j.splices = append(j.splices, splice{at: j.length(), stored: int(p.Offset - j.first.Offset), offsets: p.Offsets})
	}
	j.first.Encoding, j.first.framing = p.Encoding, p.framing
	j.hi, j.end = j.hi+len(p.body()), p.offset(p.Text.Hi)
}

// own moves the text, and as much before it as matchers look at, to new memory
// with room to spare.
func (j *joinBuffer) own(q *Query, spare int) {
	from := max(j.lo-q.History(), 0)
	j.window = append(make([]byte, 0, j.hi-from+spare), j.window[from:j.hi]...)
	j.first.Text.Origin.Base += int64(from)
	j.lo, j.hi, j.borrowed = j.lo-from, j.hi-from, false
}

// peek returns the first n bytes as a part, with margins of the given lengths
// at most. It is valid until the joinBuffer changes.
func (j *joinBuffer) peek(n, before, after int) *Part {
	f := j.first.framing
	before, after = f.Whole(min(before, j.lo)), f.Whole(min(after, len(j.window)-j.lo-n))
	p := &Part{
		Encoding: j.first.Encoding, Offset: j.first.Offset, Stable: true,
		framing: f, line: j.first.line, index: j.first.index,
	}
	origin := *j.first.Text.Origin
	origin.Window = j.window
	p.Text = origin.Text(j.lo-before, j.lo+n+after).Owning(before, before+n)
	if len(j.splices) > 0 {
		p.Offsets = j.splices
	}
	return p
}

// remove takes p, which came from peek, off the front, and makes it valid for good.
func (j *joinBuffer) remove(s *Selector, p *Part) {
	n := len(p.body())
	if n == j.length() {
		*j = joinBuffer{}
		return
	}
	offset := p.offset(p.Text.Hi)
	j.first.line, j.first.index = s.place(p, p.Text.Hi)
	j.splices = j.splices.after(n, int(offset-j.first.Offset))
	j.first.Offset = offset
	j.lo += n
	if !j.borrowed {
		margin := j.window[j.hi:]
		j.own(s.Query, len(margin))
		j.window = append(j.window, margin...)
	}
}

// A splice is where text that was not stored side by side has been joined.
type splice struct {
	at, stored int // bytes before it, in the text and in the input
	offsets    OffsetMap
}

type splices []splice

// find returns the last splice at or before n bytes into the text, or the zero splice.
func (s splices) find(n int) splice {
	if i := sort.Search(len(s), func(i int) bool { return s[i].at > n }); i > 0 {
		return s[i-1]
	}
	return splice{}
}

// Stored implements OffsetMap.
func (s splices) Stored(n int) int {
	one := s.find(n)
	if one.offsets != nil {
		return one.stored + one.offsets.Stored(n-one.at)
	}
	return one.stored + n - one.at
}

// after returns the splices of what follows the first n bytes, which stand for
// the given number of stored ones.
func (s splices) after(n, stored int) (rest splices) {
	for i, one := range s {
		if i+1 == len(s) || s[i+1].at > n {
			rest = append(rest, splice{one.at - n, one.stored - stored, one.offsets})
		}
	}
	return rest
}
