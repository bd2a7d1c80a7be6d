package match

import (
	"slices"
	"sort"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// A conversion is some text in UTF-8, with each line converted from its reading.
type conversion struct {
	stored, utf8 []byte
	stretches    []stretch
	narrowed     []int // where retype has taken out a byte, as offsets in what the cursor converts
	cursor       charset.Cursor
	cursorIn     int // the index of the stretch that it is on
}

// A stretch is where the text turns to an encoding.
type stretch struct {
	stored, converted int
	encoding          charset.Encoding
}

// read converts t, which is in encoding e, and reports false if it can be searched as it is stored.
func (c *conversion) read(ms *Matchers, t *Text, e charset.Encoding) bool {
	c.stored, c.utf8, c.stretches, c.cursorIn = t.Data, c.utf8[:0], append(c.stretches[:0], stretch{encoding: e}), -1
	c.narrowed = c.narrowed[:0]
	if ms.readings != nil && ms.pattern.dependence == onCharacters && (e == charset.UTF8 || e == charset.Binary) {
		for at := 0; at < len(t.Data); {
			r := ms.readings.At(t, e, at, ms.pattern.Reach() == Short)
			if last := c.stretches[len(c.stretches)-1]; r.Encoding != last.encoding {
				c.stretches = append(c.stretches, stretch{stored: max(r.Floor(t.Data, at), last.stored), encoding: r.Encoding})
			}
			at = r.End
		}
	}
	if len(c.stretches) == 1 && (e.Verbatim() || e.UnitSize() == 2 && !ms.pattern.splitsCharacters()) {
		return false
	}
	for i := range c.stretches {
		from, page := len(c.utf8), c.stretches[i].encoding
		c.stretches[i].converted = from + len(c.narrowed)
		c.utf8 = page.AppendUTF8(c.utf8, c.text(i))
		c.retype(from, ms.pattern.typedVariants(page))
	}
	return true
}

// typedVariants returns those of e for which the patterns have the other form than e decodes to.
func (p *Pattern) typedVariants(e charset.Encoding) []charset.Variant {
	if len(e.Variants()) == 0 {
		return nil
	}
	return p.variants.get(e, func() []charset.Variant {
		names := func(r rune) bool {
			return slices.ContainsFunc(p.spec.Patterns, func(pattern string) bool { return strings.ContainsRune(pattern, r) })
		}
		return slices.DeleteFunc(slices.Clone(e.Variants()), func(v charset.Variant) bool { return !names(v.Typed) || names(v.Decoded) })
	})
}

// retype gives the converted text from an offset on the typed form of each variant, which is
// as long as the decoded one or a byte shorter. Lines in several pages are searched at once, so
// here the patterns cannot be made to fit the page.
func (c *conversion) retype(from int, variants []charset.Variant) {
	if len(variants) == 0 {
		return
	}
	rest := c.utf8[from:]
	for c.utf8 = c.utf8[:from]; len(rest) > 0; {
		r, size := utf8.DecodeRune(rest)
		if i := slices.IndexFunc(variants, func(v charset.Variant) bool { return v.Decoded == r }); i >= 0 {
			if r = variants[i].Typed; utf8.RuneLen(r) < size {
				c.narrowed = append(c.narrowed, len(c.utf8)+len(c.narrowed))
			}
		}
		c.utf8, rest = utf8.AppendRune(c.utf8, r), rest[size:]
	}
}

// text returns the stored bytes of a stretch.
func (c *conversion) text(i int) []byte {
	if i+1 < len(c.stretches) {
		return c.stored[c.stretches[i].stored:c.stretches[i+1].stored]
	}
	return c.stored[c.stretches[i].stored:]
}

// seek puts the cursor on the last stretch that is not past a place, and returns that.
func (c *conversion) seek(past func(stretch) bool) stretch {
	i := sort.Search(len(c.stretches), func(i int) bool { return past(c.stretches[i]) }) - 1
	if i != c.cursorIn {
		c.cursorIn = i
		c.cursor.Reset(c.stretches[i].encoding, c.text(i))
	}
	return c.stretches[i]
}

func (c *conversion) toConverted(stored int) int {
	s := c.seek(func(s stretch) bool { return s.stored > stored })
	converted := s.converted + c.cursor.Converted(stored-s.stored)
	return converted - sort.SearchInts(c.narrowed, converted)
}

func (c *conversion) toStored(converted int) (int, charset.Encoding) {
	converted += sort.Search(len(c.narrowed), func(i int) bool { return c.narrowed[i]-i >= converted })
	s := c.seek(func(s stretch) bool { return s.converted > converted })
	return s.stored + c.cursor.Stored(converted-s.converted), s.encoding
}

// acrossLines finds matches that may span lines of 8-bit text, whose readings may differ.
type acrossLines struct {
	ms       *Matchers
	encoding charset.Encoding

	text     Text
	converts bool
	conversion
}

func (m *acrossLines) Reset(t Text) {
	m.text = t
	if m.converts = m.read(m.ms, &m.text, m.encoding); m.converts {
		t = Whole(m.utf8).Owning(m.toConverted(t.Lo), min(m.toConverted(t.Hi), len(m.utf8)))
	}
	m.ms.In(m.encoding).Reset(t)
}

func (m *acrossLines) FindLine(from int) (int, error) {
	hit, err := m.find(from, true)
	return hit.Start, err
}

func (m *acrossLines) Find(from int) (Hit, error) { return m.find(from, false) }

func (m *acrossLines) find(from int, lineOnly bool) (Hit, error) {
	inner := m.ms.In(m.encoding)
	if !m.converts {
		return findIn(inner, from, lineOnly)
	}
	hit, err := findIn(inner, m.toConverted(from), lineOnly)
	if hit.Start >= 0 {
		hit.Start, hit.Encoding = m.toStored(hit.Start)
		hit.End, _ = m.toStored(hit.End)
	}
	return hit, err
}

func (m *acrossLines) Explain(r *Report) { m.ms.In(m.encoding).Explain(r) }
