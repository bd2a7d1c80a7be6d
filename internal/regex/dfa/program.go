package dfa

import (
	"slices"

	"github.com/u16find/u16find/internal/regex/syntax"
)

type opcode uint8

const (
	opAccept opcode = iota
	opChar          // take a character of set, then go to next
	opSplit         // go to next, and with lower priority to alt
	opAssert        // go to next if when holds
)

type instruction struct {
	op        opcode
	when      syntax.Condition
	next, alt int32
	set       syntax.Set
}

// program is a Thompson NFA over characters.
type program struct {
	code     []instruction
	start    int32
	reversed bool // it reads right to left
	anchored bool // it can start only at the edge of a line
}

func compile(tree *syntax.Node, reversed bool) *program {
	p := &program{code: []instruction{{op: opAccept}}, reversed: reversed}
	p.start = p.emit(tree, 0)
	edge := syntax.LineStart
	if reversed {
		edge = syntax.LineEnd
	}
	p.anchored = p.guardedBy(edge)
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
		return p.add(instruction{op: opChar, set: n.Set, next: next})
	case syntax.Assert:
		return p.add(instruction{op: opAssert, when: n.When, next: next})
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

// guardedBy reports whether every path from the start asserts edge before it
// takes a character or accepts.
func (p *program) guardedBy(edge syntax.Condition) bool {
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
		case in.when != edge:
			stack = append(stack, in.next)
		}
		seen[pc] = true
	}
	return true
}

// takes reports whether any instruction takes r.
func (p *program) takes(r rune) bool {
	return slices.ContainsFunc(p.code, func(in instruction) bool { return in.set.Contains(r) })
}

// stepper moves a program's threads over one character.
type stepper struct {
	*program
	ordered bool // a thread that accepts ends those of lower priority
	// An instruction was visited, or added to the result, in this step if its
	// entry equals epoch.
	visited, added []uint32
	epoch          uint32
	stack          []int32
}

func newStepper(p *program, ordered bool) stepper {
	return stepper{program: p, ordered: ordered, visited: make([]uint32, len(p.code)), added: make([]uint32, len(p.code))}
}

// step appends to dst the threads that survive taking r, which lies ahead of a
// position with the given sides. It also reports whether one of them accepts
// at that position, before r.
func (s *stepper) step(dst, threads []int32, behind, ahead syntax.Side, r rune) (next []int32, accepts bool) {
	if s.epoch++; s.epoch == 0 {
		clear(s.visited)
		clear(s.added)
		s.epoch++
	}
	if s.reversed {
		behind, ahead = ahead, behind
	}
	for _, first := range threads {
		for s.stack = append(s.stack[:0], first); len(s.stack) > 0; {
			pc := s.stack[len(s.stack)-1]
			s.stack = s.stack[:len(s.stack)-1]
			if s.visited[pc] == s.epoch {
				continue
			}
			s.visited[pc] = s.epoch
			switch in := &s.code[pc]; in.op {
			case opAccept:
				if accepts = true; s.ordered {
					return dst, true
				}
			case opChar:
				if in.set.Contains(r) {
					dst = s.include(dst, in.next)
				}
			case opSplit:
				s.stack = append(s.stack, in.alt, in.next)
			case opAssert:
				if in.when.Holds(behind, ahead) {
					s.stack = append(s.stack, in.next)
				}
			}
		}
	}
	return dst, accepts
}

// include adds a thread to the result of the latest step, unless it is there.
func (s *stepper) include(dst []int32, pc int32) []int32 {
	if s.added[pc] == s.epoch {
		return dst
	}
	s.added[pc] = s.epoch
	return append(dst, pc)
}
