package codepage

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage/model"
	"github.com/u16find/u16find/internal/encoding/legible"
)

// Whether data is binary and which page its text is in are separate questions. Text with
// a stray NUL, or a table with a binary header, is read like any other. In noise, such as
// a program, nearly any bytes are letters of some page, so there only a phrase counts.

const (
	// shortestPhrase is the fewest bytes that noise seldom makes into words.
	shortestPhrase = 6
	// phraseSlack is how much more than usual a phrase may cost.
	phraseSlack = 6 * bit
)

// isControl reports whether b is a control character that text has no use for. NUL is
// padding, and so not one.
func isControl(b byte) bool { return b != 0 && legible.IsControl(b) }

func holdsControl(line []byte) bool { return slices.ContainsFunc(line, isControl) }

// countControls returns how many bytes of data are controls, and how many are not NUL.
func countControls(data []byte) (controls, filled int) {
	for _, b := range data {
		if isControl(b) {
			controls++
		}
		if b != 0 {
			filled++
		}
	}
	return controls, filled
}

// isNoise reports whether data has too many control characters for text. Random bytes
// have one in ten.
func isNoise(data []byte) bool {
	controls, filled := countControls(data)
	return controls*40 > filled
}

// fewControls reports whether a line has no more control characters than the lengths and
// marks between strings account for.
func fewControls(line []byte) bool {
	controls, filled := countControls(line)
	return controls <= 1+filled/32
}

// mayBeText reports whether a line of binary data is worth reading in a code page.
func (d *Detector) mayBeText(line interval) bool {
	const shortestString = 4
	data := d.text.Data
	stored := data[line.start:line.end]
	if d.evidence.isNoise() {
		return d.Phrases && len(stored) >= shortestPhrase && fewControls(stored) && (d.Worth == nil || d.Worth(stored))
	}
	return (len(stored) > shortestString || data[line.end-1] == '\n' || line.end == len(data)) && fewControls(stored)
}

// judgeStrings gives a line of binary data that is no text as a whole the pages of its strings,
// if there are any, beside the bytes as they are stored.
func (d *Detector) judgeStrings(line []byte) {
	if d.holdsField(line) {
		d.pages = append(d.pages, d.evidence.input.usual.best, charset.UTF8)
		return
	}
	if !d.InLines || d.framing.AtNUL || bytes.IndexByte(line, 0) < 0 {
		return
	}
	var room [8]charset.Encoding
	for s := range bytes.SplitSeq(line, []byte{0}) {
		if len(s) < shortestPhrase || utf8.Valid(s) || !fewControls(s) || d.Worth != nil && !d.Worth(s) {
			continue
		}
		for _, page := range d.evidence.start().Phrase(room[:0], s) {
			if len(d.pages) == 0 {
				d.pages = append(d.pages, charset.UTF8)
			}
			if !slices.Contains(d.pages, page) {
				d.pages = append(d.pages, page)
			}
		}
	}
}

// holdsField reports whether a line of binary data has a string in the page that the sample's
// strings have shown. So it is in a table with binary fields, whose lines are no text as a
// whole, and whose strings run on into the next field.
func (d *Detector) holdsField(line []byte) bool {
	const fewWords = 8 // bytes beyond ASCII
	c := d.evidence.start()
	if c != d.evidence.input.usual {
		return false
	}
	var room [4]charset.Encoding
	for s := range bytes.FieldsFuncSeq(line, func(r rune) bool { return r < ' ' }) {
		beyond := 0
		for _, b := range s {
			beyond += int(b >> 7)
		}
		switch {
		case utf8.Valid(s):
		case c.favourites[0].Language.Latin: // whose accents say little without their words
			if slices.Contains(c.Phrase(room[:0], s), c.best) {
				return true
			}
		case beyond >= fewWords && c.bearsOut(s):
			return true
		}
	}
	return false
}

// Phrase appends the pages in which a string from binary data reads as words, the best
// first. It appends none for most noise.
func (c *Context) Phrase(readings []charset.Encoding, s []byte) []charset.Encoding {
	letters, signs := 0, 0
	for i, b := range s {
		switch {
		case b == 0xFF && i > 0 && s[i-1] == b:
			return readings // a negative number
		case b == '$' || isControl(b) && i > 0:
			signs += 3 // as in machine code, and seldom in words
		case b >= utf8.RuneSelf || isLetter(b):
			letters++
		case b > ' ' && (b < '0' || b > '9'):
			signs++
		}
	}
	if letters < shortestPhrase || signs*3 > letters {
		return readings
	}
	var r ranking
	var e evidence
	var w words
	if e.add(s, fullLook, nil); !c.mayBePhrase(&e) {
		return readings
	}
	w.add(s)
	c.rank(&r, &e, &w, closeBy)
	if r.best == charset.Auto || r.price > phraseLimit(r.models[r.best], e.priced()) {
		return readings
	}
	readings = r.appendClose(readings, closeBy)
	if HoldsUTF8(s) {
		readings = append(readings, charset.UTF8)
	}
	return readings
}

// phraseLimit returns the most that a phrase of so many bytes may cost in m.
func phraseLimit(m *model.Model, bytes int) cost {
	return (m.Language.Typical+bit)*cost(bytes) + phraseSlack
}

// mayBePhrase reports whether the start of some evidence reads well enough in any page. A
// program has some hundred thousand strings to ask that of.
func (c *Context) mayBePhrase(e *evidence) bool {
	const look, slack = 16, 8 * bit
	var rough roughPrice
	rough.set(e, look)
	for i, all := 0, models(); i < len(all); i++ {
		if m := &all[i]; c.handicaps[m.Page] < excluded && rough.within(phraseLimit(m, rough.priced)+slack, i, m) {
			return true
		}
	}
	return false
}
