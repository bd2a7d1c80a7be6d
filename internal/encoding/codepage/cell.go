package codepage

import (
	"bytes"
	"slices"
	"unicode/utf8"
)

const (
	// LongLine is the length past which a line may come in pieces.
	LongLine = 32 << 10
	// cellLen divides an input into cells, which do not depend on where its blocks start.
	// A long line is judged by its cells, and the evidence before a line is a cell too.
	cellLen = 2 << 10
	// Rim is how much on either side of a cell is judged with it.
	Rim = 256

	// CellMargin is how much of a long line a Detector must see on either side of a cut.
	CellMargin = cellLen + Rim + utf8.UTFMax
)

// isLong reports whether a line is long, or goes on beyond the margins of the text.
func (d *Detector) isLong(line interval) bool {
	t := &d.text
	return line.end-line.start > LongLine || line.start == 0 && t.Lo > 0 && line.end > t.Lo ||
		line.end == len(t.Data) && line.end > t.Hi && !d.framing.Terminated(t.Data)
}

// cell returns the run of the cell that holds offset at of a long line.
func (d *Detector) cell(line interval, at int) Run {
	data := d.text.Data
	start := at - int(d.text.Offset(at)%cellLen)
	run := Run{Start: max(start, line.start), End: min(start+cellLen, line.end), Long: true, Cell: true}
	seen := interval{max(start-Rim, line.start), min(run.End+Rim, line.end)}
	whole := seen // in whole characters of UTF-8
	if seen.start > line.start {
		whole.start = runeStart(data, seen.start)
	}
	if seen.end < line.end {
		whole.end = runeStart(data, seen.end)
	}
	switch shifted := d.shiftedAt(line, run.Start); {
	case shifted.start < seen.start && shifted.end >= run.Start:
		// All the cells up to the next escape are one run, since each is read from this one.
		run.End = max(run.End, shifted.end-int(d.text.Offset(shifted.end)%cellLen))
		seen = interval{shifted.start, min(run.End+Rim, line.end)}
	case validPrefix(data[whole.start:whole.end]) == whole.end-whole.start:
		seen = whole
	case seen.start > line.start:
		seen.start += d.characterStart(data[seen.start:run.Start], data[seen.start:seen.end])
	}
	run.Pages, run.Sure = d.judge(seen)
	run.Lead = seen.start
	return run
}

// shifts is what is known of the escape sequences in a long line.
type shifts struct {
	scanned int      // how far they have been sought
	last    interval // see shiftedAt
}

// shiftedAt returns the stretch from the last escape sequence before an offset of a long line
// up to the next, if that is two-byte text of ISO-2022-JP. Otherwise its end is -1.
func (d *Detector) shiftedAt(line interval, at int) interval {
	data, s := d.text.Data[:line.end], &d.shifts
	if d.binary || d.text.IsPlain() {
		return interval{end: -1}
	}
	if s.last.start < at && at < s.scanned {
		return s.last
	}
	if s.scanned <= line.start || at < s.scanned {
		*s = shifts{line.start, interval{end: -1}}
	}
	if passed := data[s.scanned:at]; bytes.IndexByte(passed, Shift[0]) >= 0 {
		start := s.scanned + bytes.LastIndexByte(passed, Shift[0])
		s.last = interval{start, -1}
		if bytes.HasPrefix(data[start:], []byte(Shift)) {
			codes, _, _ := bytes.Cut(data[start+1:], []byte(Shift[:1]))
			s.last.end = start + 1 + ASCIIPrefix(codes)
		}
	}
	s.scanned = at
	return s.last
}

// characterStart returns an offset in lead, which is the start of text, where a
// character starts in every code page.
func (d *Detector) characterStart(lead, text []byte) int {
	if at := bytes.IndexByte(lead, Shift[0]); at >= 0 {
		return at
	}
	// An ASCII byte is a character or ends one, but for the digits inside GB18030's.
	ends := func(b byte) bool { return b < utf8.RuneSelf && (b < '0' || b > '9') }
	if at := slices.IndexFunc(lead[:len(lead)-utf8.UTFMax], ends); at >= 0 {
		return at + 1
	}
	return d.evidence.start().Phase(text)
}

// runeStart returns where the UTF-8 sequence starts that may hold data[at].
func runeStart(data []byte, at int) int {
	for start := at; start >= max(at-utf8.UTFMax+1, 0); start-- {
		if utf8.RuneStart(data[start]) {
			return start
		}
	}
	return at
}
