package dfa

import (
	"encoding/binary"
	"slices"

	"github.com/u16find/u16find/internal/engine/regex/syntax"
	"github.com/u16find/u16find/internal/shortcut"
)

// stateID is the index of a state's row in the transition table, so following
// a transition takes no multiplication. Its low bits are acceptBit and originBit.
type stateID = uint32

// Values below firstState are not states. The idle states, which have no
// threads, come next, so one comparison can stop a loop at any of them.
const (
	unknown stateID = iota // not computed yet
	matched                // findLines only: the line matches
	dead                   // no match is under way, and none can start in this line
	looping                // the state stays as it is, and can skip more such characters
	firstState
)

const (
	acceptBit = 1 // the program accepted just before the character that led here
	originBit = 2 // and that match began where the machine was last idle
	idBits    = acceptBit | originBit
)

// purpose is what a machine is for.
type purpose uint8

const (
	findLines    purpose = iota // start anywhere, cross lines, stop at a match
	findEnd                     // start anywhere, report each better end of the leftmost match
	findStart                   // read back from a match's end, report each start
	findUnderWay                // read back from anywhere in a match, report each start
	purposes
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

// stateFlags are acceptBit, originBit and the following.
type stateFlags = uint32

const (
	// closed says that no more threads start, as after the leftmost match has been found.
	closed stateFlags = (idBits + 1) << iota
	// afterCR says that the threads have just taken CRs, which they should not
	// have if LF comes next.
	afterCR
	// With afterCR, these say that the line matches if LF comes next, and if not.
	matchesIfEnding
	matchesIfText
)

type state struct {
	threads []int32
	behind  side
	flags   stateFlags
	loop    *loop // nil until a character has led from the state to itself
}

// machine is a DFA whose states are built as the text reaches them, in a cache
// of bounded size. When the cache thrashes it keeps only the current state,
// which makes it an NFA simulation, still linear in the text.
type machine struct {
	stepper
	alphabet  *alphabet
	purpose   purpose
	multiline bool
	// oneStart makes a machine that finds ends start no thread while it has any.
	oneStart bool

	// Row 0 is unused, an idle state for each side follows, and then the scratch
	// row, which stands for whatever state is not cached.
	table   []stateID
	stride  uint32
	scratch uint32
	states  []state
	ids     map[string]stateID
	starts  []stateID // for each side, where a machine that reads back begins
	// seeds holds the step from the program's start for each side and class.
	// Leaving the start out of the states makes a new state cheap even when
	// there are thousands of alternatives.
	seeds     map[[2]uint32]state
	seedBytes int

	budget, used int
	generation   int // changes whenever IDs lose their meaning
	travelled    int // bytes searched since the cache was emptied
	resting      int // uncached steps still to take
	thrashed     bool

	buffer []int32
	key    []byte
}

func newMachine(a *Automaton, use purpose) *machine {
	code := a.forward
	if use >= findStart {
		code = a.backward
	}
	sides := uint32(len(a.alphabet.sides))
	m := &machine{
		stepper:  newStepper(code(), use == findEnd && a.PerlOrder),
		alphabet: a.alphabet, purpose: use, multiline: a.Multiline, budget: a.CacheBytes,
		// Rows have room to be shifted by idBits.
		stride:  (uint32(len(a.alphabet.samples)) + 2*idBits) &^ idBits,
		scratch: sides + 1, starts: make([]stateID, sides),
		ids: map[string]stateID{}, seeds: map[[2]uint32]state{},
	}
	m.table, m.states = make([]stateID, (m.scratch+1)*m.stride), make([]state, m.scratch+1)
	m.addIdleStates()
	return m
}

func (m *machine) addIdleStates() {
	for behind := range side(len(m.alphabet.sides)) {
		m.states[1+behind].behind = behind
		m.table[m.idle(behind)+unfinished] = m.idle(behind)
	}
}

func (m *machine) idle(behind side) stateID { return (1 + behind) * m.stride }

// firstBusy returns the lowest ID that is not an idle state.
func (m *machine) firstBusy() stateID { return m.scratch * m.stride }

func (m *machine) state(id stateID) *state { return &m.states[id/m.stride] }

// begin returns the state from which a machine that reads back starts.
func (m *machine) begin(behind side) stateID {
	if id := m.starts[behind]; id != unknown {
		return id
	}
	threads := []int32{m.start}
	if m.purpose == findUnderWay {
		threads = make([]int32, len(m.code))
		for pc := range threads {
			threads[pc] = int32(pc)
		}
	}
	id := m.intern(state{threads: threads, behind: behind, flags: closed})
	if id/m.stride != m.scratch {
		m.starts[behind] = id
	}
	return id
}

// next follows a transition. It may invalidate every other ID.
func (m *machine) next(from stateID, c class) stateID {
	switch to := m.table[from+c]; to {
	case unknown:
		return m.learn(from, c)
	case looping:
		return from
	default:
		return to
	}
}

func (m *machine) learn(from stateID, c class) stateID {
	generation := m.generation
	var to stateID
	if m.purpose == findLines {
		to = m.lineSuccessor(*m.state(from), c)
	} else {
		to = m.identify(m.advance(*m.state(from), c))
	}
	if m.generation == generation && from/m.stride != m.scratch {
		m.table[from+c] = to
		if to == from && m.skips(from, c) {
			m.table[from+c] = looping
		}
	}
	return to
}

// lineSuccessor decides a CR with no look ahead, which the streams could not
// afford, by following both of its meanings until the next character.
func (m *machine) lineSuccessor(s state, c class) stateID {
	held := s.flags
	switch {
	case c == carriage:
		if held&afterCR == 0 && m.advance(s, endOfText).flags&acceptBit != 0 {
			held |= matchesIfEnding
		}
		s = m.advance(s, m.alphabet.cr)
		if s.flags&acceptBit != 0 {
			held |= matchesIfText
		}
		s.flags = held | afterCR
		return m.intern(s)
	case held&afterCR != 0 && c == m.alphabet.terminator:
		if held&matchesIfEnding != 0 {
			return matched
		}
		return m.idle(textEdge)
	case held&matchesIfText != 0:
		return matched
	}
	s = m.advance(s, c)
	if s.flags&acceptBit != 0 {
		return matched
	}
	return m.identify(s)
}

// identify returns the ID of a state that advance has made.
func (m *machine) identify(s state) stateID {
	switch {
	case s.flags&acceptBit != 0 || len(s.threads) > 0:
		return m.intern(s)
	case s.flags&closed != 0 || m.anchored && m.alphabet.sides[s.behind].kind != syntax.Edge:
		return dead
	}
	return m.idle(s.behind)
}

// advance returns the state after one character. Its threads are in m.buffer.
func (m *machine) advance(s state, c class) state {
	if c == m.alphabet.terminator && !m.multiline {
		c = endOfText
	}
	var seed state
	if s.flags&closed == 0 {
		seed = m.seed(s.behind, c)
	}
	a := m.alphabet
	next := state{behind: a.sideOf[c], flags: s.flags & closed}
	threads, accepted := m.step(m.buffer[:0], s.threads, a.sides[s.behind], a.sides[next.behind], a.samples[c])
	origin := accepted >= 0 && !slices.Contains(s.threads[:accepted], laterStart)
	if accepted < 0 {
		wasIdle := len(s.threads) == 0
		origin = wasIdle
		// Perl's order ranks threads by itself, so only the first start matters.
		if m.purpose == findEnd && !wasIdle && (!m.ordered || !slices.Contains(threads, laterStart)) {
			threads = separate(threads)
		}
		for _, pc := range seed.threads {
			threads = m.include(threads, pc)
		}
	}
	if accepted >= 0 || seed.flags&acceptBit != 0 {
		next.flags |= acceptBit | closed
		if origin && m.purpose == findEnd && shortcut.On("known-start") {
			next.flags |= originBit
		}
	}
	m.buffer = threads
	if len(threads) > 0 && threads[len(threads)-1] == laterStart {
		threads = threads[:len(threads)-1]
	}
	if m.oneStart && len(threads) > 0 {
		next.flags |= closed
	}
	next.threads = threads
	return next
}

func (m *machine) seed(behind side, c class) state {
	key := [2]uint32{behind, c}
	s, known := m.seeds[key]
	if known {
		return s
	}
	if m.seedBytes > m.budget {
		clear(m.seeds)
		m.seedBytes = 0
	}
	a := m.alphabet
	threads, accepted := m.step(nil, []int32{m.start}, a.sides[behind], a.sides[a.sideOf[c]], a.samples[c])
	s.threads = threads
	if accepted >= 0 {
		s.flags = acceptBit
	}
	m.seeds[key] = s
	m.seedBytes += stateOverhead + 4*cap(s.threads)
	return s
}

// normalise sorts the threads whose order does not matter.
func (m *machine) normalise(threads []int32) {
	for !m.ordered && len(threads) > 0 {
		end := slices.Index(threads, laterStart)
		if end < 0 {
			slices.Sort(threads)
			return
		}
		slices.Sort(threads[:end])
		threads = threads[end+1:]
	}
}

// intern returns the ID of s, whose threads it may reorder but does not keep.
func (m *machine) intern(s state) stateID {
	if m.resting > 0 {
		m.resting--
		m.generation++
		m.travelled = 0
		s.threads = append(m.states[m.scratch].threads[:0], s.threads...)
		m.states[m.scratch] = s
		return m.firstBusy() + s.flags&idBits
	}
	m.normalise(s.threads)
	m.key = binary.LittleEndian.AppendUint32(append(m.key[:0], byte(s.flags)), s.behind)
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
	id := stateID(len(m.table)) + s.flags&idBits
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
	fixedRows := m.scratch + 1
	clear(m.states[fixedRows:])
	m.states, m.table = m.states[:fixedRows], m.table[:fixedRows*m.stride]
	clear(m.table)
	m.addIdleStates()
	clear(m.ids)
	clear(m.starts)
	m.used, m.travelled = 0, 0
	m.generation++
}

// travel records progress through the text, without overflowing.
func (m *machine) travel(bytes int) { m.travelled = min(m.travelled+min(bytes, 1<<29), 1<<29) }
