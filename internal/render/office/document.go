package office

import (
	"errors"

	"github.com/u16find/u16find/internal/render"
)

const (
	pieceSize = 64 << 10
	// maxPiece is where a piece ends even inside a line.
	maxPiece = 1 << 20
	// maxHeld bounds a line, together with the notes that wait for its end.
	maxHeld = 64 << 20
	// Repeats and shared strings let a little markup stand for much text. It may come to
	// maxGrowth times the markup, and maxHeld besides.
	maxGrowth = 100
)

var (
	errLongLine = errors.New("paragraph or row of more than 64 MiB")
	errGrowth   = errors.New("repeated cells or spaces come to more than 100 times the size of the XML")
)

// An output queues what a handler has made, until a piece has room for it.
type output struct {
	queue       []item
	allowance   int64  // the bytes of text that may still be made
	restarts    bool   // the next line is the first of a sheet
	unshown     []byte // text that is in no line, for the net, which cannot see through markup
	unformatted []byte // see render.Piece
}

// An item is lines that are all the same, or else damage, or the start of a sheet.
type item struct {
	line     string
	times    int64
	damage   error
	restarts bool
}

func (o *output) add(line []byte, times int64) error {
	size := int64(len(line)+1) * times
	if size > o.allowance {
		return errGrowth
	}
	o.queue, o.allowance = append(o.queue, item{line: string(line), times: times}), o.allowance-size
	return nil
}

// pour moves items to p, and reports whether that has room for more.
func (o *output) pour(p *render.Piece) bool {
	for i := range o.queue {
		it := &o.queue[i]
		for o.restarts = o.restarts || it.restarts; it.times > 0; it.times-- {
			if len(p.Text) >= maxPiece || o.restarts && len(p.Text) > 0 {
				o.queue = o.queue[i:]
				return false
			}
			p.Text, p.Restarts, o.restarts = append(p.Text, it.line...), p.Restarts || o.restarts, false
			p.EndLine()
		}
		if it.damage != nil {
			p.Fail(it.damage)
		}
	}
	o.queue = o.queue[:0]
	return true
}

// A document cuts one member into pieces.
type document struct {
	source     *render.Source
	newHandler func(*output) handler

	*parser // nil until the first piece, since making the handler may read other members
	handler handler
	out     output
	stopped bool  // no more XML is parsed
	err     error // what ends the member, after the queue
}

// Next implements render.Document.
func (d *document) Next(p *render.Piece) error {
	if d.parser == nil {
		d.parser, d.handler, d.out.allowance = newParser(d.source), d.newHandler(&d.out), maxHeld
	}
	p.Buffer = p.Buffer[:0]
	// A line stays with its markup if it can: the net compares them piece by piece.
	for atLineEnd := false; d.out.pour(p) && d.err == nil; {
		if size := len(p.Buffer); size >= pieceSize && (atLineEnd || d.stopped) || size >= maxPiece {
			break
		}
		if d.stopped {
			d.err = d.rest()
			p.Buffer = append(p.Buffer, d.token()...)
		} else {
			atLineEnd = d.advance(p)
		}
	}
	p.Buffer, d.out.unshown = append(p.Buffer, d.out.unshown...), d.out.unshown[:0]
	p.Unformatted, d.out.unformatted = append(p.Unformatted, d.out.unformatted...), d.out.unformatted[:0]
	if p.Stored = p.Buffer; len(d.out.queue) > 0 {
		return nil
	}
	return d.err
}

// advance takes one token, and reports whether it has ended a line.
func (d *document) advance(p *render.Piece) bool {
	err := d.step(d.handler)
	p.Buffer = append(p.Buffer, d.token()...)
	d.out.allowance += maxGrowth * int64(len(d.token()))
	if err != nil {
		d.stop(err)
	}
	if len(d.out.queue) == 0 {
		return false
	}
	p.Buffer = append(p.Buffer, '\n') // or a pattern would match from one paragraph to another
	return true
}

// stop ends the line in hand. The net gets the rest of the input, and meets its end or failure again.
func (d *document) stop(cause error) {
	for d.stopped = true; len(d.open) > 0; {
		_ = d.close(d.handler) // the first error stands
	}
	if !d.isInputs(cause) {
		d.out.queue = append(d.out.queue, item{damage: cause})
	}
}

// Render implements render.Document. XML can only be parsed in order, so Next does it all.
func (*document) Render(*render.Piece) {}
