package edit

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/records"
	"github.com/u16find/u16find/internal/simd"
)

// A change puts other bytes in the place of some that a file holds.
type change struct {
	offset   int64
	old, new []byte
	resume   string // must come before any more of the old text; see shifter
}

// A pass takes the lines that are selected in a file, in order, and makes a change of each match.
type pass struct {
	*Editor
	inspector  *match.Inspector
	judge      judge
	encoder    encoder
	hasNewline bool // the template has
	isASCII    bool // and it is

	file     *io.SectionReader
	rewriter *rewriter // one of these two is set
	differ   *differ
	count    int64
	changed  bool

	// Of the line in hand:
	page    *records.Page
	line    *records.Line
	text    []byte // as it is shown
	edited  []byte // the same with its changes, up to text[taken]; only for a diff
	taken   int
	ending  ending
	shifter shifter

	fragments        []match.Fragment
	newText, newData []byte // a replacement in UTF-8, and as it is to be stored
	decoded          []byte
	cursor           charset.Cursor
}

func newPass(e *Editor, template string) pass {
	return pass{
		Editor: e, inspector: e.pattern.NewInspector(), judge: newJudge(e.pattern),
		hasNewline: strings.Contains(template, "\n"), isASCII: codepage.IsASCII(template),
	}
}

func (p *pass) start(file *io.SectionReader, w *rewriter, d *differ) {
	p.file, p.rewriter, p.differ, p.count, p.changed, p.shifter = file, w, d, 0, false, shifter{}
	p.judge.start(file)
}

// A pass is its own records.Sink and records.Receiver.

func (p *pass) Next(*records.Batch) records.Receiver { return p }
func (*pass) Ordered() bool                          { return true }
func (*pass) Merges() bool                           { return false }
func (*pass) Match(int64, *records.Span) error       { return errors.ErrUnsupported }
func (*pass) Skipped(err error) error                { return err }
func (*pass) Close(err error) error                  { return err }

func (p *pass) Page(page *records.Page) error {
	if page.Encoding == charset.Binary { // which refuses the whole file
		return nil
	}
	p.page = page
	spans := page.Spans
	for i := range page.Lines {
		l := &page.Lines[i]
		p.takeLine(l)
		for j := range l.Spans {
			if err := p.takeMatch(&spans[j]); err != nil {
				return err
			}
		}
		spans = spans[l.Spans:]
		if p.differ != nil && !page.More {
			if err := p.showLine(); err != nil {
				return err
			}
		}
	}
	return nil
}

func (p *pass) takeLine(l *records.Line) {
	p.line = l
	if p.page.Resumed {
		return
	}
	p.edited, p.taken, p.ending = p.edited[:0], 0, ending{}
	p.shifter.startLine(p.page.Position(l.Offset))
	if p.differ != nil || p.template.UsesGroups() {
		p.text = p.page.Text[l.Start:l.End]
		p.inspector.Reset(p.text, p.page.Shown)
	}
}

// showLine gives the line to the differ, with the BOMs before it if patch would see them.
func (p *pass) showLine() error {
	old, edited := p.text, append(p.edited, p.text[p.taken:]...)
	p.edited = edited
	if p.page.Encoding == charset.UTF8 && p.page.Shown == charset.UTF8 && !p.pattern.Spec().Plain8 {
		bom := []byte(charset.UTF8.BOM())
		for before := p.page.Stored().Before(p.page.Position(p.line.Offset)); bytes.HasSuffix(before, bom); {
			before, old, edited = before[:len(before)-len(bom)], append(bom[:3:3], old...), append(bom[:3:3], edited...)
		}
	}
	return p.differ.add(p.line.Number, old, edited)
}

// refuse returns an error about a match, with the line on which it starts.
func (p *pass) refuse(s *records.Span, err error) error {
	before := p.page.Stored().Data[p.page.Position(p.line.Offset):p.page.Position(s.Offset)]
	return fmt.Errorf("line %d: %w", p.line.Number+int64(p.pattern.Framing(p.page.Encoding).Count(before)), err)
}

var (
	errCutsCharacter = errors.New("the match starts or ends inside a character; name the encoding with --encoding")
	errNoGroups      = errors.New("a group of the match lies outside its lines, or is too hard to find")
)

