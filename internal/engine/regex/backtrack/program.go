package backtrack

import (
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
)

type opcode uint8

// Unless it says otherwise, an instruction that succeeds goes on to next.
const (
	opAccept  opcode = iota // the pattern, or the body of an opLook or opAtomic, has matched
	opChar                  // take a character of set
	opRun                   // take from node.Min to node.Max characters of set
	opSplit                 // go to next, and if that fails to alt
	opAssert                // test node.When
	opPeek                  // test the character that node peeks at
	opNote                  // note the position in slot
	opClose                 // set group node.Group, from the position in slot to here
	opIfMoved               // go to alt instead if the position is still that in slot
	opIfSet                 // go to alt instead if group node.Group is not set
	opBackref               // take the text of group node.Group
	opLook                  // go to alt instead, or fail if that is none, unless body does as node says
	opAtomic                // take the first match of body
	opResume                // test for the place where the search began
	opTooDeep               // give up
)

// none is an alt that is not there, or a slot that is not set.
const none = -1

type instruction struct {
	op                          opcode
	backward                    bool // it lies in a look-behind, and reads right to left
	self, next, alt, body, slot int32
	node                        *syntax.Node
	set                         *charSet
	// For an opRun, follower holds the character after it, or is nil. If none of its
	// own is such, it keeps all that it takes.
	follower *charSet
	keeps    bool
}

type asciiTable [utf8.RuneSelf]bool

// charSet is a set with short cuts for ASCII and for the latest other member.
type charSet struct {
	ascii  asciiTable
	ranges syntax.Set
	latest syntax.Range
}

func newCharSet(ranges syntax.Set) *charSet {
	s := &charSet{ranges: ranges, latest: syntax.Range{Lo: 1}}
	for _, span := range ranges {
		for r := span.Lo; r <= min(span.Hi, utf8.RuneSelf-1); r++ {
			s.ascii[r] = true
		}
	}
	return s
}

func (s *charSet) contains(r rune) bool {
	if uint32(r) < utf8.RuneSelf {
		return s.ascii[r]
	}
	return s.containsOther(r)
}

func (s *charSet) containsOther(r rune) bool {
	if s.latest.Lo <= r && r <= s.latest.Hi {
		return true
	}
	span, found := s.ranges.Around(r)
	if found {
		s.latest = span
	}
	return found
}

// program is a tree as instructions. Its first slots are the start and end of
// each group, and the rest serve single instructions.
type program struct {
	code  []instruction
	start int32
	slots int32
	sets  map[*syntax.Node]*charSet
}

func compile(tree *syntax.Node, groups int) program {
	p := program{code: []instruction{{op: opAccept}}, slots: int32(2 * groups), sets: map[*syntax.Node]*charSet{}}
	p.start = p.emit(tree, 0, false)
	for pc := range p.code {
		in := &p.code[pc]
		in.self = int32(pc)
		if in.op != opRun {
			continue
		}
		if follower := p.firstChar(in.next); follower != nil {
			in.follower, in.keeps = follower.set, !in.set.ranges.Overlaps(follower.set.ranges)
		}
	}
	return p
}

// firstChar returns the instruction that takes the next character on every way
// from pc, or nil.
func (p *program) firstChar(pc int32) *instruction {
	for {
		switch in := &p.code[pc]; {
		case in.op == opChar, in.op == opRun && in.node.Min > 0:
			return in
		case in.op == opNote, in.op == opClose, in.op == opAssert, in.op == opPeek, in.op == opLook && in.alt == none:
			pc = in.next
		default:
			return nil
		}
	}
}

func (p *program) add(in instruction) int32 {
	p.code = append(p.code, in)
	return int32(len(p.code) - 1)
}

func (p *program) newSlot() int32 {
	p.slots++
	return p.slots - 1
}

func (p *program) setOf(n *syntax.Node) *charSet {
	if p.sets[n] == nil {
		p.sets[n] = newCharSet(n.Set)
	}
	return p.sets[n]
}

// emit adds code that matches n and goes on to next, and returns its entry.
func (p *program) emit(n *syntax.Node, next int32, backward bool) int32 {
	in := instruction{node: n, next: next, alt: none, backward: backward}
	switch n.Op {
	case syntax.Concat:
		for i := range n.Sub {
			if !backward {
				i = len(n.Sub) - 1 - i
			}
			next = p.emit(n.Sub[i], next, backward)
		}
		return next
	case syntax.Alternate:
		last := len(n.Sub) - 1
		entry := p.emit(n.Sub[last], next, backward)
		for _, sub := range slices.Backward(n.Sub[:last]) {
			entry = p.add(instruction{op: opSplit, next: p.emit(sub, next, backward), alt: entry})
		}
		return entry
	case syntax.Repeat:
		if n.Sub[0].Op != syntax.Char {
			return p.emitRepeat(n, next, backward)
		}
		in.op, in.set = opRun, p.setOf(n.Sub[0])
	case syntax.Capture, syntax.Mark:
		// The group keeps its old text until it closes, for references within it.
		in.op, in.slot = opClose, p.newSlot()
		in = instruction{op: opNote, slot: in.slot, next: p.emit(syntax.Sequence(n.Sub...), p.add(in), backward)}
	case syntax.Conditional:
		test := n.Sub[0]
		in = instruction{op: opIfSet, node: test, next: p.emit(n.Sub[1], next, backward), alt: p.emit(n.Sub[2], next, backward)}
		if test.Op == syntax.Look {
			in.op, in.body = opLook, p.emit(test.Sub[0], 0, test.Behind)
		}
	case syntax.Look:
		in.op, in.body = opLook, p.emit(n.Sub[0], 0, n.Behind)
	case syntax.Atomic:
		in.op, in.body = opAtomic, p.emit(n.Sub[0], 0, backward)
	case syntax.Char:
		in.op, in.set = opChar, p.setOf(n)
	case syntax.Peek:
		in.op, in.set = opPeek, p.setOf(n)
	case syntax.Assert:
		in.op = opAssert
	case syntax.Backref:
		in.op = opBackref
	case syntax.Resume:
		in.op = opResume
	case syntax.TooDeep:
		in.op = opTooDeep
	}
	return p.add(in)
}

// emitRepeat writes counted rounds out. As in Perl, an open-ended loop is left
// after a round that takes nothing.
func (p *program) emitRepeat(n *syntax.Node, next int32, backward bool) int32 {
	body, entry, copies := n.Sub[0], next, n.Min
	choose := func(again int32) instruction {
		if n.Lazy {
			return instruction{op: opSplit, next: next, alt: again}
		}
		return instruction{op: opSplit, next: again, alt: next}
	}
	if n.Max == syntax.Unbounded {
		entry = p.add(instruction{})
		var again int32
		if body.Nullable() {
			slot := p.newSlot()
			end := p.add(instruction{op: opIfMoved, slot: slot, next: entry, alt: next})
			again = p.add(instruction{op: opNote, slot: slot, next: p.emit(body, end, backward)})
		} else {
			again = p.emit(body, entry, backward)
		}
		p.code[entry] = choose(again)
		if copies > 0 {
			entry = again
			copies--
		}
	}
	for range n.Max - n.Min {
		entry = p.add(choose(p.emit(body, entry, backward)))
	}
	for range copies {
		entry = p.emit(body, entry, backward)
	}
	return entry
}
