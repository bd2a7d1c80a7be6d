package match

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/kernel"
)

// cellLen divides an input into cells. The evidence before a line is the last
// whole cell before it, so that one verdict serves many lines, and yet does not
// depend on where a block starts.
const cellLen = 2 << 10

// A judge finds the readings of 8-bit lines. They depend only on the line, the
// cell before it and the input's head.
type judge struct {
	pattern *Pattern
	found   []charset.Encoding
	// shiftsNeedHead reads no line as ISO-2022-JP unless the head has one, to agree
	// with a matcher that does not look for them.
	shiftsNeedHead bool

	// The last context made from a cell, and what it was made from.
	nearby, head *codepage.Context
	cellEnd      int64
}

// readings returns those of the line t.Data[start:end], the best first. They are
// valid until the next call. With unsure, UTF8 is one more if codepage.HoldsUTF8 says
// so, which is only worth asking when it would make a difference.
func (j *judge) readings(t Text, start, end int) (_ []charset.Encoding, unsure bool) {
	p, line := j.pattern, t.Data[start:end]
	j.found = j.found[:0]
	switch {
	case utf8.Valid(line):
		j.addForValid(t, line)
	case p.spec.Pages.NoDetection:
		j.found = append(j.found, p.spec.Pages.Fallback)
	default:
		unsure = j.addForInvalid(t, start, line)
	}
	if len(j.found) == 0 || p.pages.keepsStored && !slices.Contains(j.found, charset.UTF8) {
		j.found, unsure = append(j.found, charset.UTF8), false
	}
	return j.found, unsure
}

func (j *judge) addForValid(t Text, line []byte) {
	p := j.pattern
	if p.spec.Pages.NoDetection {
		return
	}
	page := p.pages.blank().Shifted(line)
	if page != charset.Auto && (!j.shiftsNeedHead || t.head().modalPage(p) != charset.Auto) {
		j.found = append(j.found, page)
		return
	}
	if t.head().decisivePage(p) != charset.Auto {
		j.found = t.head().context(p).Disguised(j.found, line)
	}
}

// addForInvalid reports whether the line is as its context expects.
func (j *judge) addForInvalid(t Text, start int, line []byte) (expected bool) {
	head := t.head().context(j.pattern)
	j.found, expected = head.Expected(j.found, line)
	if expected {
		return true
	}
	nearby := j.contextAt(t, start, head)
	if nearby != head {
		j.found, expected = nearby.Expected(j.found, line)
	}
	if !expected {
		j.found = nearby.Readings(j.found, line)
	}
	return expected
}

// contextAt returns head with the evidence of the cell before t.Data[at] added.
func (j *judge) contextAt(t Text, at int, head *codepage.Context) *codepage.Context {
	if t.head() == &noHead {
		return head
	}
	offset := t.inputOffset(at)
	cellEnd := offset - offset%cellLen
	if cellEnd <= HeadLen && !head.Decisive() { // the head has had this evidence
		return head
	}
	if head != j.head || cellEnd != j.cellEnd {
		before := t.Before(at)
		before = before[:max(len(before)-int(offset-cellEnd), 0)]
		_, cell, _ := bytes.Cut(before[max(len(before)-cellLen, 0):], []byte{'\n'})
		j.nearby = head.Near(cell[:bytes.LastIndexByte(cell, '\n')+1])
		j.head, j.cellEnd = head, cellEnd
	}
	return j.nearby
}

// inputOffset returns where in the input t.Data[at] is.
func (t Text) inputOffset(at int) int64 {
	if t.Origin == nil {
		return int64(at)
	}
	return t.Origin.Base + int64(len(t.Before(at)))
}

// isPlain reports whether text is valid UTF-8 with no sign of ISO-2022-JP.
func isPlain(text []byte) bool { return plainPrefix(text) == len(text) }

func plainPrefix(text []byte) int {
	n := simd.CleanUTF8(text)
	if n == len(text) {
		return n
	}
	rest := text[n:]
	return n + untilShift(rest[:simd.ValidPrefix(rest)])
}

func untilShift(text []byte) int {
	if at := indexShift(text); at >= 0 {
		return at
	}
	return len(text)
}

func indexShift(text []byte) int {
	first := bytes.IndexByte(text, codepage.Shift[0])
	if first < 0 {
		return -1
	}
	// A coloured log has an escape on every line, so look for both bytes at once.
	at := kernel.Index(text[first:], []byte(codepage.Shift))
	if at < 0 {
		return -1
	}
	return first + at
}
