package dfa

import (
	"encoding/binary"
	"slices"

	"github.com/u16find/u16find/internal/regex/syntax"
)

// stateID is the index of a state's row in the transition table, so following
// a transition takes no multiplication. It is odd if the program accepted just
// before the character that led to it.
type stateID = uint32

// Values below firstState are not states. The idle states, which have no
// threads, come next, so one comparison can stop a loop at any of them.
const (
	unknown stateID = iota // not computed yet
	matched                // findLines only: the line matches
	dead                   // nothing more can match in this line
	firstState
)

// The rows that every table starts with.
const (
	idleRow    = 1
	scratchRow = idleRow + syntax.Sides
	fixedRows  = scratchRow + 1
)

// purpose is what a machine is for.
type purpose uint8

const (
	findLines   purpose = iota // start anywhere, cross lines, stop at a match
	findStarts                 // start anywhere, report every match
	findLongest                // start once, report every match
	findFirst                  // start once, report matches in Perl's order
)

const (
	// stateOverhead is roughly what a state costs in the map and state list.
	stateOverhead = 96
	// A state costs as much to build as a few uncached steps, so the cache is a
	// loss unless it covers this many bytes of text for each state.
	minBytesPerState = 8
	// After thrashing, this many uncached steps are taken for each state that was
	// wasted, which keeps the cost of trying again to a few percent.
	restPerState = 32
)

type state struct {
	threads []int32
	behind  syntax.Side
	accepts bool
	// heldCR says that a CR has been read but not yet shown to the threads,
	// because it belongs to the line ending if LF comes next.
	heldCR bool
}

// machine is a DFA whose states are built as the text reaches them, in a cache
// of bounded size. When the cache thrashes it keeps only the current state,
// which makes it an NFA simulation, still linear in the text.
type machine struct {
	stepper
	alphabet       *alphabet
	purpose        purpose
	terminator, cr class // unclassified where they are ordinary text

	table  []stateID
	stride uint32
	states []state
	ids    map[string]stateID
	starts [syntax.Sides]stateID
	// seeds holds the step from the program's start for each side and class.
	// Leaving the start out of the states makes a new state cheap even when
	// there are thousands of alternatives.
	seeds     map[uint32]state
	seedBytes int

	budget, used int
	generation   int // changes whenever IDs lose their meaning
	travelled    int // bytes searched since the cache was emptied
	resting      int // uncached steps still to take
	thrashed     bool

	buffers [2][]int32
	key     []byte
}

func newMachine(p *program, a *alphabet, use purpose, budget int) *machine {
	// Rows start at even indexes and have room to be shifted by one.
	stride := uint32(len(a.samples)+2) &^ 1
	m := &machine{
		stepper: newStepper(p, use == findFirst), alphabet: a, purpose: use, budget: budget,
		stride: stride, table: make([]stateID, fixedRows*stride), states: make([]state, fixedRows),
		ids: map[string]stateID{}, seeds: map[uint32]state{},
	}
	m.addIdleStates()
	return m
}

func (m *machine) addIdleStates() {
	for side := range syntax.Side(syntax.Sides) {
		m.states[idleRow+side].behind = side
		m.table[m.idle(side)+unfinished] = m.idle(side)
	}
}

func (m *machine) idle(behind syntax.Side) stateID { return (idleRow + uint32(behind)) * m.stride }

// firstBusy returns the lowest ID that is not an idle state.
func (m *machine) firstBusy() stateID { return scratchRow * m.stride }

// begin returns the state from which a single attempt starts.
func (m *machine) begin(behind syntax.Side) stateID {
	id := m.starts[behind]
	if id == unknown {
		id = m.intern(state{threads: []int32{m.start}, behind: behind})
		if m.resting == 0 {
			m.starts[behind] = id
		}
	}
	return id
}

// next follows a transition. It may invalidate every other ID.
func (m *machine) next(from stateID, c class) stateID {
	if to := m.table[from+c]; to != unknown {
		return to
	}
	return m.learn(from, c)
}

