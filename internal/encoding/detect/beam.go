package detect

import (
	"bytes"
	"iter"
	"math"

	"github.com/u16find/u16find/internal/encoding/legible"
)

const (
	// beamWidth is how far a reading may fall behind before it is dropped. It
	// exceeds every price of a change of encoding, so each gets its chance.
	beamWidth legible.Cost = 240

	// A runner-up this close to the winner is worth a search. Against 8-bit
	// text the margin covers the price of a change, because some Chinese is
	// also ASCII; trusted wide text is doubted only on real evidence.
	narrowDoubt  legible.Cost = 76
	wideDoubt    legible.Cost = 48
	trustedDoubt legible.Cost = 20

	// nearChange is how far before a change of encoding lines get a verdict of
	// their own, since the change may belong a little earlier.
	nearChange = 16

	// ringSize covers the furthest that a reading gets ahead: a newline, then a
	// BOM or stray bytes, each of up to four bytes.
	ringSize = 16
)

// A verdict is the outcome of examining a line.
type verdict struct {
	choice
	hole          int // zeros before the bytes that the choice is about
	damage        Damage
	doubt         Set  // readings that came close
	decided       int  // the verdict holds for every line that starts before here
	extent        int  // where the winning reading leaves the encoding, as far as it was followed
	orderUnproven bool // see State
}

// A beam follows every plausible reading of the bytes from a line's start,
// changes of encoding at later lines included, until they agree on that line.
type beam struct {
	data          []byte
	end           End  // what follows data
	hole          int  // where one starts, past which no reading pays; else beyond data
	noNUL         bool // so only common characters can make the text wide
	noisy         bool // the text is too odd for its bytes to prove anything
	orderUnproven bool
	ring          [ringSize][Binary + 1]reading // by position, then by encoding
	live          int
}

// newBeam returns a beam with no readings over data, which starts a line. The
// state is that of the lines so far.
func (s *Splitter) newBeam(data []byte, st State, end End) beam {
	hole := len(data) + ringSize
	if i := bytes.Index(data, []byte("\n\x00\x00\x00\x00\x00\x00\x00\x00")); i >= 0 && s.skipsHoles() {
		// The zeros that a newline may end with stay in sight.
		hole, data, end = i+1, data[:i+1+unitZeros], More
	}
	return beam{
		data: data, end: end, hole: hole, orderUnproven: st.orderUnproven,
		noNUL: bytes.IndexByte(data, 0) < 0,
		noisy: (st.encoding == Auto || st.encoding.UnitSize() == 2) && noisy(data),
	}
}

// run follows the readings, and returns the verdict on the first line. Suspect
// is the offset of what raised the question.
func (b *beam) run(incumbent Encoding, suspect int) verdict {
	at := 0
	for ; at < len(b.data); at++ {
		b.step(at)
		if at%8 == 7 && at+ringSize/2 < len(b.data) && b.prune(at > suspect) {
			break
		}
	}
	return b.conclude(incumbent, at)
}

// seedAfterHole adds a reading in which text starts after a hole.
func (b *beam) seedAfterHole(start choice, cost legible.Cost, trusted bool) {
	r := reading{cost: cost, encoding: start.encoding, first: start, trusted: trusted}
	r.startSegment(b.data[start.skip:], b.noisy)
	b.put(int(start.skip), r)
}

// open seeds the beam with the choices for the first line.
func (b *beam) open(st State, afterBOM bool) {
	if incumbent := st.encoding; incumbent != Auto {
		from := reading{encoding: incumbent, first: choice{encoding: incumbent}, trusted: true}
		from.familiar, from.leftWide = setOf(incumbent)|setOf(st.former), st.former.UnitSize() > 1
		from.startSegment(b.data, b.noisy)
		b.put(0, from)
		if afterBOM {
			from.cost = bomSwitchCost - switchCost
		}
		b.branch(0, from)
		return
	}
	b.put(0, reading{encoding: UTF8, first: choice{encoding: UTF8}})
	if !b.noNUL && (b.noisy || bytes.IndexByte(firstLine(b.data, UTF8), 0) >= 0) {
		b.put(0, reading{cost: binaryEntryCost, encoding: Binary, first: choice{encoding: Binary}})
	}
	for e := UTF16LE; e <= UTF32BE; e++ {
		for skip := range min(e.UnitSize(), len(b.data)) {
			cost := wideEntryCost
			if b.noisy {
				cost += beamWidth
			}
			switch {
			case skip == e.UnitSize()-1 && !e.BigEndian() && allZero(b.data[:skip]):
				cost += leadZeroCost
			case skip > 0:
				cost += leadStrayCost + legible.Cost(skip-1)*strayByteCost
			}
			b.put(skip, reading{cost: cost, encoding: e, first: choice{e, uint8(skip)}})
		}
	}
}

