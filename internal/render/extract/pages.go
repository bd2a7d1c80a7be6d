package extract

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/simd"
)

// A Pager returns the encoding of a stretch, which lies at an offset of the input. Any but a
// code page says that it is in none.
type Pager = func(stretch []byte, offset int64) charset.Encoding

// longStretch is a length that noise seldom reaches. A shorter stretch is worth the Pager's
// time only if it ends as a string or a line does, or with the blanks that fill a field.
const longStretch = 40

// A pageFinder finds the strings in code pages. Nearly any bytes are letters of some page, so
// only a whole stretch counts: all the bytes between two control characters.
type pageFinder struct {
	pager     Pager // nil if there are none
	prefilter legible.Prefilter
	filled    simd.ByteSet // all but the control characters

	data   []byte
	offset int64
	before byte
	limit  int
	marked int // the next place that the prefilter has found
}

func isControl(b byte) bool { return b < ' ' && b != '\t' || b == 0x7F }

// stretchLen returns how many bytes at the start of data are no control characters.
func stretchLen(data []byte) int {
	for i, b := range data {
		if isControl(b) {
			return i
		}
	}
	return len(data)
}

func (f *pageFinder) init(pager Pager) {
	f.pager, f.prefilter.Mark = pager, f.markStarts
	f.filled.Add('\t')
	f.filled.AddRange(' ', '~')
	f.filled.AddRange(utf8.RuneSelf, 0xFF)
}

// reset points f at data, which follows the byte before. No string starts at or after limit.
func (f *pageFinder) reset(data []byte, offset int64, before byte, limit int) {
	f.data, f.offset, f.before, f.limit, f.marked = data, offset, before, limit, -1
	f.prefilter.Reset(data)
}

// markStarts marks where a stretch of MinChars bytes may start.
func (f *pageFinder) markStarts(starts *legible.Marks, block []byte) {
	var filled legible.Marks
	var carry uint64
	for i := range filled.Set(&f.filled, block) {
		starts[i] = filled[i] &^ (filled[i]<<1 | carry) & filled.Ahead(i, 1) & filled.Ahead(i, 2) & filled.Ahead(i, 3)
		carry = filled[i] >> 63
	}
}

// next returns where the first string starts from one offset up to and including another,
// and the string as seen from there. If there is none, it returns the latter offset.
func (f *pageFinder) next(from, to int) (int, candidate) {
	for f.pager != nil {
		if f.marked < from {
			if f.marked = f.prefilter.Next(from); f.marked < 0 {
				f.marked = len(f.data)
			}
		}
		if f.marked > to || f.marked >= f.limit {
			break
		}
		if c := f.stringAt(f.marked); c.encoding != charset.Auto {
			return f.marked, c
		}
		from = f.marked + 1
	}
	return to, candidate{}
}

func (f *pageFinder) stringAt(at int) candidate {
	if at == 0 && !isControl(f.before) || at > 0 && !isControl(f.data[at-1]) {
		return candidate{}
	}
	ahead := f.data[at:min(at+Lookahead, len(f.data))]
	n := stretchLen(ahead)
	ended := n >= longStretch || n == len(ahead) || ahead[n] == 0 || ahead[n] == '\n' || ahead[n] == '\r' || ahead[n-1] == ' '
	if !ended || simd.IndexAbove(ahead[:n], utf8.RuneSelf-1, utf8.RuneSelf-1) < 0 {
		return candidate{}
	}
	page := f.pager(ahead[:n], f.offset+int64(at))
	if !page.IsCodePage() || n < MinChars*utf8.UTFMax && page.UTF16Len(ahead[:n]) < MinChars {
		return candidate{}
	}
	return candidate{0, n, page}
}
