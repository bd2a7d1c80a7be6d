package detect

import (
	"bytes"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/simd"
)

// A lineStart is where a line's text starts, and the state in which to read it.
type lineStart struct {
	start int
	boms  int
	back  int // how many bytes before start belong to the line as well
	st    State
}

// decide settles the encoding of the line at p.at. It reports false if that
// takes more data.
func (p *pass) decide() (lineStart, bool) {
	line := lineStart{start: p.at, st: p.st}
	if line.st.encoding == Auto {
		line.st.encoding = p.opening()
		line.boms = -1 // the input's own BOM is no part of the text's length
	}
	afterBOM := p.dropBOMs(&line)
	text := p.data[line.start:]
	switch e := line.st.encoding; {
	case e == Binary || p.NullData || len(text) == 0:
	case !p.detects():
		if (e == UTF8 || e == Raw) && bytes.IndexByte(firstLine(text, e), 0) >= 0 {
			line.st.encoding = Binary
		}
	case p.base+int64(p.at) >= p.st.settled:
		if !p.detect(&line, afterBOM) {
			return line, false
		}
	}
	if line.st.encoding == Auto { // no text at all
		line.st.encoding = UTF8
	}
	line.boms = max(line.boms, 0)
	return line, true
}

// opening returns the encoding that the options or a BOM give the start of the input.
func (p *pass) opening() Encoding {
	switch {
	case p.Encoding == charset.UTF16Either && UTF16BE.HasBOM(p.data):
		return UTF16BE
	case p.Encoding == charset.UTF16Either:
		return UTF16LE
	case p.Encoding == charset.UTF32Either && UTF32BE.HasBOM(p.data):
		return UTF32BE
	case p.Encoding == charset.UTF32Either:
		return UTF32LE
	case p.Encoding != Auto:
		return p.Encoding
	case p.NullData:
		return max(charset.ByBOM(p.data), UTF8)
	}
	return charset.ByBOM(p.data)
}

// dropBOMs moves past the BOMs of the line's encoding, and reports whether there were any.
func (p *pass) dropBOMs(line *lineStart) bool {
	e, before := line.st.encoding, line.start
	for p.dropsBOM(e) && e.HasBOM(p.data[line.start:]) && (!p.detects() || charset.ByBOM(p.data[line.start:]) == e) {
		line.start += len(e.BOM())
		line.boms++
	}
	return line.start > before
}

// firstLine returns the first line of text, or as much of it as detection reads.
func firstLine(text []byte, e Encoding) []byte {
	text = text[:min(len(text), longLine)]
	return text[:e.Framing().End(text, 0)]
}

// window returns the first n bytes of text, and what follows them. It reports
// false if that is not known yet.
func (p *pass) window(text []byte, n int) ([]byte, End, bool) {
	if len(text) > n {
		return text[:n], More, true
	}
	return text, p.end, p.end != More
}

// detect examines the line if anything calls for that, and applies the verdict.
func (p *pass) detect(line *lineStart, afterBOM bool) bool {
	text, st := p.data[line.start:], &line.st
	st.settled, st.doubt = 0, 0
	suspect, ok := p.suspectIn(text, *st)
	if !ok || suspect < 0 {
		return ok
	}
	var v verdict
	if st.encoding == Auto {
		head, end, _ := p.window(text, longLine)
		v = latinUTF16(head, end)
	}
	if st.former != Auto && plainlyIn(text, st.former) {
		v.encoding = st.former
	}
	if v.encoding == Auto {
		ahead, end, ok := p.window(text, suspect+horizon)
		if !ok {
			return false
		}
		v = examine(ahead, *st, afterBOM, suspect, end)
	}
	if st.unproven && st.encoding == UTF16LE && v.choice == (choice{UTF16BE, 1}) && !afterBOM && !UTF16BE.HasBOM(text[1:]) {
		// It was big-endian all along, and the zero taken for the end of the last
		// newline is the start of this line's first character.
		line.back = 2
	}
	if v.encoding != st.encoding {
		st.former = st.encoding
	}
	if v.encoding == Binary { // which is for good
		st.former = Auto
	}
	*st = State{encoding: v.encoding, former: st.former, doubt: v.doubt, unproven: v.unproven, settled: p.base + int64(line.start+v.settled)}
	line.start += int(v.skip)
	p.dropBOMs(line)
	if v.encoding.UnitSize() == 2 {
		st.doubt |= foreign(firstLine(p.data[line.start:], v.encoding), v.encoding.Framing(), v.noisy) &^ setOf(v.encoding)
		if v.noisy { // binary data may start with a BOM by chance, or follow wide text
			st.doubt |= setOf(Binary)
		}
	}
	return true
}

// suspectIn returns the offset of what makes the first line of text worth
// examining, or -1. It reports false if that takes more data.
func (p *pass) suspectIn(text []byte, st State) (int, bool) {
	line := firstLine(text, st.encoding)
	f := st.encoding.Framing()
	ended := f.Terminated(line[:f.Whole(len(line))])
	if !ended && len(text) <= longLine && p.end == More {
		return 0, false
	}
	if f.Size() > 1 {
		suspect := p.watch(text[:min(len(text), len(line)+f.Size())], st)
		switch {
		case suspect >= 0 && suspect < len(line):
			return suspect, true
		case ended, f.Size() == 2 && len(line)%2 == 0 && simd.AboveLatin1(line, f.BigEndian()) < 0:
			return -1, true
		case f.Size() == 2 && len(line) == longLine && everyday(line[:segmentLen*4], f) && !startsNarrowLine(line, false):
			return -1, true
		}
		return 0, true
	}
	if nul := bytes.IndexByte(line, 0); nul >= 0 {
		return nul, true
	}
	switch {
	case evidentlyNarrow(line):
		return -1, true
	case st.encoding == Auto || !ended:
		return 0, true
	}
	ahead, end, ok := p.window(text, horizon)
	if nul := bytes.IndexByte(ahead, 0); nul >= 0 {
		return nul, true
	}
	if end != More && ahead[len(ahead)-1] != '\n' {
		return len(ahead) - 1, true
	}
	return -1, ok
}
