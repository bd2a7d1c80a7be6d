package codepage

import (
	"bytes"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage/model"
	"github.com/u16find/u16find/internal/simd"
)

const (
	// decisiveLen is the least evidence that settles an input's page: a few words.
	decisiveLen = 24
	// twoWordsLen is the evidence of two short words, each with the byte after it.
	twoWordsLen = 10
	// mildHandicap is the most that text counts against a page when it reads well
	// in none, or the same in that page as in the best.
	mildHandicap = 12 * bit
	// sampleSlack is for each byte.
	sampleSlack = 3 * bit / 2
)

// A Context is what is known about an input's code page before a line is read.
// It is immutable.
type Context struct {
	handicaps [maxEncodings]cost
	open      bool // the choices are not the user's, so a declaration may add one
	modal     charset.Encoding

	best charset.Encoding // Auto with no evidence

	favourites []*model.Model // for the pages that it leaves in the running, the best first

	// The rest is set only if the evidence is decisive.
	decisive  bool
	languages []*model.Model     // the best, and outside the Latin script the others for its page
	disputed  simd.ByteSet       // the bytes that they do not all read the same
	siblings  []charset.Encoding // the pages that it rules out, though they hold the same alphabet
}

// NewContext returns the context of an input of which nothing has been seen. It
// chooses among the given pages, which must extend ASCII, or with none among
// charset.Detected.
func NewContext(choices []charset.Encoding) *Context {
	c := &Context{open: len(choices) == 0}
	if c.open {
		choices = charset.Detected()
	}
	for page := range c.handicaps {
		c.handicaps[page] = excluded
	}
	for _, page := range choices {
		c.handicaps[page] = 0
		if page.Modal() {
			c.modal = page
		}
	}
	return c
}

// Best returns the page that the evidence favours, or Auto if there is none.
func (c *Context) Best() charset.Encoding { return c.best }

// Decisive reports whether the evidence is enough to expect its page of every line.
func (c *Context) Decisive() bool { return c.decisive }

// Choices returns the pages that a line may be found to be in.
func (c *Context) Choices() []charset.Encoding {
	return slices.DeleteFunc(charset.CodePages(), func(e charset.Encoding) bool { return c.handicaps[e] == excluded })
}

// After returns the context with the evidence of text added, which is whole lines.
func (c *Context) After(text []byte) *Context { return c.after(text, fullLook) }

// Near is like After, but quicker, for the many stretches of an input that are
// near some line. If text bears out a decisive context, the result is c itself.
func (c *Context) Near(text []byte) *Context {
	if c.Decisive() && c.goesOn(text) {
		return c
	}
	return c.after(text, shortLook)
}

// goesOn reports whether the last lines of text are still in a decisive context's page.
func (c *Context) goesOn(text []byte) bool {
	const enough = 2 * decisiveLen
	evidence := 0
	for len(text) > 0 && evidence < enough {
		start := bytes.LastIndexByte(text[:len(text)-1], '\n') + 1
		line := text[start:]
		if text = text[:start]; utf8.Valid(line) {
			continue
		}
		if !c.bearsOut(line) {
			return false
		}
		evidence += min(len(line)-ASCIIPrefix(line), decisiveLen)
	}
	return evidence >= enough
}

func (c *Context) after(text []byte, look int) *Context {
	var e evidence
	var w words
	sample(&e, &w, text, look)
	if e.len == 0 || c.Decisive() && c.bornOut(&ranking{}, &e) {
		return c
	}
	var r ranking
	c.rank(&r, &e, &w, maxHandicap)
	if r.best == charset.Auto {
		return c
	}
	return c.following(&r, &e)
}

// sample takes evidence from the first lines of text that are not UTF-8, and then
// only from words with a byte not yet seen: similar pages differ in few, such as €.
func sample(e *evidence, w *words, text []byte, look int) {
	var seen [256]bool
	stale := func(line []byte, start, end int) bool {
		fresh := false
		for _, b := range line[start:end] {
			fresh, seen[b] = fresh || !seen[b], true
		}
		return !fresh && (e.len >= look/2 || e.holds(line, start, end))
	}
	for e.len < look {
		bad := simd.ValidPrefix(text)
		if bad == len(text) {
			return
		}
		var line []byte
		line, text = cutLine(text, bad)
		if e.len >= look/2 && !slices.ContainsFunc(line, func(b byte) bool { return b >= utf8.RuneSelf && !seen[b] }) {
			continue
		}
		if !scoreUTF8(line).mostlyValid() {
			e.add(line, look, stale)
			w.add(line)
		}
	}
}

// following returns the context in which each page's handicap is how far it is behind in r.
func (c *Context) following(r *ranking, e *evidence) *Context {
	next := &Context{handicaps: c.handicaps, open: c.open, modal: c.modal, best: r.best}
	// A sample leaves out repeats, and so costs more than running text.
	fits := fits(r.models[r.best], r.price-sampleSlack*cost(e.priced()), e.priced())
	inWords := isAlphabet(r.models[r.best]) && e.priced() >= twoWordsLen
	for _, page := range c.Choices() {
		behind := r.behind(page)
		switch {
		case behind > closeBy && behind < maxHandicap && fits && inWords:
			// Several words of an alphabet that agree outweigh one that also reads well in another page.
		case behind < maxHandicap:
			// The line to be read may itself be in the evidence, and must not count
			// twice against a page that is close.
			behind = max(behind-closeBy, behind/4)
		case fits && readTheSame(page, r.best, e.text()):
			behind = mildHandicap
		}
		if !fits {
			behind = min(behind, mildHandicap)
		}
		next.handicaps[page] = behind
	}
	next.favourites = []*model.Model{r.models[r.best]}
	for _, page := range c.Choices() {
		if page != r.best && r.behind(page) < maxHandicap {
			next.favourites = append(next.favourites, r.models[page])
		}
	}
	if fits && e.priced() >= decisiveLen {
		next.decide()
	}
	return next
}

// decide makes the context decisive.
func (c *Context) decide() {
	c.decisive = true
	best := c.favourites[0]
	for _, m := range c.favourites[1:] {
		for b := utf8.RuneSelf; b <= 0xFF; b++ {
			if !readTheSame(m.Page, c.best, []byte{byte(b)}) {
				c.disputed.Add(byte(b))
			}
		}
	}
	c.languages = []*model.Model{best}
	for i, all := 0, models(); i < len(all) && !best.Language.Latin; i++ {
		if m := &all[i]; m.Page == best.Page && m != best {
			c.languages = append(c.languages, m)
		}
	}
	if !isAlphabet(best) {
		return
	}
	for _, m := range models() {
		if m.Language == best.Language && c.handicaps[m.Page] == maxHandicap {
			c.siblings = append(c.siblings, m.Page)
		}
	}
}

// isAlphabet reports whether m's words are made of single bytes beyond ASCII.
func isAlphabet(m *model.Model) bool { return !m.Language.Latin && m.Pairs == nil }

// readTheSame reports whether two pages are single-byte and agree on every byte of text.
func readTheSame(a, b charset.Encoding, text []byte) bool {
	return a.SelfSynchronizing() && b.SelfSynchronizing() &&
		!slices.ContainsFunc(text, func(code byte) bool { return a.DecodeByte(code) != b.DecodeByte(code) })
}