// branch adds the readings in which the line at offset at leaves from's encoding.
func (b *beam) branch(at int, from reading) {
	rest := b.data[at:]
	leave := func(to Encoding, skip, bom int, cost legible.Cost) {
		r := from
		r.encoding, r.script, r.trusted = to, legible.Neutral, bom > 0 || from.familiar.Has(to) && skip == 0
		r.leftWide = from.leftWide || from.trusted && from.encoding != UTF8
		r.startSegment(rest[skip+bom:], b.noisy)
		r.cost += cost
		if b.noisy && !r.trusted {
			r.cost += noisySwitchCost
		}
		if !r.pastLine {
			r.first = choice{to, uint8(skip)}
		} else if r.changeAt == 0 {
			r.changeAt = int32(at)
		}
		b.put(at+skip+bom, r)
	}
	for to := UTF8; to <= UTF32BE && len(rest) > 0; to++ {
		switch {
		case to.HasBOM(rest):
			leave(to, 0, len(to.BOM()), 0)
		case to == from.encoding:
		case from.familiar.Has(to):
			leave(to, 0, 0, returnCost)
		default:
			leave(to, 0, 0, switchCost)
		}
		// Wide text goes on after a stray part of a unit, which is also how it
		// looks when the byte order was mistaken from the start.
		skip := to.UnitSize() - 1
		if skip == 0 || to.UnitSize() != from.encoding.UnitSize() || len(rest) <= skip {
			continue
		}
		switch {
		case to.HasBOM(rest[skip:]):
			leave(to, skip, len(to.BOM()), leadStrayCost)
		case to == from.encoding:
			leave(to, skip, 0, switchCost+leadStrayCost)
		case allZero(rest[:skip]) && (b.orderUnproven || skip > 1):
			leave(to, skip, 0, twinSwitchCost)
		case b.orderUnproven:
			leave(to, skip, 0, leadStrayCost)
		}
	}
}

// put files a reading under the position it has reached. Of two that meet in
// one encoding only the cheaper goes on, and the earlier if they tie.
func (b *beam) put(at int, r reading) {
	slot := &b.ring[at%ringSize][r.encoding]
	switch {
	case slot.encoding == Auto:
		b.live++
		*slot = r
	case b.cheaper(at, &r, slot):
		r.replace(slot)
		*slot = r
	default:
		slot.replace(&r)
	}
}

// cheaper reports whether r is to go on rather than rival, which meets it at
// offset at. One of them may have paid already for the script that comes next.
func (b *beam) cheaper(at int, r, rival *reading) bool {
	const peek = 16 // bytes: past a space and some punctuation
	next := legible.Neutral
	if f := r.encoding.Framing(); r.script != rival.script && f.Size() == 2 {
		for end := min(at+peek, len(b.data)); next == legible.Neutral && at+2 <= end; at += 2 {
			_, next = legible.Price(rune(f.Unit(b.data[at:])))
		}
	}
	return r.cost+legible.ChangeCost(r.script, next) < rival.cost+legible.ChangeCost(rival.script, next)
}

// step moves each reading that stands at offset at past one character.
func (b *beam) step(at int) {
	for e := UTF8; e <= Binary; e++ {
		slot := &b.ring[at%ringSize][e]
		if slot.encoding == Auto {
			continue
		}
		r := *slot
		slot.encoding = Auto
		b.live--
		if at >= b.hole {
			b.put(len(b.data), r)
			continue
		}
		if rest := len(b.data) - at; rest < e.UnitSize() {
			r.cost += strayCost(b.end) + 4 + legible.Cost(rest-1)*strayByteCost
			b.put(len(b.data), r)
			continue
		}
		size, ends := r.advance(b.data, at, b.noNUL)
		r.pastLine = r.pastLine || ends
		if r.encoding != e && r.pastLine && r.changeAt == 0 {
			r.changeAt = int32(bytes.LastIndexByte(b.data[:at], '\n') + 1)
		}
		if ends || e.UnitSize() == 2 && (b.data[at] == '\n' || b.data[at+1] == '\n') {
			r.startSegment(b.data[at+size:], b.noisy)
		}
		b.put(at+size, r)
		if ends && at+size < b.hole {
			b.branch(at+size, r)
		}
	}
}

