package dfa

import (
	"slices"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
)

type opcode uint8

const (
	opAccept opcode = iota
	opChar          // take a character of set, then go to next
	opSplit         // go to next, and with lower priority to alt
	opAssert        // go to next if test holds
	opSave          // note the position in slot alt, then go to next
)

type instruction struct {
	op        opcode
	next, alt int32
	node      *syntax.Node // the Char, Assert or Peek
}

// program is a Thompson NFA over characters.
type program struct {
	code     []instruction
	start    int32
	reversed bool // it reads right to left
	saves    bool // it notes groups and marks, each in two slots
	anchored bool // it can start only at the start of a line
	short    bool // it has no loop, and at most maxShort instructions
}

// maxShort bounds how often a short program can read each character if it is
// tried from every start.
const maxShort = 1024

// compile returns a program of the given kind.
func compile(tree *syntax.Node, kind program) *program {
	p := &kind
	p.code = []instruction{{op: opAccept}}
	p.start = p.emit(tree, 0)
	p.anchored = !p.reversed && p.startsLines()
	p.short = len(p.code) <= maxShort && !tree.Any(func(n *syntax.Node) bool { return n.Max == syntax.Unbounded })
	return p
}

func (p *program) add(in instruction) int32 {
	p.code = append(p.code, in)
	return int32(len(p.code) - 1)
}

// emit adds code that matches n and goes on to next, and returns its entry.
func (p *program) emit(n *syntax.Node, next int32) int32 {
	switch n.Op {
	case syntax.Char:
		return p.add(instruction{op: opChar, node: n, next: next})
	case syntax.Assert, syntax.Peek:
		return p.add(instruction{op: opAssert, node: n, next: next})
	case syntax.Capture, syntax.Mark:
		if p.saves {
			next = p.add(instruction{op: opSave, alt: int32(2*n.Group + 1), next: next})
			return p.add(instruction{op: opSave, alt: int32(2 * n.Group), next: p.emit(syntax.Sequence(n.Sub...), next)})
		}
	case syntax.Repeat:
		return p.emitRepeat(n, next)
	case syntax.Alternate:
		last := len(n.Sub) - 1
		entry := p.emit(n.Sub[last], next)
		for _, sub := range slices.Backward(n.Sub[:last]) {
			entry = p.add(instruction{op: opSplit, next: p.emit(sub, next), alt: entry})
		}
		return entry
	}
	for i := range n.Sub {
		if !p.reversed {
			i = len(n.Sub) - 1 - i
		}
		next = p.emit(n.Sub[i], next)
	}
	return next
}

func (p *program) emitRepeat(n *syntax.Node, next int32) int32 {
	body, entry, copies := n.Sub[0], next, n.Min
	choose := func(again int32) instruction {
		if n.Lazy {
			return instruction{op: opSplit, next: next, alt: again}
		}
		return instruction{op: opSplit, next: again, alt: next}
	}
	if n.Max == syntax.Unbounded {
		entry = p.add(instruction{})
		again := p.emit(body, entry)
		p.code[entry] = choose(again)
		if copies > 0 {
			entry = again
			copies--
		}
	}
	for range n.Max - n.Min {
		entry = p.add(choose(p.emit(body, entry)))
	}
	for range copies {
		entry = p.emit(body, entry)
	}
	return entry
}

// startsLines reports whether every path from the start asserts the start of a
// line before it takes a character or accepts.
func (p *program) startsLines() bool {
	seen := make([]bool, len(p.code))
	for stack := []int32{p.start}; len(stack) > 0; {
		pc := stack[len(stack)-1]
		stack = stack[:len(stack)-1]
		switch in := &p.code[pc]; {
		case seen[pc]:
		case in.op == opSplit:
			stack = append(stack, in.next, in.alt)
		case in.op != opAssert:
			return false
		case in.node.Op != syntax.Assert || in.node.When != syntax.LineStart:
			stack = append(stack, in.next)
		}
		seen[pc] = true
	}
	return true
}

// holds reports whether an Assert or Peek is true between two neighbours.
func holds(test *syntax.Node, before, after neighbour) bool {
	switch {
	case test.Op == syntax.Assert:
		return test.When.Holds(test.SideOf(before.sample, before.kind), test.SideOf(after.sample, after.kind))
	case test.Behind:
		return test.Set.Contains(before.sample) != test.Negated
	}
	return test.Set.Contains(after.sample) != test.Negated
}