func (p *pass) takeMatch(s *records.Span) error {
	from := p.page.Position(s.Offset)
	to := from + s.Length
	data := p.page.Stored().Data
	switch {
	case to > len(data) || p.page.Position(s.Offset+int64(s.Length)) != to:
		return p.refuse(s, errors.New("the match runs across a byte order mark or a hole"))
	case p.isWhole(s, from, to):
	case s.Length == 0: // between the bytes of a character there is no place
		return nil
	default:
		return p.refuse(s, errCutsCharacter)
	}
	p.count++
	if err := p.expand(s); err != nil {
		return p.refuse(s, err)
	}
	if bytes.Equal(p.newText, p.page.Text[s.Start:s.End]) {
		return nil
	}
	c, err := p.encode(s, from, to)
	if err != nil {
		return p.refuse(s, err)
	}
	p.changed = true
	if p.differ == nil {
		return p.rewriter.apply(&c)
	}
	p.edited = append(append(p.edited, p.text[p.taken:s.Start-p.line.Start]...), p.newText...)
	p.taken = s.End - p.line.Start
	return nil
}

// isWhole reports whether a match is whole characters in its line's reading. A search may
// take the bytes of a long needle for what they seem.
func (p *pass) isWhole(s *records.Span, from, to int) bool {
	e, data, text := p.page.Shown, p.page.Stored().Data, p.page.Text
	switch {
	case e.Verbatim() && (e == charset.Raw || p.pattern.Spec().Bytes), e.IsCodePage() && e.SelfSynchronizing():
		return true
	case e.SelfSynchronizing():
		return !e.Form().Inside(data, from) && !e.Form().Inside(data, to)
	case s.Start > s.End:
		return false
	}
	starts := func(at int) bool { return at == len(text) || utf8.RuneStart(text[at]) }
	return starts(s.Start) && starts(s.End) && (e.Modal() || p.decodesTo(data[from:to], text[s.Start:s.End]))
}

func (p *pass) decodesTo(stored, text []byte) bool {
	p.decoded = p.page.Shown.AppendUTF8(p.decoded[:0], stored)
	return bytes.Equal(p.decoded, text)
}

// expand finds the fragments of a match's replacement, as places in the page's text, and
// the text that they make.
func (p *pass) expand(s *records.Span) error {
	var base int
	var ok bool
	if p.template.UsesGroups() { // and only then has the page the whole line
		base = p.line.Start
		p.inspector.Recall(p.page.Capture(p.page.Position(s.Offset)))
	}
	if p.fragments, ok = p.inspector.Fragments(p.fragments[:0], p.template, s.Start-base, s.End-base); !ok {
		return errNoGroups
	}
	if p.hasNewline {
		if err := p.findEnding(p.page.Position(s.Offset)); err != nil {
			return err
		}
	}
	p.newText = p.newText[:0]
	for i := range p.fragments {
		f := &p.fragments[i]
		f.Start, f.End = f.Start+base, f.End+base
		if p.ending.crlf {
			f.Text = strings.ReplaceAll(strings.ReplaceAll(f.Text, "\r\n", "\n"), "\n", "\r\n")
		}
		p.newText = append(append(p.newText, f.Text...), p.page.Text[f.Start:f.End]...)
	}
	return nil
}

// encode returns the change for the match at from, which has been expanded.
func (p *pass) encode(s *records.Span, from, to int) (change, error) {
	data := p.page.Stored().Data
	encodings, err := p.judge.encodings(p.page, s, p.isASCII)
	if err != nil {
		return change{}, err
	}
	if encodings[0].Modal() {
		return p.encodeShifted(s, from, to, encodings[0])
	}
	p.newData = p.newData[:0]
	for _, f := range p.fragments {
		literal, err := p.encoder.encode(f.Text, encodings, p.pattern.Spec().Forced)
		if err != nil {
			return change{}, err
		}
		p.newData = p.ending.appendTo(p.newData, literal, encodings[0])
		switch {
		case f.Start == f.End:
		case f.Start == s.Start && f.End == s.End:
			p.newData = append(p.newData, data[from:to]...)
		default:
			start, end := p.stored(f.Start, s, from), p.stored(f.End, s, from)
			if start > end || end > len(data) || !p.decodesTo(data[start:end], p.page.Text[f.Start:f.End]) {
				return change{}, errCutsCharacter
			}
			p.newData = append(p.newData, data[start:end]...)
		}
	}
	return change{offset: s.Offset, old: data[from:to], new: p.newData}, nil
}

// stored returns the position in the stored text of one in the page's, near a match at from.
func (p *pass) stored(at int, s *records.Span, from int) int {
	e, text := p.page.Shown, p.page.Text
	known := s.Start
	if e.UnitSize() == 2 { // whose decoder would not count lone surrogates as the page has
		if at < known {
			return from - 2*simd.UTF16Len(text[at:known])
		}
		return from + 2*simd.UTF16Len(text[known:at])
	}
	if at < known {
		known, from = p.line.Start, p.page.Position(p.line.Offset)
	}
	p.cursor.Reset(e, p.page.Stored().Data[from:])
	return from + p.cursor.Stored(at-known)
}
