package records

import (
	"sort"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/render/extract"
	"github.com/u16find/u16find/internal/simd"
)

// A stringList turns binary data into lines of UTF-8, one for each string in it.
type stringList struct {
	splitter *extract.Splitter // nil outside binary data
	head     *match.Head
	unread   []byte // what the splitter is still to see
	offset   int64  // of unread
	found    []extract.String
	midLine  bool // the last string is unfinished
}

// takeBinary takes the strings of p in its place.
func (s *Sequencer) takeBinary(p *Part) {
	l := &s.strings
	if l.splitter != nil && p.Offset != l.offset+int64(len(l.unread)) {
		s.endStrings()
	}
	if l.splitter == nil {
		s.endLongLine(p.Text.Origin.Head) // a text line that has turned binary ends here
		l.splitter, l.head, l.offset = extract.NewSplitter(s.Pattern.Alphabet(), p.Offset), p.Text.Origin.Head, p.Offset
	}
	l.unread = append(l.unread, p.body()...)
	s.listStrings(false)
}

// endStrings takes the last strings of a stretch of binary data.
func (s *Sequencer) endStrings() {
	if s.strings.splitter != nil {
		s.listStrings(true)
		s.strings = stringList{}
	}
}

func (s *Sequencer) listStrings(last bool) {
	l := &s.strings
	var read int
	l.found, read = l.splitter.Split(l.found[:0], l.unread, last)
	// The pieces of a string that crosses an edge are parts of their own.
	for rest := l.found; len(rest) > 0 && !s.done; {
		n := 1
		if !l.midLine {
			n = len(rest)
			for n > 0 && rest[n-1].Unfinished {
				n--
			}
		}
		p := s.stringsPart(rest[:max(n, 1)])
		s.selector.Select(s.batch, p)
		s.takeText(p)
		rest = rest[max(n, 1):]
	}
	l.unread = l.unread[:copy(l.unread, l.unread[read:])]
	l.offset += int64(read)
}

// stringsPart returns strings as a part.
func (s *Sequencer) stringsPart(strings []extract.String) *Part {
	l := &s.strings
	m := &stringMap{strings: make([]placedString, len(strings)), base: strings[0].Offset}
	for i, one := range strings {
		m.strings[i] = placedString{one, len(m.text)}
		m.text = one.Encoding.AppendUTF8(m.text, l.unread[one.Offset-l.offset:][:one.Len])
		if !one.Unfinished {
			m.text = append(m.text, s.Pattern.Framing(charset.UTF8).Terminator)
		}
	}
	p := &Part{
		Text:     match.Text{Data: m.text, Hi: len(m.text), Origin: &match.Origin{Head: l.head, Window: m.text}},
		Encoding: charset.UTF8, Offset: m.base, Offsets: m, Stable: true, NoMargins: true,
		Continues: l.midLine, Unfinished: strings[len(strings)-1].Unfinished,
	}
	l.midLine = p.Unfinished
	return p
}

// A stringMap is the OffsetMap of a list of strings.
type stringMap struct {
	text    []byte
	strings []placedString
	base    int64
}

type placedString struct {
	extract.String
	at int // in the text
}

func (m *stringMap) find(n int) placedString {
	return m.strings[sort.Search(len(m.strings), func(i int) bool { return m.strings[i].at > n })-1]
}

// Stored implements OffsetMap.
func (m *stringMap) Stored(n int) int {
	s := m.find(n)
	within := n - s.at
	if s.Encoding != charset.UTF8 {
		within = 2 * simd.UTF16Len(m.text[s.at:n])
	}
	return int(s.Offset-m.base) + min(within, s.Len)
}

// StoredIn returns the encoding in which the input holds one of the page's lines.
// That is Shown, unless the line is a string from binary data.
func (p *Page) StoredIn(l *Line) charset.Encoding {
	if p.part.Offsets == nil {
		return p.Shown
	}
	offsets, n := p.part.Offsets, p.part.position(l.Offset+1)-1-p.part.Text.Lo
	for {
		switch m := offsets.(type) {
		case *stringMap:
			return m.find(n).Encoding
		case seams:
			one := m.find(n)
			offsets, n = one.offsets, n-one.at
		default:
			return p.Shown
		}
	}
}
