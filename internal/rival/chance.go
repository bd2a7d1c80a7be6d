package rival

import (
	"bytes"
	"slices"
	"unicode"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/match"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/text"
)

const (
	// beyondChance is the fewest bytes that text would hardly hold by accident.
	beyondChance = 6

	// faultWorth is how many bytes of evidence a fault in the chosen reading is worth.
	faultWorth = 3

	// A shorter hit counts if fluentBytes around it read well in its encoding, out
	// of fluentReach on each side, and the chosen reading has fluentFaults there.
	fluentBytes, fluentReach, fluentFaults = 10, 32, 4
)

// explained reports whether the hit could well be an accident of the text around it.
func (n *Net) explained(s *candidate) bool {
	short := s.End-s.Start < beyondChance
	switch {
	case s.form.Size() == 1 && inPage(s.Hit):
		return n.explainedInPage(s)
	case s.form.Size() == 2 && (short || !s.acrossUnits()) && s.inPlainUnits():
		return true
	case n.plan.Spec().NullData && s.form.Size() == 1 && bytes.IndexByte(s.data[s.Start:s.End], 0) >= 0:
		return s.End-s.Start < 2*beyondChance || n.plan.Spec().Pages.NoDetection // records of one letter
	case short:
		return !n.readsBetter(s)
	case s.form.Size() == 1:
		return s.narrowEvidence() < beyondChance
	case s.form.Size() == 2:
		return s.wideEvidence() < beyondChance
	}
	return false
}

// inPlainUnits reports whether the hit lies in wide text of the alphabets.
func (s *candidate) inPlainUnits() bool {
	in := s.ownUnits(s.Start, s.End)
	for at := in.lo; at < in.hi; at += 2 {
		if s.form.Unit(s.data[at:]) > text.MaxPlainUnit {
			return false
		}
	}
	return true
}

// shortInPlainUnits quickly drops a short hit that explained would, in a run of the
// given form with a unit at origin.
func (n *Net) shortInPlainUnits(h match.Hit, form text.Form, origin int) bool {
	s := candidate{Hit: h, data: n.stretch.Window, form: form, origin: origin}
	return form.Size() == 2 && h.End-h.Start < beyondChance && s.inPlainUnits()
}

// standsAlone quickly drops most short hits: those that are not fluent however much of
// the window may be read.
func (n *Net) standsAlone(h match.Hit) bool {
	if h.End-h.Start >= beyondChance || inPage(h) {
		return false
	}
	lo, hi := max(h.Start-fluentBytes-utf8.UTFMax, 0), min(h.End+fluentBytes+utf8.UTFMax, len(n.stretch.Window))
	start, end := legible.Fluent(h.Encoding.Form(), n.stretch.Window[lo:hi], h.Start-lo, h.End-lo)
	return end-start < fluentBytes
}

// readsBetter reports whether the text around a short hit speaks for its encoding.
func (n *Net) readsBetter(s *candidate) bool {
	around := n.fluent(s)
	if around.hi-around.lo < fluentBytes {
		return false
	}
	own := s.ownUnits(around.lo, around.hi)
	return legible.Faults(s.form, s.data[own.lo:own.hi]) >= fluentFaults
}

// fluent returns how far the text around a hit reads well in its encoding.
func (n *Net) fluent(s *candidate) interval {
	lo, hi := max(s.Start-fluentReach, s.floor), min(s.End+fluentReach, len(s.data))
	if !inPage(s.Hit) {
		start, end := legible.Fluent(s.Encoding.Form(), s.data[lo:hi], s.Start-lo, s.End-lo)
		return interval{lo + start, lo + end}
	}
	hit := n.convert(s, lo, hi)
	start, end := legible.Fluent(text.UTF8, n.converted, hit.lo, hit.hi)
	// Nearly every byte is some everyday character of a code page, so ask for words.
	const charsPerSign = 5
	phrase, signs := n.converted[start:end], 0
	for _, r := range string(phrase) {
		if r != ' ' && legible.Classify(r).Script == legible.Neutral {
			signs++
		}
	}
	if signs*charsPerSign > utf8.RuneCount(phrase) {
		return interval{s.Start, s.End}
	}
	before, _ := s.Encoding.Encode(string(n.converted[start:hit.lo]))
	after, _ := s.Encoding.Encode(string(n.converted[hit.hi:end]))
	return interval{s.Start - len(before), s.End + len(after)}
}

