package backtrack

import "slices"

type frameKind uint8

const (
	restore  frameKind = iota // put the value at back in slot pc
	retry                     // go to pc at the position at
	giveBack                  // the greedy opRun at pc, now ending at at, may shrink as far as limit
	takeMore                  // the lazy opRun at pc, now ending at at, may take limit more, or any if negative
)

// frame is something to do on the way back from a failure.
type frame struct {
	kind      frameKind
	pc        int32
	at, limit int
}

func (m *Machine) push(f frame) {
	if len(m.stack) == maxFrames {
		m.stepsLeft = -1
		return
	}
	m.stack = append(m.stack, f)
}

func (m *Machine) note(slot int32, value int) {
	m.push(frame{kind: restore, pc: slot, at: m.values[slot]})
	m.values[slot] = value
}

// run goes from pc to an opAccept, by way of the frames above base if need be,
// and returns the position there, or none.
func (m *Machine) run(pc int32, at, base int) int {
	for ; m.stepsLeft >= 0; m.stepsLeft-- {
		in := &m.code[pc]
		pc = in.next
		switch in.op {
		case opAccept:
			return at
		case opChar:
			r, size := m.next(at, in.backward)
			at += size
			if !in.set.contains(r) {
				pc = none
			}
		case opRun:
			pc, at = m.startRun(in, at)
		case opSplit:
			m.push(frame{kind: retry, pc: in.alt, at: at})
		case opAssert:
			if !m.holds(in.node, at) {
				pc = none
			}
		case opNote:
			m.note(in.slot, at)
		case opClose:
			m.note(int32(2*in.node.Group), min(m.values[in.slot], at))
			m.note(int32(2*in.node.Group+1), max(m.values[in.slot], at))
		default:
			var passed bool
			at, passed = m.test(in, at)
			if !passed {
				pc = in.alt
			}
		}
		if pc == none {
			pc, at = m.retreat(base)
			if pc == none {
				return none
			}
		}
	}
	return none
}

// test carries out an instruction that goes to alt if it does not pass.
func (m *Machine) test(in *instruction, at int) (end int, passed bool) {
	switch in.op {
	case opPeek:
		r, _ := m.next(at, in.node.Behind)
		return at, in.set.contains(r) != in.node.Negated
	case opIfMoved:
		return at, at != m.values[in.slot]
	case opIfSet:
		return at, m.values[2*in.node.Group] != none
	case opBackref:
		start, end := m.values[2*in.node.Group], m.values[2*in.node.Group+1]
		if start == none {
			return at, false
		}
		reached, same := m.takeCopy(in, at, start, end)
		m.stepsLeft -= int64(max(reached-at, at-reached) / m.unit)
		return reached, same
	case opLook:
		return at, (m.runOnce(in.body, at, !in.node.Negated) == none) == in.node.Negated
	case opAtomic:
		at = m.runOnce(in.body, at, true)
		return at, at != none
	case opResume:
		return at, at == m.from
	}
	// To fail at opTooDeep would be a silent miss.
	m.stepsLeft = -1
	return at, false
}

// runOnce returns the end of a body's first match, or none, and forgets the other
// ways through it. It may keep the groups that the match has set.
func (m *Machine) runOnce(body int32, at int, keep bool) int {
	base := len(m.stack)
	end := m.run(body, at, base)
	restores := slices.DeleteFunc(m.stack[base:], func(f frame) bool { return f.kind != restore })
	m.stack = m.stack[:base+len(restores)]
	if !keep {
		m.retreat(base)
	}
	return end
}

// startRun carries out an opRun, and returns where to go on, or none.
func (m *Machine) startRun(in *instruction, at int) (pc int32, end int) {
	n := in.node
	shortest, count := m.takeRun(in.set, in.backward, at, n.Min)
	m.stepsLeft -= int64(count)
	if count < n.Min {
		return none, at
	}
	more := n.Max - n.Min
	if n.Lazy {
		m.push(frame{kind: takeMore, pc: in.self, at: shortest, limit: more})
		return in.next, shortest
	}
	end, count = m.takeRun(in.set, in.backward, shortest, more)
	m.stepsLeft -= int64(count)
	if count > 0 && !in.keeps {
		m.push(frame{kind: giveBack, pc: in.self, at: end, limit: shortest})
	}
	return in.next, end
}

// retreat undoes what was done since the latest choice above base, and returns
// that choice's next way, or none.
func (m *Machine) retreat(base int) (pc int32, at int) {
	for ; len(m.stack) > base; m.stack = m.stack[:len(m.stack)-1] {
		switch f := &m.stack[len(m.stack)-1]; f.kind {
		case restore:
			m.values[f.pc] = f.at
		case retry:
			m.stack = m.stack[:len(m.stack)-1]
			return f.pc, f.at
		case giveBack:
			if m.shrink(f) {
				return m.code[f.pc].next, f.at
			}
		case takeMore:
			in := &m.code[f.pc]
			if r, size := m.next(f.at, in.backward); f.limit != 0 && in.set.contains(r) {
				f.at, f.limit = f.at+size, f.limit-1
				return in.next, f.at
			}
		}
	}
	return none, 0
}

// shrink gives characters of a run back, until one that might follow it.
func (m *Machine) shrink(f *frame) bool {
	in := &m.code[f.pc]
	for f.at != f.limit {
		if in.follower != nil {
			f.at = m.skipSimple(&in.follower.ascii, false, f.at, f.limit)
			if f.at == f.limit {
				break
			}
		}
		r, size := m.next(f.at, !in.backward)
		f.at += size
		if in.follower == nil || in.follower.contains(r) {
			return true
		}
	}
	return false
}