func strayCost(end End) legible.Cost {
	switch end {
	case EOF:
		return tailStrayCost
	case Stalled:
		return stallStrayCost
	}
	return edgeStrayCost
}

// slots yields the places in the ring of the live readings. Pointers to them
// would move the beam to the heap.
func (b *beam) slots() iter.Seq2[int, Encoding] {
	return func(yield func(int, Encoding) bool) {
		for i, left := 0, b.live; left > 0; i++ {
			for e := UTF8; e <= Binary; e++ {
				if b.ring[i][e].encoding != Auto {
					left--
					if !yield(i, e) {
						return
					}
				}
			}
		}
	}
}

func (b *beam) leader() reading {
	best := reading{cost: math.MaxInt32}
	for i, e := range b.slots() {
		if r := &b.ring[i][e]; r.cost < best.cost {
			best = *r
		}
	}
	return best
}

// prune drops the readings that have fallen behind, and reports whether the
// rest agree on the first line.
func (b *beam) prune(pastSuspect bool) bool {
	best := b.leader()
	agree := best.pastLine || pastSuspect
	for i, e := range b.slots() {
		r := &b.ring[i][e]
		// While the first line lasts it may yet turn to junk, or out of it.
		spared := !best.pastLine && (r.first.encoding == Binary || r.first.encoding == UTF8 && !r.pastLine)
		switch {
		case r.cost > best.cost+beamWidth && !spared:
			r.encoding = Auto
			b.live--
		case r.first != best.first:
			agree = false
		}
	}
	return agree
}

// conclude picks the winner after the beam has read data[:read].
func (b *beam) conclude(incumbent Encoding, read int) verdict {
	for i, e := range b.slots() {
		if r := &b.ring[i][e]; b.end == EOF && !r.pastLine && !r.trusted && r.encoding.UnitSize() > 1 {
			r.cost += unendedCost
		}
	}
	best := b.leader()
	for i, e := range b.slots() {
		best.replace(&b.ring[i][e])
	}
	winner := best.first.encoding
	v := verdict{choice: best.first, decided: b.decidedLen(best, read), extent: len(b.data)}
	if b.noisy && winner.UnitSize() == 2 { // binary data may start with a BOM by chance, or follow wide text
		v.doubt = setOf(Binary)
	}
	if best.changeAt > 0 {
		v.extent = int(best.changeAt)
	}
	margin := wideDoubt
	switch winner {
	case Binary: // every form is searched anyway
		return v
	case UTF8:
		margin = narrowDoubt
	case incumbent:
		margin = trustedDoubt
	}
	for rival := UTF8; rival <= Binary; rival++ {
		if rival == winner || rival.UnitSize() == 4 {
			continue
		}
		twins, margin := rival.UnitSize() == 2 && winner.UnitSize() == 2, margin
		if twins && (b.orderUnproven || incumbent == Auto) {
			// Having come first is no proof of a byte order.
			margin, v.orderUnproven = wideDoubt, best.lead(rival) < narrowDoubt
		}
		switch {
		case best.lead(rival) >= margin:
		case winner != UTF8 && best.script == legible.Neutral:
			// Latin text is beyond doubt, all but its byte order and what that does to symbols.
			v.orderUnproven = v.orderUnproven || twins
			if twins && !allLatin(b.data[v.skip:max(read, int(v.skip))], winner.Framing()) {
				v.doubt |= setOf(rival)
			}
		case rival == Binary:
			v.doubt |= setOf(UTF8)
		default:
			v.doubt |= setOf(rival)
		}
	}
	return v
}

// decidedLen returns how far the lines need no examination of their own.
func (b *beam) decidedLen(best reading, read int) int {
	n := read
	limit := func(r *reading) {
		if r.changeAt > 0 {
			n = min(n, max(int(r.changeAt)-nearChange, 0))
		}
	}
	switch {
	case read < len(b.data):
		for i, e := range b.slots() {
			limit(&b.ring[i][e])
		}
	case b.end != EOF: // the later lines have seen too little of what follows them
		n /= 2
	}
	limit(&best)
	// A line that the beam left half read may yet hold a suspect.
	f := best.first.encoding.Framing()
	if text := b.data[best.first.skip:]; n < len(b.data) {
		n = f.Start(text, 0, f.Whole(max(n-int(best.first.skip), 0)))
	}
	return n
}

func allZero(data []byte) bool { return leadingZeros(data) == len(data) }
