package detect

import (
	"bytes"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/text"
)

// noisy reports whether the start of data is no everyday text in any encoding,
// nor a mixture of such. It is then binary data or, if a BOM says so, UTF-16 of
// arbitrary characters, in which whatever looks like a change is mere chance.
func noisy(data []byte) bool {
	// A chunk is short enough to hold one encoding, most of the time.
	const chunk, sample, fewChunks = 64, 1024, 4
	data = data[:min(len(data), sample)]
	chunks := max(len(data)/chunk, 1)
	enough, mayBeClean := 1, chunks/2
	if chunks < fewChunks { // which could all be where the encoding changes
		enough, mayBeClean = 2, chunks-1
	}
	for i := 0; i < chunks && mayBeClean >= 0; i++ {
		part := data[i*len(data)/chunks : (i+1)*len(data)/chunks]
		if !garbled(part, enough) || !garbled(part[1:], enough) || holdsUTF32(part) {
			mayBeClean--
		}
	}
	return mayBeClean >= 0
}

// evidentlyBinary reports whether an input starts as programs, pictures and the
// like do: with a NUL, and with bytes that no form of text explains.
func evidentlyBinary(data []byte) bool {
	const sampleLen, enough = 128, 3
	sample := data[:min(len(data), sampleLen)]
	first := firstLine(sample, UTF8)
	if len(sample) < sampleLen/4 || bytes.IndexByte(sample, 0) < 0 || !legible.HoldsControl(first) && utf8.Valid(first) {
		return false
	}
	for skip := range 4 {
		if start := sample[skip:][:16]; startsAsText(start, UTF32LE, false) || startsAsText(start, UTF32BE, false) {
			return false
		}
	}
	// Text that changes its encoding is garbled in every reading too, but it has lines.
	for at := 2; at+2 <= len(sample); at++ {
		if sample[at]|sample[at+1] != '\n' {
			continue
		}
		for e := UTF16LE; e <= UTF16BE; e++ {
			f, before := e.Framing(), sample[max(at-4, at%2):at]
			if f.Unit(sample[at:]) == '\n' && legible.IsEveryday(f.Form, before) && (len(before) > 2 || allLatin(before, f)) {
				return false
			}
		}
	}
	return isPaddedHeader(sample) || garbled(sample, enough) && garbled(sample[1:], enough)
}

// markedByChance reports whether an input that starts with the BOM of e is binary data. Wide text
// of arbitrary characters is noise too, but it has lines.
func (s *Splitter) markedByChance(data []byte, e Encoding) bool {
	const shortest, bytesPerLine = 1 << 10, 256
	if e.UnitSize() == 1 || len(data) < shortest {
		return false
	}
	head, f := data[len(e.BOM()):min(len(data), horizon)], e.Framing()
	if startsAsText(head, e, false) || leadingZeros(head) >= sureHole || f.Count(head[:f.Whole(len(head))])*bytesPerLine > len(head) {
		return false
	}
	return (evidentlyBinary(head) || noisy(head)) && s.damaged(head, e, true, More).encoding == Auto
}

// isPaddedHeader reports whether data has a row of zeros that is no hole, and does
// not start as UTF-16 does.
func isPaddedHeader(data []byte) bool {
	const shortestText, startLen = 6, 16
	zeros := bytes.Index(data, zeroBlock[:shortHole])
	if zeros <= 0 || data[zeros-1] == '\n' {
		return false
	}
	start := data[:min(zeros+1, startLen)]
	for skip := 0; skip < 2 && len(start) >= shortestText+skip; skip++ {
		if startsAsText(start[skip:], UTF16LE, false) || startsAsText(start[skip:], UTF16BE, false) {
			return false
		}
	}
	return true
}

// garbled reports whether data, in either order, has at least n unlikely UTF-16
// characters with a byte that 8-bit text would not hold either.
func garbled(data []byte, n int) bool {
	return garbledIn(data, UTF16LE.Framing(), n) && garbledIn(data, UTF16BE.Framing(), n)
}

func garbledIn(data []byte, f text.Framing, n int) bool {
	const eastern = 0x3000 // no letter of an alphabet stands alone between two units from here on
	for at := 0; at+2 <= len(data) && n > 0; at += 2 {
		unit := f.Unit(data[at:])
		if unit == 0 || !legible.IsControl(data[at]) && !legible.IsControl(data[at+1]) {
			continue
		}
		alone := unit > 0xFF && unit < 0x2000 && at > 0 && at+4 <= len(data) && min(f.Unit(data[at-2:]), f.Unit(data[at+2:])) >= eastern
		if cost, _ := legible.Price(rune(unit)); cost >= legible.RareCost || alone {
			n--
		}
	}
	return n == 0
}

// holdsUTF32 reports whether every fourth byte of data is zero.
func holdsUTF32(data []byte) bool {
	var columns [4]byte
	for i, b := range data {
		columns[i%4] |= b
	}
	return min(columns[0], columns[1], columns[2], columns[3]) == 0
}
