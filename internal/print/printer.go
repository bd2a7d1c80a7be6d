// Package print formats results: as grep's lines, as offsets, or as JSON.
package print

import (
	"strconv"

	"github.com/u16find/u16find/internal/output"
	"github.com/u16find/u16find/scan"
)

// Options says what goes on each line of output.
type Options struct {
	LineNumber, ByteOffset, Column bool
	OnlyMatching                   bool // a line for each match, holding only that
	EachMatch                      bool // a whole line for each match
	Invert                         bool
	InitialTab                     bool
	NullName, NullData             bool // NUL after a name; NUL after a line
	LineBuffered                   bool
	EscapeNames                    bool // for a terminal
	JSON                           bool
	Groups                         bool // GroupSeparator goes between lines that are not adjacent
	GroupSeparator                 string
	Colors                         Colors
}

// Bare reports whether lines are printed as they are, with at most a name before
// each. A Printer then takes several lines as one scan.Line.
func (o *Options) Bare() bool {
	return !o.LineNumber && !o.ByteOffset && !o.Column && !o.OnlyMatching && !o.InitialTab && !o.JSON && o.Colors == Colors{}
}

// UsesMatches reports whether a Printer goes through all the matches of a line.
func (o *Options) UsesMatches() bool {
	return o.OnlyMatching || o.EachMatch || o.JSON || o.Colors.selectedMatch != ""
}

// spillSize is how much a Printer collects before it writes.
const spillSize = 64 << 10

// A Printer formats the results of one input after another, for one goroutine.
// It is a scan.Sink but for Skipped.
type Printer struct {
	opts      *Options
	separator []byte
	eol       byte
	bare      bool

	out     output.Writer
	name    string
	named   bool
	width   int // of numbers, under InitialTab
	started bool
	buffer  []byte
	text    []byte // scratch for a line
	spans   []span // and for its matches
	tally   Tally
}

// New returns a Printer. Opts must not change afterwards.
func New(opts *Options) *Printer {
	p := &Printer{opts: opts, eol: '\n', bare: opts.Bare()}
	if opts.NullData {
		p.eol = 0
	}
	if opts.Groups {
		p.separator = append(paint(&opts.Colors, nil, opts.Colors.separator, opts.GroupSeparator), '\n')
	}
	return p
}

// Begin starts an input. If named, its name goes before each line. Size is
// negative if it is not known.
func (p *Printer) Begin(out output.Writer, name string, named bool, size int64) {
	p.out, p.name, p.named, p.started, p.tally = out, name, named, false, Tally{}
	if p.opts.EscapeNames && !p.opts.JSON {
		p.name = Escape(name)
	}
	if p.opts.InitialTab {
		// As in grep: wide enough for any number that the input can give.
		if p.opts.LineNumber && size >= 0 {
			size++
		}
		p.width = len(strconv.FormatUint(uint64(size)&(1<<63-1), 10))
	}
}

// Line implements scan.Sink.
func (p *Printer) Line(l *scan.Line) error {
	if p.opts.JSON {
		return p.jsonLine(l)
	}
	if l.Gap && p.opts.Groups {
		if p.started {
			p.buffer = append(p.buffer, p.separator...)
		} else if err := p.out.Group(p.separator); err != nil {
			return err
		}
	}
	p.started = true
	return p.textLine(l)
}

// Match implements scan.Sink, by printing an offset.
func (p *Printer) Match(m *scan.Match) error {
	p.appendName(':')
	if p.opts.LineNumber {
		p.appendField(m.Line, p.opts.Colors.number, ':')
	}
	offset := m.Index
	if p.opts.ByteOffset {
		offset = m.Offset
	}
	p.buffer = append(strconv.AppendInt(p.buffer, offset, 10), '\n')
	return p.endLine()
}

// Count prints the number of results in the input.
func (p *Printer) Count(n int64) {
	p.appendName(':')
	p.buffer = append(strconv.AppendInt(p.buffer, n, 10), '\n')
}

// Name prints the name of the input.
func (p *Printer) Name() {
	p.buffer = paint(&p.opts.Colors, p.buffer, p.opts.Colors.name, p.name)
	if p.opts.NullName {
		p.buffer = append(p.buffer, 0)
	} else {
		p.buffer = append(p.buffer, '\n')
	}
}

// Spill passes on what has been printed.
func (p *Printer) Spill() error {
	if len(p.buffer) == 0 {
		return nil
	}
	err := p.out.Write(p.buffer)
	p.tally.Printed += int64(len(p.buffer))
	p.buffer = p.buffer[:0]
	return err
}

// Flush implements scan.Sink.
func (p *Printer) Flush() error {
	if err := p.Spill(); err != nil {
		return err
	}
	return p.out.Flush()
}

// endLine follows each line of output, so that a write holds only whole lines.
func (p *Printer) endLine() error {
	if len(p.buffer) >= spillSize || p.opts.LineBuffered {
		return p.Spill()
	}
	return nil
}

func (p *Printer) appendName(separator byte) {
	if !p.named {
		return
	}
	p.buffer = paint(&p.opts.Colors, p.buffer, p.opts.Colors.name, p.name)
	if p.opts.NullName {
		p.buffer = append(p.buffer, 0)
	} else {
		p.appendSeparator(separator)
	}
}

func (p *Printer) appendSeparator(separator byte) {
	c := &p.opts.Colors
	p.buffer = c.end(append(c.start(p.buffer, c.separator), separator), c.separator)
}

func (p *Printer) appendField(n int64, color string, separator byte) {
	c := &p.opts.Colors
	p.buffer = c.start(p.buffer, color)
	if p.width > 0 {
		for range p.width - len(strconv.FormatInt(n, 10)) {
			p.buffer = append(p.buffer, ' ')
		}
	}
	p.buffer = c.end(strconv.AppendInt(p.buffer, n, 10), color)
	p.appendSeparator(separator)
}
