package records

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/reading"
	"github.com/u16find/u16find/internal/text/window"
)

func compiled(t *testing.T, spec match.Spec, patterns ...string) *match.Pattern {
	t.Helper()
	spec.Patterns = patterns
	p, err := match.Compile(spec)
	if err != nil {
		t.Fatal(err)
	}
	return p
}

// A transcript is a Receiver that writes down what it gets, much as grep -n does.
type transcript struct{ strings.Builder }

func (*transcript) Merges() bool          { return false }
func (*transcript) Close(err error) error { return err }

func (w *transcript) Page(p *Page) error {
	spans := p.Spans
	for _, l := range p.Lines {
		if l.Gap {
			w.WriteString("--\n")
		}
		mark := ':'
		if l.Context {
			mark = '-'
		}
		fmt.Fprintf(&w.Builder, "%d%c%s", l.Number, mark, strings.TrimSuffix(string(p.Text[l.Start:l.End]), "\n"))
		for _, s := range spans[:l.Spans] {
			fmt.Fprintf(&w.Builder, " [%s@%d]", p.Text[s.Start:s.End], s.Offset)
		}
		spans = spans[l.Spans:]
		w.WriteByte('\n')
	}
	return nil
}

func (w *transcript) Match(line int64, s *Span) error {
	fmt.Fprintf(&w.Builder, "%d@%d\n", line, s.Offset)
	return nil
}

func (w *transcript) Skipped(err error) error {
	fmt.Fprintln(&w.Builder, err)
	return nil
}

// A harness takes one input through a Selector, a Sequencer and a Reader.
type harness struct {
	transcript
	t        *testing.T
	query    *Query
	selector *Selector
	sequence Sequencer
	batch    Batch
	encoding charset.Encoding
	origin   window.Origin
	at       int // how much has been fed
}

func newHarness(t *testing.T, q Query, e charset.Encoding, data []byte) *harness {
	q.LineNumbers = true
	if q.MaxCount == 0 {
		q.MaxCount = Unlimited
	}
	if q.MaxLine == 0 {
		q.MaxLine = 1 << 20
	}
	b := &harness{t: t, query: &q, selector: NewSelector(&q), encoding: e}
	b.origin = window.Origin{Head: &window.Head{Bytes: data}, Window: data}
	b.sequence.Start(&q, Everything)
	return b
}

// add adds the input up to an offset to the batch, as whole lines or as a piece of one.
func (b *harness) add(end int) {
	data, f := b.origin.Window, b.query.Pattern.Framing(b.encoding)
	p := b.batch.AddPart()
	p.Encoding, p.Offset = b.encoding, int64(b.at)
	p.Continues, p.Unfinished = b.at > 0 && !f.Terminated(data[:b.at]), end < len(data) && !f.Terminated(data[:end])
	before, after := 0, f.Whole(min(b.query.Margin(b.encoding, !p.Unfinished), len(data)-end))
	if p.Continues || p.isBinary() {
		before = f.Whole(min(b.query.Margin(b.encoding, false), b.at))
	}
	p.Text = b.origin.Text(b.at-before, end+after).Owning(before, before+end-b.at)
	b.at = end
}

// commit takes the batch through its three steps, and empties it.
func (b *harness) commit() {
	for i := range b.batch.Parts {
		b.selector.Select(&b.batch, &b.batch.Parts[i])
	}
	b.sequence.Take(b.selector, &b.batch)
	b.changeWorkers()
	b.read()
}

// changeWorkers spoils the Selector that the Sequencer has borrowed, as its worker would by
// going on with another block, and takes a new one.
func (b *harness) changeWorkers() {
	*b.selector.readings, *b.selector.matchers = reading.Chooser{}, match.Matchers{}
	*b.selector = Selector{}
	b.selector = NewSelector(b.query)
}

func (b *harness) read() {
	if err := NewReader(b.query).Read(&b.batch, &b.transcript); err != nil {
		b.t.Fatal(err)
	}
	b.batch.Reset()
}

// run feeds the rest of the input in parts and batches of random sizes, and returns
// what was shown. Some lines come in pieces.
func (b *harness) run(rng *rand.Rand) string {
	data, f := b.origin.Window, b.query.Pattern.Framing(b.encoding)
	for b.at < len(data) && !b.sequence.Done() {
		end := f.End(data, b.at)
		switch {
		case rng.IntN(4) == 0:
			end = min(end, b.at+f.Size()*(1+rng.IntN(8)))
		case b.at == 0 || f.Terminated(data[:b.at]):
			for more := rng.IntN(6); more > 0 && end < len(data); more-- {
				end = f.End(data, end)
			}
		}
		b.add(end)
		if b.at == len(data) || rng.IntN(2) == 0 {
			b.commit()
		}
	}
	if !b.sequence.Done() && b.sequence.Waits() {
		b.sequence.End(b.selector, &b.batch, int64(len(data)))
		b.read()
	}
	return b.String()
}
