package office

import (
	"bytes"
	"slices"

	"github.com/u16find/u16find/internal/render"
)

// lineCost is what an empty line counts for towards maxHeld.
const lineCost = 64

// paragraphs makes a line of each paragraph. Those inside another, as in a text box or a
// note, follow it, so that they do not split its phrases.
type paragraphs struct {
	out  *output
	emit func(*line) error

	scopes []scope // the top one is outside the root
	lines  []line  // the outermost paragraph that is open, and those in it so far
	held   int64   // their size
	shown  int64   // how many bytes other than spaces have gone to lines
}

type line struct {
	text     []byte
	floating bool // it is in a note, a comment or a shape
	spaced   bool // it is empty or ends with white space, so that more of that collapses
}

// A scope is what holds inside an open element.
type scope struct {
	role                                role
	line                                int // of the nearest paragraph, or -1
	isText, collapses, floating, hidden bool
	shownBefore                         int64
}

func newParagraphs(out *output, emit func(*line) error) *paragraphs {
	return &paragraphs{out: out, emit: emit, scopes: []scope{{line: -1}}}
}

func newText(out *output) handler {
	return newParagraphs(out, func(l *line) error { return out.add(l.text, 1) })
}

func (p *paragraphs) scope() *scope { return &p.scopes[len(p.scopes)-1] }

func (p *paragraphs) start(e element) error {
	outer := *p.scope()
	p.scopes = append(p.scopes, outer)
	s := p.scope()
	if s.role, s.shownBefore = roleOf(e.name), p.shown; s.hidden {
		return nil
	}
	switch s.role {
	case paragraph, bareParagraph:
		s.line, s.isText, s.collapses = len(p.lines), s.role == bareParagraph, e.vocabulary == odfText
		p.lines = append(p.lines, line{floating: s.floating, spaced: true})
		return p.hold(lineCost)
	case run:
		s.isText = true
	case space:
		return p.repeat(' ', 1)
	case spaces:
		return p.repeat(' ', e.number("c", 1))
	case hyphen:
		return p.repeat('-', 1)
	case floating:
		s.line, s.floating = -1, true
	case unshown:
		s.hidden = true
	case alternative: // the first that has any text is the one: a text box is in each, an emoji in the last
		s.hidden = p.shown > outer.shownBefore
	case plain, alternatives:
	}
	return nil
}

func (p *paragraphs) hold(size int64) error {
	if p.held += size; p.held > maxHeld {
		return errLongLine
	}
	return nil
}

func (p *paragraphs) repeat(c byte, times int64) error {
	s := p.scope()
	if s.line < 0 {
		return nil
	}
	if err := p.hold(times); err != nil {
		return err
	}
	l := &p.lines[s.line]
	l.text, l.spaced = slices.Grow(l.text, int(times)), false
	for range times {
		l.text = append(l.text, c)
	}
	return nil
}

func (p *paragraphs) text(data []byte) error {
	s, visible := p.scope(), len(bytes.TrimSpace(data))
	if s.hidden || s.line < 0 || !s.isText {
		if visible > 0 || s.role == run {
			p.out.unshown = append(p.out.unshown, data...)
		}
		return nil
	}
	if err := p.hold(int64(len(data))); err != nil {
		return err
	}
	p.shown += int64(visible)
	l, data := &p.lines[s.line], plainHyphens(data)
	if !s.collapses {
		l.text = render.Flatten(append(l.text, data...), len(l.text))
		return nil
	}
	for _, c := range data {
		if c > ' ' || !l.spaced {
			l.text = append(l.text, max(c, ' '))
		}
		l.spaced = c <= ' '
	}
	return nil
}

// plainHyphens drops those that show only where a line wraps, and makes those that keep it
// from wrapping ordinary. Word has elements for both, and OpenDocument characters.
func plainHyphens(text []byte) []byte {
	for _, pair := range [...][2]string{{"\u00ad", ""}, {"\u2011", "-"}} {
		if bytes.Contains(text, []byte(pair[0])) {
			text = bytes.ReplaceAll(text, []byte(pair[0]), []byte(pair[1]))
		}
	}
	return text
}

func (p *paragraphs) end() error {
	s := *p.scope()
	p.scopes = p.scopes[:len(p.scopes)-1]
	if s.role != paragraph && s.role != bareParagraph {
		return nil
	}
	if unshown := p.out.unshown; len(unshown) > 0 && unshown[len(unshown)-1] != '\n' {
		p.out.unshown = append(unshown, '\n')
	}
	if s.hidden || s.line > 0 {
		return nil
	}
	lines := p.lines
	p.lines, p.held = p.lines[:0], 0
	for i := range lines {
		if err := p.emit(&lines[i]); err != nil {
			return err
		}
	}
	return nil
}
