package print

import (
	"strconv"
	"sync"

	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
)

// A Printer prints the results of one input after another. It is a records.Sink:
// each batch gets a formatter, and a slot that keeps its output in order.
type Printer struct {
	opts    *Options
	style   style
	layout  layout
	merges  bool // see Options.merges
	places  bool // see Options.placesLines
	explain func(error) string

	// Of the input in hand:
	out      output.Writer
	name     string
	named    bool
	size     int64
	prepared bool // the rest has been set, which most inputs never need
	label    label
	slots    output.Sequence
	started  bool // a line has been printed
	scratch  []byte

	mu      sync.Mutex // for what formatters hand back:
	idle    []*formatter
	tally   Tally
	skipped bool
}

// New returns a Printer. Explain gives the message for a line that was skipped.
// Opts must not change afterwards.
func New(opts *Options, explain func(error) string) *Printer {
	return &Printer{opts: opts, style: newStyle(opts), layout: opts.layout(), merges: opts.merges(), places: opts.placesLines(), explain: explain}
}

// Begin starts an input. If named, its name goes with its results. Size is
// negative if it is not known.
func (p *Printer) Begin(out output.Writer, name string, named bool, size int64) {
	p.out, p.name, p.named, p.size = out, name, named, size
	p.prepared, p.started, p.skipped, p.tally = false, false, false, Tally{}
	if p.opts.EscapeNames && !p.opts.JSON {
		p.name = Escape(name)
	}
}

// A label is what all the lines of an input start with.
type label struct {
	// For selected lines and for context:
	opening [2]string // up to the line's number; in JSON, up to its text
	closing [2]string // what follows that number
	named   bool
	path    []byte // in JSON
	width   int    // of numbers, under InitialTab
}

func (p *Printer) prepare() {
	o, l := p.opts, &p.label
	p.prepared = true
	p.slots.Reset(p.out)
	l.named = p.named && !o.Heading
	if o.JSON {
		l.path = appendData(l.path[:0], []byte(p.name))
	}
	for k, kind := range [...]string{"match", "context"} {
		p.scratch = p.scratch[:0]
		switch {
		case o.JSON:
			p.scratch = append(p.openMessage(p.scratch, kind), `,"lines":`...)
		case l.named:
			p.scratch = p.appendName(p.scratch, p.style.separator[k])
		}
		if o.LineNumber && !o.JSON {
			p.scratch = append(p.scratch, p.style.number.on...)
		}
		l.opening[k], l.closing[k] = string(p.scratch), p.style.number.off+p.style.separator[k]
	}
	if o.InitialTab {
		// As in grep: wide enough for any number that the input can give.
		size := p.size
		if o.LineNumber && size >= 0 {
			size++
		}
		l.width = len(strconv.FormatUint(uint64(size)&(1<<63-1), 10))
	}
}

// appendName appends the input's name and what follows it, unless a NUL does.
func (p *Printer) appendName(dst []byte, follower string) []byte {
	dst = paint(dst, &p.style.name, p.name)
	if p.opts.NullName {
		return append(dst, 0)
	}
	return append(dst, follower...)
}

// Ordered implements records.Sink.
func (*Printer) Ordered() bool { return false }

// Next implements records.Sink.
func (p *Printer) Next(b *records.Batch) records.Receiver {
	if !p.prepared {
		p.prepare()
	}
	f := p.takeFormatter()
	f.slot, f.flush = p.slots.Open(), b.Stalled
	f.opens, p.started = b.HasLines() && !p.started, p.started || b.HasLines()
	return f
}

func (p *Printer) takeFormatter() *formatter {
	p.mu.Lock()
	defer p.mu.Unlock()
	last := len(p.idle) - 1
	if last < 0 {
		return &formatter{Printer: p, buffer: output.NewBuffer()}
	}
	f := p.idle[last]
	p.idle = p.idle[:last]
	return f
}

// returnFormatter takes f back with its figures.
func (p *Printer) returnFormatter(f *formatter) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.tally.Printed += f.printed
	p.tally.Matches += f.matches
	p.tally.MatchedLines += f.joined
	p.skipped = p.skipped || f.hasSkipped
	f.printed, f.matches, f.joined, f.hasSkipped, f.slot = 0, 0, 0, false, nil
	p.idle = append(p.idle, f)
}

// Skipped reports whether a line of the input was skipped.
func (p *Printer) Skipped() bool { return p.skipped }

// Count prints a number of results in the input, and what was counted if that is not empty.
func (p *Printer) Count(n int64, what string) error {
	b := p.scratch[:0]
	if p.named {
		b = p.appendName(b, p.style.separator[0])
	}
	b = strconv.AppendInt(b, n, 10)
	if what != "" {
		b = append(append(b, p.style.separator[0]...), what...)
	}
	p.scratch = append(b, '\n')
	return p.out.Write(p.scratch)
}

// Name prints the name of the input.
func (p *Printer) Name() error {
	p.scratch = p.appendName(p.scratch[:0], "\n")
	return p.out.Write(p.scratch)
}
