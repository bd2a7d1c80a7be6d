package dfa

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
// position between two neighbours. It also returns the index of the first thread
// that accepts at that position, or -1. Threads past the next laterStart then end.
func (s *stepper) step(dst, threads []int32, behind, ahead neighbour, r rune) (next []int32, accepted int) {
	s.epoch++
	if s.epoch == 0 {
		clear(s.visited)
		clear(s.added)
		s.epoch++
	}
	if s.reversed {
		behind, ahead = ahead, behind
	}
	accepted = -1
	for i, first := range threads {
		if first == laterStart {
			if accepted >= 0 {
				break
			}
			dst = separate(dst)
			continue
		}
		for s.stack = append(s.stack[:0], first); len(s.stack) > 0; {
			pc := s.stack[len(s.stack)-1]
			s.stack = s.stack[:len(s.stack)-1]
			if s.visited[pc] == s.epoch {
				continue
			}
			s.visited[pc] = s.epoch
			switch in := &s.code[pc]; in.op {
			case opAccept:
				if s.ordered {
					return dst, i
				}
				accepted = i
			case opChar:
				if in.node.Set.Contains(r) {
					dst = s.include(dst, in.next)
				}
			case opSplit:
				s.stack = append(s.stack, in.alt, in.next)
			case opAssert:
				if holds(in.node, behind, ahead) {
					s.stack = append(s.stack, in.next)
				}
			}
		}
	}
	return dst, accepted
}

// include adds a thread to the result of the latest step, unless it is there.
func (s *stepper) include(dst []int32, pc int32) []int32 {
	if s.added[pc] == s.epoch {
		return dst
	}
	s.added[pc] = s.epoch
	return append(dst, pc)
}

// laterStart, among threads, says that those after it began further on in the
// text. Those before the first began where the machine was last idle.
const laterStart = -1

// separate ends threads with one laterStart.
func separate(threads []int32) []int32 {
	if len(threads) > 0 && threads[len(threads)-1] == laterStart {
		return threads
	}
	return append(threads, laterStart)
}
