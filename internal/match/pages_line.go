package match

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
)

// A lineReader searches one 8-bit line in each of its readings.
type lineReader struct {
	pattern *Pattern
	judge   judge
	stored  Matcher
	page    *converted // for whichever page is tried
	// inPlace holds, by encoding, the matchers that need no conversion.
	inPlace []Matcher
}

func (p *Pattern) newLineReader() *lineReader {
	return &lineReader{pattern: p, judge: judge{pattern: p}, stored: p.inPlace(charset.UTF8)}
}

// matcher returns the matcher for a reading, not yet reset.
func (r *lineReader) matcher(e charset.Encoding) Matcher {
	if e == charset.UTF8 {
		return r.stored
	}
	if p := r.pattern; p.regexp == nil && !p.foldNeedles && !p.spec.Word && e.SelfSynchronizing() {
		r.inPlace = append(r.inPlace, make([]Matcher, max(int(e)+1-len(r.inPlace), 0))...)
		if r.inPlace[e] == nil {
			r.inPlace[e] = &literal{finder: p.storedFinder(e), encoding: e, framing: p.Framing(e), crlf: p.CRLF(e), spec: &p.spec}
		}
		return r.inPlace[e]
	}
	if r.page == nil {
		r.page = r.pattern.newUnfiltered(charset.UTF8)
	}
	r.page.encoding = e
	return r.page
}

// choose returns the best reading in which line has a match, and true, or else its
// best reading. The line's data is t.Data from start on.
func (r *lineReader) choose(t Text, start int, line Text) (_ charset.Encoding, found bool, err error) {
	p := r.pattern
	// A match of some length in the input's own page is no accident, and needs no judging.
	tried := charset.Auto
	if page := t.head().decisivePage(p); page != charset.Auto && p.pages.telling && !utf8.Valid(line.Data) {
		tried = page
		if found, err := r.matches(line, tried); found {
			return tried, true, err
		}
	}
	readings, unsure := r.judge.readings(t, start, start+len(line.Data))
	for _, e := range readings {
		if e == tried {
			continue
		}
		if found, err := r.matches(line, e); found {
			return e, true, err
		}
	}
	if unsure {
		if found, err := r.matches(line, charset.UTF8); found && r.believesUTF8(line.Data, readings[0]) {
			return charset.UTF8, true, err
		}
	}
	// Nor is it one in the commonest page, where a list of accented letters is no language.
	if tried == charset.Auto && p.pages.telling && len(p.spec.Pages.Choices) == 0 && !utf8.Valid(line.Data) {
		if found, err := r.matches(line, charset.Windows1252); found {
			return charset.Windows1252, true, err
		}
	}
	return readings[0], false, nil
}

// believesUTF8 reports whether a match in UTF-8 counts in a line that reads well in page.
func (r *lineReader) believesUTF8(line []byte, page charset.Encoding) bool {
	if r.pattern.pages.telling || page.SelfSynchronizing() {
		return codepage.HoldsUTF8(line)
	}
	return codepage.PlainlyHoldsUTF8(line)
}

// onlyPage returns the page of t.Data's line if choose would try no other reading, or else Auto.
func (r *lineReader) onlyPage(t Text, line span) charset.Encoding {
	readings, unsure := r.judge.readings(t, line.start, line.end)
	if len(readings) > 1 || !readings[0].IsCodePage() || readings[0].Modal() ||
		r.pattern.pages.telling && readings[0] != t.head().decisivePage(r.pattern) ||
		unsure && codepage.HoldsUTF8(t.Data[line.start:line.end]) {
		return charset.Auto
	}
	return readings[0]
}

func (r *lineReader) matches(line Text, e charset.Encoding) (bool, error) {
	m := r.matcher(e)
	m.Reset(line)
	at, err := m.FindLine(line.Lo)
	return at >= 0, err
}

// spans returns a matcher, reset to line, for its matches in the reading that
// choose gives, or nil if there are none.
func (r *lineReader) spans(t Text, start int, line Text) Matcher {
	e, found, _ := r.choose(t, start, line) // an error comes again with the spans
	if !found {
		return nil
	}
	m := r.matcher(e)
	if other := r.mixedWith(t, start, line, e); other != charset.Auto {
		m = newUnion(m, r.matcher(other))
	}
	m.Reset(line)
	return m
}

// mixedWith returns the reading besides e whose matches count too, or Auto. In a
// line that mixes UTF-8 with a code page, a needle may be there in both.
func (r *lineReader) mixedWith(t Text, start int, line Text, e charset.Encoding) charset.Encoding {
	p := r.pattern
	if p.regexp != nil && !p.spec.Pages.NoDetection || !p.nonASCII {
		return charset.Auto
	}
	if e != charset.UTF8 {
		if stored, _ := r.matches(line, charset.UTF8); stored && (p.pages.keepsStored || codepage.HoldsUTF8(line.Data)) {
			return charset.UTF8
		}
		return charset.Auto
	}
	readings, _ := r.judge.readings(t, start, start+len(line.Data))
	if i := slices.IndexFunc(readings, charset.Encoding.IsCodePage); i >= 0 {
		return readings[i]
	}
	return charset.Auto
}

func (r *lineReader) Explain(report *Report) {
	r.stored.Explain(report)
	if r.page != nil {
		r.page.Explain(report)
	}
	for _, m := range r.inPlace {
		if m != nil {
			m.Explain(report)
		}
	}
}
