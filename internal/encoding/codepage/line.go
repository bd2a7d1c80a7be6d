package codepage

import (
	"slices"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage/model"
)

// Expected appends the code pages of a line that is not valid UTF-8, the best first,
// if the context is decisive and the line bears it out. It is much faster than
// Readings, and leaves it to the caller to ask HoldsUTF8.
func (c *Context) Expected(readings []charset.Encoding, line []byte) (_ []charset.Encoding, ok bool) {
	if !c.Decisive() {
		return readings, false
	}
	if c.bearsOut(line) {
		return append(readings, c.best), true
	}
	if c.undisputed(line) {
		return readings, false
	}
	var e evidence
	var r ranking
	e.add(line, quickLook, nil)
	if !c.bornOut(&r, &e) {
		return readings, false
	}
	return r.appendClose(readings, closeBy), true
}

// undisputed reports whether the favourites of a decisive context all read line the same.
func (c *Context) undisputed(line []byte) bool {
	return len(c.favourites) == 1 || c.disputed.Index(line) < 0
}

// bearsOut reports whether a decisive context's best page is the one reading of line, as it
// is of most lines, which then need no ranking.
func (c *Context) bearsOut(line []byte) bool {
	if !c.undisputed(line) {
		return false
	}
	line = line[max(ASCIIPrefix(line)-1, 0):]
	return slices.ContainsFunc(c.languages, func(m *model.Model) bool {
		price, counted := m.PriceStart(line, leastLook, quickLook)
		return fits(m, price, counted)
	})
}

// HoldsUTF8 reports whether a part of line is UTF-8 beyond chance.
func HoldsUTF8(line []byte) bool { return IndexSequence(line) >= 0 && scoreUTF8(line).beyondChance() }

// PlainlyHoldsUTF8 is HoldsUTF8 for a line in a page of two-byte codes, where a few
// neighbours often make UTF-8 by chance: 小写 in GBK is Сд.
func PlainlyHoldsUTF8(line []byte) bool {
	score := scoreUTF8(line)
	return score.wholeRun || score.credit >= 2*convincing
}

// bornOut ranks the favourites, and reports whether the evidence fits the best of them.
func (c *Context) bornOut(r *ranking, e *evidence) bool {
	for _, m := range c.favourites {
		price := m.Price(e.text(), excluded)
		r.enter(m, price, price+c.handicaps[m.Page])
	}
	return r.fits(e)
}

// Readings appends the readings of a line that is not valid UTF-8, the best first.
// UTF8 is among them if part of the line seems to be in it.
func (c *Context) Readings(readings []charset.Encoding, line []byte) []charset.Encoding {
	first, score := len(readings), utf8Score{}
	if IndexSequence(line) >= 0 {
		score = scoreUTF8(line)
	}
	var r ranking
	var e evidence
	var w words
	e.add(line, fullLook, nil)
	w.add(line)
	c.rank(&r, &e, &w, c.widest())
	if slices.Contains(c.siblings, r.best) && allLetters(c.best, e.text()) {
		var own ranking
		c.bornOut(&own, &e)
		if own.price-r.price < siblingHandicap*cost(e.priced()) {
			r = own
		}
	}
	if score.mostlyValid() || score.beyondChance() && e.len < fullLook && score.price < r.price {
		// The pages have only the rest of the line to explain.
		readings, r, e = append(readings, charset.UTF8), ranking{}, evidence{}
		e.add(line, fullLook, isUTF8)
		c.rank(&r, &e, &w, c.widest())
	}
	readings = r.appendClose(readings, min(closeBy+r.doubt(&e), c.widest()))
	partly := score.beyondChance() || score.possible() && !c.Decisive()
	if len(readings) == first || partly && !slices.Contains(readings[first:], charset.UTF8) {
		readings = append(readings, charset.UTF8)
	}
	return readings
}

// allLetters reports whether a single-byte page has a letter for each byte of text beyond ASCII.
func allLetters(page charset.Encoding, text []byte) bool {
	return !slices.ContainsFunc(text, func(b byte) bool { return b >= utf8.RuneSelf && !unicode.IsLetter(page.DecodeByte(b)) })
}

// widest returns how far behind the best a reading can count, however poor the best is.
func (c *Context) widest() cost {
	if c.Decisive() {
		return closeBy
	}
	return 3 * closeBy
}

// siblingHandicap is, for each byte, how much better a line must read in another
// page of the context's own language. Such pages often only reorder the alphabet, and
// a line of jumbled letters is likelier stored that way than a change of page is.
const siblingHandicap = 6 * bit

// Disguised appends the readings of a line that is valid UTF-8 only by chance, as
// a word or two of Chinese often are, and nothing for any other valid line. It is for
// text that has shown a page.
func (c *Context) Disguised(readings []charset.Encoding, line []byte) []charset.Encoding {
	score := scoreUTF8(line)
	if score.valid == 0 || score.valid > longestChance {
		return readings
	}
	var e evidence
	var r ranking
	e.add(line, quickLook, nil)
	switch {
	case !c.bornOut(&r, &e) || score.price+closeBy < r.price:
		return readings
	case score.beyondChance() && score.price < r.price:
		return r.appendClose(append(readings, charset.UTF8), closeBy)
	case score.beyondChance() || score.price < r.price+closeBy || !c.Decisive():
		return append(r.appendClose(readings, closeBy), charset.UTF8)
	}
	return r.appendClose(readings, closeBy)
}

// Phase returns 1 if text, cut from a line at any byte, seems to start in the
// middle of a two-byte code, and else 0.
func (c *Context) Phase(text []byte) int {
	var costs [2]cost
	for phase := range costs {
		var r ranking
		var e evidence
		e.add(text[phase:], quickLook, nil)
		c.rank(&r, &e, &words{}, 0)
		costs[phase] = r.price
	}
	if costs[1] < costs[0] {
		return 1
	}
	return 0
}
