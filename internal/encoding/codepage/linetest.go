package codepage

import (
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage/model"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text/window"
)

// A lineTest tells in one pass which lines read as well as a model's own text does, with one
// look-up for each character. It has an entry for every two bytes in a row, the first in the
// low half of the index.
//
// It is stricter than a Context's own check, which the lines that fail it go on to. Building
// it takes as long as that check does on some hundred lines.
type lineTest [1 << 16]int16

// An entry is how much more than is allowed its bytes cost, above some flags. Those add next
// to nothing to a sum.
const (
	beyondASCII = 1 << iota
	notUTF8
	twoByteCode
	endsLine
	entryUnit

	// lineSlack is what a line may cost beyond its allowance.
	lineSlack = 15 * bit
)

var lineTests sync.Map // by *model.Model

func lineTestFor(m *model.Model) *lineTest {
	build, ok := lineTests.Load(m)
	if !ok {
		build, _ = lineTests.LoadOrStore(m, sync.OnceValue(func() *lineTest { return newLineTest(m) }))
	}
	return build.(func() *lineTest)()
}

func newLineTest(m *model.Model) *lineTest {
	t := new(lineTest)
	for i := range t {
		a, b := byte(i), byte(i>>8)
		price, bytes := m.PricePair(a, b)
		entry := int16(price-allowance(m)*cost(bytes)) * entryUnit
		if a|b >= utf8.RuneSelf || string([]byte{a, b}) == Shift {
			entry |= beyondASCII
		}
		if a|b >= utf8.RuneSelf && !utf8Pair(a, b) {
			entry |= notUTF8
		}
		if b == '\n' {
			entry |= endsLine
		} else if bytes == 2 {
			entry |= twoByteCode
		}
		t[i] = entry
	}
	return t
}

// utf8Pair reports whether UTF-8 can have b after a.
func utf8Pair(a, b byte) bool { return simd.PlainPair(a, max(b, ' ')) }

// prefix returns the length of the whole lines at the start of text that are not UTF-8 and
// pass the test, or with ascii are ASCII.
func (t *lineTest) prefix(text []byte, ascii bool) (n int) {
	for n < len(text) {
		length, sum, flags := t.line(text[n:min(n+LongLine, len(text))])
		if length == 0 || sum > int(lineSlack)*entryUnit ||
			flags&notUTF8 == 0 && (!ascii || flags&beyondASCII != 0) {
			break
		}
		n += length
	}
	return n
}

// line adds up the entries of the first line of text, which is not empty. Its length is 0
// if it does not end.
func (t *lineTest) line(text []byte) (length, sum, flags int) {
	sum = int(t[uint16(text[0])<<8|'\n'])
	flags = sum
	if sum&endsLine != 0 {
		return 1, sum, flags
	}
	for i := uint(1); i < uint(len(text)); i++ {
		entry := int(t[uint16(text[i])<<8|uint16(text[i-1])])
		sum, flags = sum+entry, flags|entry
		if entry&(twoByteCode|endsLine) == 0 {
			continue
		}
		if entry&endsLine != 0 {
			return int(i) + 1, sum, flags
		}
		if i++; i < uint(len(text)) && text[i] == '\n' {
			return int(i) + 1, sum, flags
		}
	}
	return 0, 0, 0
}

// usualPage returns the page that the input starts in, if a line that is not UTF-8 bears that
// out, and else Auto. Most lines need no more than this.
func (d *Detector) usualPage(line interval) charset.Encoding {
	stored := d.text.Data[line.start:line.end]
	if d.binary || d.policy.Fallback != charset.Auto || d.evidence.input.usual == nil && utf8.Valid(stored) {
		return charset.Auto
	}
	d.evidence.start()
	usual := d.evidence.input.usual
	if usual != nil && (d.passes(line.start, line.end, false) == line.end || !utf8.Valid(stored) && usual.bearsOut(stored)) {
		return usual.best
	}
	return charset.Auto
}

// passes returns the end of the lines from start on, up to limit, that pass the lineTest of
// the input's usual page. An input that is no longer than its sample is not worth one.
func (d *Detector) passes(start, limit int, ascii bool) int {
	in, text := &d.evidence.input, d.text.Data[start:limit]
	if d.text.Offset(start) < in.sample.Offset+window.HeadLen || d.framing.Terminator != '\n' {
		return start
	}
	if in.test == nil {
		in.test = lineTestFor(in.usual.favourites[0])
	}
	if at := in.usual.disputed.Index(text); at >= 0 {
		text = text[:at]
	}
	return start + in.test.prefix(text, ascii)
}

// extendUsual is extend for the input's usual page. It stops at any line that needs ranking,
// since that may never be asked about.
func (d *Detector) extendUsual(start, limit int) int {
	if start >= limit {
		return start
	}
	for limit = d.framing.End(d.text.Data, limit-1); start < limit; {
		if start = d.passes(start, limit, d.SpansASCII); start == limit {
			break
		}
		line := interval{start, d.framing.End(d.text.Data, start)}
		stored := d.text.Data[line.start:line.end]
		if utf8.Valid(stored) || !d.evidence.input.usual.bearsOut(stored) || d.isLong(line) {
			break
		}
		start = line.end
	}
	return start
}