func (m *machine) learn(from stateID, c class) stateID {
	generation := m.generation
	to := m.successor(m.states[from/m.stride], c)
	if m.generation == generation && from/m.stride != scratchRow {
		m.table[from+c] = to
	}
	return to
}

func (m *machine) successor(s state, c class) stateID {
	if s.heldCR && c != m.terminator {
		if s = m.advance(s, m.cr, 0); s.accepts {
			return matched
		}
	}
	switch c {
	case m.cr:
		s.threads, s.heldCR = append(m.buffers[1][:0], s.threads...), true
		return m.intern(s)
	case m.terminator:
		c = endOfText
	}
	s = m.advance(s, c, 1)
	switch {
	case s.accepts && m.purpose == findLines:
		return matched
	case s.accepts || len(s.threads) > 0:
		return m.intern(s)
	case m.purpose >= findLongest || m.anchored && s.behind != syntax.Edge:
		return dead
	}
	return m.idle(s.behind)
}

// advance returns the state after one character, with its threads in the given
// buffer.
func (m *machine) advance(s state, c class, buffer int) state {
	var seed state
	if m.purpose < findLongest {
		seed = m.seed(s.behind, c)
	}
	ahead := m.alphabet.sides[c]
	threads, accepts := m.step(m.buffers[buffer][:0], s.threads, s.behind, ahead, m.alphabet.samples[c])
	for _, pc := range seed.threads {
		threads = m.include(threads, pc)
	}
	m.buffers[buffer] = threads
	return state{threads: threads, behind: ahead, accepts: accepts || seed.accepts}
}

func (m *machine) seed(behind syntax.Side, c class) state {
	key := c*syntax.Sides + uint32(behind)
	s, known := m.seeds[key]
	if !known {
		if m.seedBytes > m.budget {
			clear(m.seeds)
			m.seedBytes = 0
		}
		s.threads, s.accepts = m.step(nil, []int32{m.start}, behind, m.alphabet.sides[c], m.alphabet.samples[c])
		m.seeds[key] = s
		m.seedBytes += stateOverhead + 4*cap(s.threads)
	}
	return s
}

// intern returns the ID of s, whose threads it may reorder but does not keep.
func (m *machine) intern(s state) stateID {
	var odd, flags uint32
	if s.accepts {
		odd = 1
	}
	if m.resting > 0 {
		m.resting--
		m.generation++
		m.travelled = 0
		s.threads = append(m.states[scratchRow].threads[:0], s.threads...)
		m.states[scratchRow] = s
		return scratchRow*m.stride + odd
	}
	if flags = uint32(s.behind)<<2 | odd; s.heldCR {
		flags |= 2
	}
	if !m.ordered {
		slices.Sort(s.threads)
	}
	m.key = append(m.key[:0], byte(flags))
	for _, pc := range s.threads {
		m.key = binary.LittleEndian.AppendUint32(m.key, uint32(pc))
	}
	if id, known := m.ids[string(m.key)]; known {
		return id
	}
	if m.used > m.budget {
		m.flush()
		return m.intern(s)
	}
	id := stateID(len(m.table)) + odd
	s.threads = slices.Clone(s.threads)
	m.table = append(m.table, make([]stateID, m.stride)...)
	m.table[id+unfinished] = id
	m.states = append(m.states, s)
	m.ids[string(m.key)] = id
	m.used += stateOverhead + 4*int(m.stride) + 2*len(m.key)
	return id
}

// flush empties the cache, and rests it if it did not earn its keep.
func (m *machine) flush() {
	if built := len(m.ids); m.travelled < minBytesPerState*built {
		m.resting, m.thrashed = restPerState*built, true
	}
	clear(m.states[fixedRows:])
	m.states, m.table = m.states[:fixedRows], m.table[:fixedRows*m.stride]
	clear(m.table)
	m.addIdleStates()
	clear(m.ids)
	clear(m.starts[:])
	m.used, m.travelled = 0, 0
	m.generation++
}

// travel records progress through the text, without overflowing.
func (m *machine) travel(bytes int) { m.travelled = min(m.travelled+min(bytes, 1<<29), 1<<29) }
