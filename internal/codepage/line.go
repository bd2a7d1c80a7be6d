package codepage

import (
	"bytes"
	"slices"

	"github.com/u16find/u16find/internal/charset"
)

// Expected appends the readings of a line that is not valid UTF-8, the best first,
// if the context is decisive and the line bears it out. It is much faster than Readings.
func (c *Context) Expected(readings []charset.Encoding, line []byte) (_ []charset.Encoding, ok bool) {
	var e evidence
	var r ranking
	if !c.glance(&r, &e, line) {
		return readings, false
	}
	readings = r.appendClose(readings)
	if surveyUTF8(line).beyondChance() {
		readings = append(readings, charset.UTF8)
	}
	return readings, true
}

// glance ranks the favourites by the start of line, and reports whether it fits the best.
func (c *Context) glance(r *ranking, e *evidence, line []byte) bool {
	if !c.Decisive() {
		return false
	}
	e.add(line, glance, nil)
	for _, m := range c.favourites {
		price := m.Price(e.text(), excluded)
		r.enter(m, price, price+c.handicaps[m.Page])
	}
	return r.fits(e)
}

// Readings appends the readings of a line that is not valid UTF-8, the best first.
// UTF8 is among them if part of the line seems to be in it.
func (c *Context) Readings(readings []charset.Encoding, line []byte) []charset.Encoding {
	first, survey := len(readings), surveyUTF8(line)
	var r ranking
	var e evidence
	var w words
	e.add(line, fullLook, nil)
	w.add(line)
	c.rank(&r, &e, &w, closeBy)
	if survey.mostlyValid() || survey.valid > 0 && e.len < fullLook && survey.price < r.price {
		// The pages have only the rest of the line to explain.
		readings, r, e = append(readings, charset.UTF8), ranking{}, evidence{}
		e.add(line, fullLook, isUTF8)
		c.rank(&r, &e, &w, closeBy)
	}
	readings = r.appendClose(readings)
	if len(readings) == first || survey.beyondChance() && !slices.Contains(readings[first:], charset.UTF8) {
		readings = append(readings, charset.UTF8)
	}
	return readings
}

// Disguised returns the page of a line that is valid UTF-8 only by chance, as a
// word or two of Chinese often are, or else Auto. It takes a decisive context.
func (c *Context) Disguised(line []byte) charset.Encoding {
	if !c.Decisive() {
		return charset.Auto
	}
	survey := surveyUTF8(line)
	var e evidence
	var r ranking
	if survey.valid == 0 || survey.valid > longestChance || !c.glance(&r, &e, line) || r.price > survey.price+mildHandicap {
		return charset.Auto
	}
	return r.best
}

// Shift starts the escape sequences by which ISO-2022-JP enters its two-byte sets.
// Those that leave them are no sign of it, since terminals use them too.
const Shift = "\x1B$"

// Shifted returns ISO-2022-JP if that is among the choices and line is in it, or else Auto.
func (c *Context) Shifted(line []byte) charset.Encoding {
	_, set, found := bytes.Cut(line, []byte(Shift))
	if found && len(set) > 0 && bytes.IndexByte([]byte("B@("), set[0]) >= 0 && asciiPrefix(line) == len(line) {
		return c.modal
	}
	return charset.Auto
}
