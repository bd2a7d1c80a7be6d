package office

import (
	"errors"
	"io"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/u16find/u16find/internal/render"
)

const (
	stringsMember = "xl/sharedStrings.xml"
	// maxStrings bounds the shared strings of a workbook, which are held while it is searched.
	maxStrings = 512 << 20
	// maxStyles is well above the 65,490 that Excel allows.
	maxStyles = 1 << 20
	// maxFormats is well above the 250 or so format codes that Excel allows.
	maxFormats = 1 << 12
)

var errManyStrings = errors.New("shared strings of more than 512 MiB")

// A workbook is what the sheets of an Excel file need of its other members.
type workbook struct {
	strings  sharedStrings
	styles   []numberFormat
	from1904 bool
}

func (p *Package) workbook() *workbook {
	p.load.Do(func() {
		// Without these two, dates are numbers. Their own searches report any damage.
		settings := &settingsReader{book: &p.book, formats: map[int64]numberFormat{}}
		_, _ = p.parse("xl/workbook.xml", settings)
		settings.path = nil
		_, _ = p.parse("xl/styles.xml", settings)

		s := &p.book.strings
		s.whole, s.err = p.parse(stringsMember, &stringsReader{sharedStrings: s})
		s.used = make([]atomic.Uint32, (len(s.ends)+31)/32)
	})
	return &p.book
}

func (p *Package) parse(member string, h handler) (whole bool, err error) {
	r, err := p.Open(member)
	if err != nil {
		return false, nil //nolint:nilerr // as for an error in reading it
	}
	defer r.Close() //nolint:errcheck // it was only read
	return parse(r, h)
}

type settingsReader struct {
	book    *workbook
	path    elementPath
	formats map[int64]numberFormat // those that the file defines
}

func (r *settingsReader) start(e element) error {
	switch r.path.push(e); {
	case r.path.is("workbook", "workbookPr"):
		r.book.from1904 = isTrue(e.get("date1904"))
	case r.path.is("numFmts", "numFmt") && len(r.formats) < maxFormats:
		r.formats[e.number("numFmtId", 0)] = parseNumberFormat(string(e.get("formatCode")))
	case r.path.is("cellXfs", "xf") && len(r.book.styles) < maxStyles:
		id := e.number("numFmtId", 0)
		format, defined := r.formats[id]
		if !defined {
			if format = builtInFormat(id); format.sections != nil {
				r.formats[id] = format // so that its styles share it
			}
		}
		r.book.styles = append(r.book.styles, format)
	}
	return nil
}

func (*settingsReader) text([]byte) error { return nil }

func (r *settingsReader) end() error {
	r.path.pop()
	return nil
}

// sharedStrings is the table of the text in a workbook's cells.
type sharedStrings struct {
	all      []byte
	ends     []uint32        // of each string in all
	used     []atomic.Uint32 // a bit for each that a row has shown
	phonetic []byte          // lines with the readings that Japanese Excel keeps
	whole    bool
	err      error // in its markup
}

func (s *sharedStrings) get(i int) []byte {
	if i == 0 {
		return s.all[:s.ends[0]]
	}
	return s.all[s.ends[i-1]:s.ends[i]]
}

func (s *sharedStrings) use(number []byte) (text []byte, found bool) {
	i, err := strconv.Atoi(string(number))
	if err != nil || i < 0 || i >= len(s.ends) {
		return nil, false
	}
	s.used[i/32].Or(1 << (i % 32))
	return s.get(i), true
}

type stringsReader struct {
	*sharedStrings
	path           elementPath
	value, reading []byte
}

func (r *stringsReader) start(e element) error {
	r.path.push(e)
	return nil
}

func (r *stringsReader) text(data []byte) error {
	switch {
	case len(r.value)+len(r.reading)+len(data) > maxHeld:
		return errLongLine
	case r.path.is("si", "t"), r.path.is("r", "t"):
		r.value = append(r.value, data...)
	case r.path.is("rPh", "t"):
		r.reading = append(r.reading, data...)
	}
	return nil
}

func (r *stringsReader) end() error {
	defer r.path.pop()
	if !r.path.is("sst", "si") {
		return nil
	}
	if len(r.all)+4*len(r.ends)+len(r.phonetic)+len(r.value) > maxStrings {
		return errManyStrings
	}
	r.all = appendUnescaped(r.all, r.value)
	r.ends = append(r.ends, uint32(len(r.all)))
	if len(r.reading) > 0 {
		r.phonetic = append(appendUnescaped(r.phonetic, r.reading), '\n')
	}
	r.value, r.reading = r.value[:0], r.reading[:0]
	return nil
}

// IsSharedStrings reports whether a member has the text of a workbook's cells.
func IsSharedStrings(member string) bool { return strings.EqualFold(member, stringsMember) }

// SharedStrings returns the format of that member, which is for when the sheets have been
// searched. It has no lines: the net gets the strings that no row has shown, if the sheets
// were searched to their ends. The format is nil if the member is to be searched as it is,
// and the error says if that is for damage to its markup.
func (p *Package) SharedStrings(toTheirEnds bool) (*render.Format, error) {
	s := &p.workbook().strings
	if !s.whole || len(s.ends) == 0 {
		return nil, s.err
	}
	return &render.Format{Name: "Excel sheet", Holds: "rows", Open: func(*render.Source) render.Document {
		if !toTheirEnds {
			return &unusedStrings{sharedStrings: new(sharedStrings)}
		}
		return &unusedStrings{sharedStrings: s}
	}}, nil
}

type unusedStrings struct {
	*sharedStrings
	next int
}

// Next implements render.Document.
func (u *unusedStrings) Next(p *render.Piece) error {
	if u.next == len(u.ends) {
		p.Stored = u.phonetic
		return io.EOF
	}
	for p.Buffer = p.Buffer[:0]; u.next < len(u.ends) && len(p.Buffer) < pieceSize; u.next++ {
		if u.used[u.next/32].Load()&(1<<(u.next%32)) == 0 {
			p.Buffer = append(append(p.Buffer, u.get(u.next)...), '\n')
		}
	}
	p.Stored = p.Buffer
	return nil
}

// Render implements render.Document.
func (*unusedStrings) Render(*render.Piece) {}
