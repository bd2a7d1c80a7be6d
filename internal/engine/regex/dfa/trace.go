package dfa

import (
	"slices"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/text"
)

// These bound a Tracer's memory to some tens of MiB.
const (
	maxVisits  = 1 << 27
	maxChoices = 1 << 20
)

// A Tracer finds the way that a known match takes through a regular tree, and so
// its groups. It backtracks, but never tries a choice twice in one place, which
// keeps its time linear in the match. It belongs to one goroutine.
type Tracer struct {
	*program
	reader    Reader
	multiline bool
	ascii     [][2]uint64 // for each instruction, the ASCII characters that it takes
	split     []int32     // for each instruction that is a choice, its number among them
	splits    int

	visited []uint64 // a bit for each choice at each unit of the match
	choices []choice
	slots   []int
}

// choice is a way that is still to be tried or, with a negative pc, the value to
// put back in slot ^pc.
type choice struct {
	pc int32
	at int
}

// NewTracer returns a tracer for c.Tree, which numbers its marks and groups below
// the given count.
func NewTracer(c Config, groups int, form text.Form, crlf bool) *Tracer {
	p := compile(c.Tree, program{saves: true})
	t := &Tracer{
		program: p, reader: NewReader(c, form, crlf), multiline: c.Multiline,
		ascii: make([][2]uint64, len(p.code)), split: make([]int32, len(p.code)), slots: make([]int, 2*groups),
	}
	for pc, in := range p.code {
		switch in.op {
		case opSplit:
			t.split[pc] = int32(t.splits)
			t.splits++
		case opChar:
			for _, span := range in.node.Set {
				for r := span.Lo; r <= min(span.Hi, 0x7F); r++ {
					t.ascii[pc][r/64] |= 1 << (r % 64)
				}
			}
		}
	}
	return t
}

// Trace returns the start and end of each group, or -1, on the way that Perl
// prefers among those that match just data[start:end]. The slice lasts until the
// next call. It is nil if there is no such way or the match is too long to trace.
func (t *Tracer) Trace(data []byte, start, end int) []int {
	places := end - start + 1
	if int64(places)*int64(t.splits) > maxVisits {
		return nil
	}
	words := (places*t.splits + 63) / 64
	t.visited = slices.Grow(t.visited[:0], words)[:words]
	clear(t.visited)
	for i := range t.slots {
		t.slots[i] = -1
	}
	t.reader.Reset()
	t.choices = append(t.choices[:0], choice{t.start, start})
	for len(t.choices) > 0 && len(t.choices) < maxChoices {
		next := t.choices[len(t.choices)-1]
		t.choices = t.choices[:len(t.choices)-1]
		if next.pc < 0 {
			t.slots[^next.pc] = next.at
		} else if t.pursue(data, start, end, next.pc, next.at) {
			return t.slots
		}
	}
	return nil
}

// pursue follows one way until it fails, and notes the choices that it passes.
func (t *Tracer) pursue(data []byte, start, end int, pc int32, at int) bool {
	for len(t.choices) < maxChoices {
		in := &t.code[pc]
		switch in.op {
		case opAccept:
			return at == end
		case opChar:
			size := t.take(data[:end], pc, at)
			if size == 0 {
				return false
			}
			at += size
		case opSplit:
			bit := uint((at-start)*t.splits + int(t.split[pc]))
			if t.visited[bit/64]&(1<<(bit%64)) != 0 {
				return false
			}
			t.visited[bit/64] |= 1 << (bit % 64)
			t.choices = append(t.choices, choice{in.alt, at})
		case opSave:
			t.choices = append(t.choices, choice{^in.alt, t.slots[in.alt]})
			t.slots[in.alt] = at
		case opAssert:
			if !holds(in.node, t.neighbourBefore(data, at), t.neighbourAt(data, at)) {
				return false
			}
		}
		pc = in.next
	}
	return false
}

// take returns the size of the character at data[at] if instruction pc takes it,
// or else 0.
func (t *Tracer) take(data []byte, pc int32, at int) int {
	if at == len(data) {
		return 0
	}
	if unit := t.reader.Unit(data[at:]); unit < 0x80 && unit != '\r' {
		return int(t.ascii[pc][unit/64]>>(unit%64)&1) * t.reader.unit
	}
	if r, size := t.reader.Char(data, at); t.code[pc].node.Set.Contains(r) {
		return size
	}
	return 0
}

func (t *Tracer) neighbourBefore(data []byte, at int) neighbour {
	if at == 0 {
		return neighbour{syntax.Edge, -1}
	}
	return t.neighbourAt(data, t.reader.Previous(data, at))
}

func (t *Tracer) neighbourAt(data []byte, at int) neighbour {
	if at == len(data) {
		return neighbour{syntax.Edge, -1}
	}
	switch r, _ := t.reader.Char(data, at); {
	case r == rune(t.reader.Terminator) && t.multiline:
		return neighbour{syntax.Edge, r}
	case r == rune(t.reader.Terminator):
		return neighbour{syntax.Edge, -1}
	case syntax.IsWord(r):
		return neighbour{syntax.WordChar, r}
	default:
		return neighbour{syntax.OtherChar, r}
	}
}