// narrowEvidence returns how many bytes of a wide hit would be news in 8-bit text. In
// columns of digits, a hexadecimal number or a row of signs, every other byte may well
// be the same.
func (s *candidate) narrowEvidence() int {
	hit := s.data[s.Start:s.End]
	only := func(chars string) bool { return len(bytes.Trim(hit, chars)) == 0 }
	if !only("0123456789 \t\n,") && !only("0123456789abcdefABCDEF") && !only("&|.-=* \t\n") {
		return len(hit)
	}
	evidence := 2
	for i := 2; i < len(hit); i++ {
		if hit[i] != hit[i-2] {
			evidence++
		}
	}
	return evidence
}

// wideEvidence returns how many bytes of a hit would be news in its run's wide text,
// with that text's faults added. Letters share their high byte, symbols come in rows,
// and a twin is much like the needle, which is itself likely text: "как" in one byte
// order is "ка:" in the other.
func (s *candidate) wideEvidence() int {
	in := s.ownUnits(s.Start, s.End)
	around := s.ownUnits(in.lo-2, in.hi+2)
	evidence := faultWorth * legible.Faults(s.form, s.data[around.lo:around.hi])
	unitAt := func(at int) rune {
		if at < around.lo || at >= around.hi {
			return -1
		}
		return rune(s.form.Unit(s.data[at:]))
	}
	inHit := func(at int) bool { return at >= s.Start && at < s.End }
	shared := 0
	for at := in.lo; at < in.hi; at += 2 {
		low, high := at, at+1
		if s.form.BigEndian() {
			low, high = high, low
		}
		unit, before, after := unitAt(at), unitAt(at-2), unitAt(at+2)
		usual := legible.Classify(unit).Grade == legible.Everyday || legible.IsSymbol(unit) || utf16.IsSurrogate(unit)
		if s.acrossUnits() && inHit(low) {
			// The needle's character takes its high byte from the other side.
			wanted := rune(s.data[2*low-high])<<8 | rune(s.data[low])
			if unit == wanted {
				shared++
				continue
			}
			if cutsWord(wanted, unit, unitAt(at+2*(low-high)), unitAt(at-2*(low-high))) {
				evidence += faultWorth - 1
			}
		}
		if usual && unit == before {
			continue
		}
		if inHit(low) {
			evidence++
		}
		if inHit(high) && (!usual || legible.IsSyllable(unit) || unit>>8 != before>>8 && unit>>8 != after>>8) {
			evidence++
		}
	}
	return evidence + shared/2
}

// cutsWord reports whether a needle's word, which goes on from the letter inner with
// the letter wanted, is unlikely to be cut short in real text by the characters got
// and then outer.
func cutsWord(wanted, got, inner, outer rune) bool {
	script := legible.Classify(inner).Script
	switch {
	case script == legible.Neutral || script == legible.Eastern || legible.Classify(wanted).Script != script:
		return false
	case script == legible.Latin:
		return legible.Classify(got).Script > legible.Latin
	}
	return unicode.IsDigit(got) || got != ' ' && script.Clashes(legible.Classify(outer).Script)
}

// explainedInPage is explained for a code page in 8-bit text or binary data. Only the
// bytes beyond ASCII are read in another way there.
func (n *Net) explainedInPage(s *candidate) bool {
	hit := s.data[s.Start:s.End]
	if s.Encoding.Modal() { // its bytes are ASCII, unless an escape has changed the mode
		return !codepage.HoldsShift(s.data[max(s.floor, s.Start-reach):s.End])
	}
	high := 0
	for _, b := range hit {
		high += int(b >> 7)
	}
	if high >= 2*beyondChance {
		return false
	}
	start, end := s.Start, s.End
	for text.UTF8.Inside(s.data[s.floor:], start-s.floor) {
		start--
	}
	for text.UTF8.Inside(s.data[s.floor:], end-s.floor) {
		end++
	}
	switch own := s.data[start:end]; {
	case utf8.Valid(own):
		const twoSyllables = 4
		return legible.Faults(text.UTF8, own) == 0 || len(hit) < beyondChance && high < twoSyllables
	case len(hit) >= beyondChance:
		// A word of one page is often the start or the end of another page's word.
		inner := slices.ContainsFunc(hit[1:len(hit)-1], func(b byte) bool { return b >= utf8.RuneSelf })
		return !inner && s.own != charset.Binary && (s.inWord(s.Start-1) || s.inWord(s.End))
	case s.own == charset.Binary:
		around := n.fluent(s)
		return around.hi-around.lo < 2*beyondChance
	}
	return true // the detection of code pages has weighed the line, and found it far behind
}

// inWord reports whether the byte at an offset may be a letter in some code page.
func (s *candidate) inWord(at int) bool {
	return at >= s.floor && at < len(s.data) && (s.data[at] >= utf8.RuneSelf || unicode.IsLetter(rune(s.data[at])))
}
