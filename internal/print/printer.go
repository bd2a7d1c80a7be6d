package print

import (
	"path/filepath"
	"strconv"
	"strings"
	"sync"

	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/records"
)

// A Printer prints the results of one input after another. It is a records.Sink:
// each batch gets a formatter, and a slot that keeps its output in order.
type Printer struct {
	opts       *Options
	style      style
	layout     layout
	merges     bool // see Options.merges
	places     bool // see Options.placesLines
	joins      bool // see Options.joinsLines
	showsMarks bool // see Options.showsMarks
	explain    func(error) string

	// Of the input in hand:
	out      output.Writer
	path     string
	name     string // as it is printed
	named    bool
	size     int64
	prepared bool // the rest has been set, which most inputs never need
	label    label
	slots    output.Sequence
	started  bool // a line has been printed
	scratch  []byte
	held     passage // lines that the next may join; batches then come in order

	mu      sync.Mutex // for what formatters hand back:
	idle    []*formatter
	tally   Tally
	skipped bool
}

// New returns a Printer. Explain gives the message for a line that was skipped.
// Opts must not change afterwards.
func New(opts *Options, explain func(error) string) *Printer {
	return &Printer{
		opts: opts, style: newStyle(opts), layout: opts.layout(), explain: explain,
		merges: opts.merges(), places: opts.placesLines(), joins: opts.joinsLines(), showsMarks: opts.showsMarks(),
	}
}

// Begin starts an input. If named, its name goes with its results. Size is
// negative if it is not known.
func (p *Printer) Begin(out output.Writer, name string, named bool, size int64) {
	p.out, p.path, p.name, p.named, p.size = out, name, name, named, size
	p.prepared, p.started, p.skipped, p.tally = false, false, false, Tally{}
	if !p.opts.JSON {
		p.name = p.opts.printedName(name)
	}
}

func (o *Options) printedName(name string) string {
	if o.EscapeNames {
		name = Escape(name)
	}
	if o.PathSeparator != 0 {
		name = strings.ReplaceAll(filepath.ToSlash(name), "/", string([]byte{o.PathSeparator}))
	}
	return name
}

// A label is what all the lines of an input start with.
type label struct {
	// For selected lines and for context:
	opening [2]string // up to the line's number; in JSON, up to its text
	closing [2]string // what follows that number
	named   bool
	path    []byte // in JSON
	target  string // of its hyperlinks, if it has any
	width   int    // of numbers, under InitialTab
}

func (p *Printer) prepare() {
	o, l := p.opts, &p.label
	p.prepared = true
	p.slots.Reset(p.out)
	l.named, l.target = p.named && !o.Heading, ""
	if o.Link != nil && p.named {
		l.target = linkTarget(p.path)
	}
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
	return p.appendFollower(paint(dst, &p.style.name, p.name), follower)
}

// appendLinkedName is appendName for a name that stands alone.
func (p *Printer) appendLinkedName(dst []byte, follower string) []byte {
	return p.appendFollower(p.appendLink(dst), follower)
}

// appendLink appends the input's name, as a hyperlink if those are wanted.
func (p *Printer) appendLink(dst []byte) []byte {
	if link := p.opts.Link; link != nil {
		if target := linkTarget(p.path); target != "" {
			return append(paint(link.appendStart(dst, target, 0, 0), &p.style.name, p.name), linkEnd...)
		}
	}
	return paint(dst, &p.style.name, p.name)
}

func (p *Printer) appendFollower(dst []byte, follower string) []byte {
	if p.opts.NullName {
		return append(dst, 0)
	}
	return append(dst, follower...)
}

// Ordered implements records.Sink.
func (p *Printer) Ordered() bool { return p.joins }

// Next implements records.Sink.
func (p *Printer) Next(b *records.Batch) records.Receiver { return p.open(b) }

func (p *Printer) open(b *records.Batch) *formatter {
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
	f.printed, f.matches, f.joined, f.hasSkipped, f.slot, f.page = 0, 0, 0, false, nil, nil
	f.passage.offsets, f.passage.marks = f.passage.offsets[:0], f.passage.marks[:0] // a fault may have cut it short
	p.idle = append(p.idle, f)
}

// Skipped reports whether a line of the input was skipped.
func (p *Printer) Skipped() bool { return p.skipped }

// Count prints a number of results in the input, and what was counted if that is not empty.
func (p *Printer) Count(n int64, what string) error {
	b := p.scratch[:0]
	if p.named {
		b = p.appendLinkedName(b, p.style.counted)
	}
	b = strconv.AppendInt(b, n, 10)
	if what != "" {
		b = append(append(b, p.style.counted...), what...)
	}
	p.scratch = append(b, p.style.ending...)
	return p.out.Write(p.scratch)
}

// Name prints the name of the input.
func (p *Printer) Name() error {
	p.scratch = p.appendLinkedName(p.scratch[:0], p.style.ending)
	return p.out.Write(p.scratch)
}

// AppendListed appends the name of a file that is only listed. Grep's colours do not apply.
func (p *Printer) AppendListed(dst []byte, name string) []byte {
	p.path, p.name = name, p.opts.printedName(name)
	if p.opts.Palette == nil {
		return p.appendFollower(append(dst, p.name...), "\n")
	}
	return p.appendLinkedName(dst, "\n")
}

// Remark prints a line about the input among its results.
func (p *Printer) Remark(text string) error {
	b := p.scratch[:0]
	if p.named {
		b = append(p.appendLink(b), ": "...)
	}
	p.scratch = append(append(b, text...), '\n')
	if !p.started {
		if err := p.out.Group(nil); err != nil {
			return err
		}
	}
	return p.out.Write(p.scratch)
}
