package records

import (
	"errors"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// ErrLongLine is in the error for a line or record longer than Rules.MaxLine,
// if it had to be shown or held for a regular expression.
var ErrLongLine = errors.New("longer than the limit")

// A unit is a line or a record that the Sequencer handles by itself, because it
// lies at the edge of a part.
type unit struct {
	excerpts   []excerpt // its text, if that is held
	start, end int64     // input offsets
	encoding   charset.Encoding
	nul        int64 // if positive, the offset of its first NUL in late binary data
	tooLong    bool  // it cannot be shown
	unsearched bool  // it is never shown, but has its place among the context
}

// An excerpt is whole lines of a part.
type excerpt struct {
	part       *Part
	start, end int
	kept       bool // the part outlasts its batch
}

// The contextStage is the last of a Sequencer. It is told of every unit, selected or
// not, and adds those that are to be shown to the batch.
type contextStage struct {
	*scope
	held     []unit // the latest units not shown, oldest first
	owed     int    // how many more units to show
	adjacent bool   // nothing was left out since the last thing shown
}

// drop notes that units have been left out.
func (c *contextStage) drop() {
	clear(c.held)
	c.held, c.adjacent = c.held[:0], false
}

// showSelected shows groups of p, and the context before them.
func (c *contextStage) showSelected(p *Part, groups []group) {
	c.showBefore()
	c.show(p, groups).recorded, c.owed = p.recorded, c.After
}

// showSelectedUnit is showSelected for a unit that has been joined.
func (c *contextStage) showSelectedUnit(u unit) {
	c.showBefore()
	c.showUnit(u, selected)
	c.owed = c.After
}

// pass takes an unselected unit: it is shown, held as possible context, or left out.
func (c *contextStage) pass(u unit) {
	switch {
	case !c.showsContext(u.encoding) || c.hides(u.encoding) || u.nul > 0:
		c.owed = 0
		c.drop()
	case c.owed > 0:
		c.owed--
		c.showUnit(u, context)
	default:
		c.hold(u)
	}
}

// passOver takes the unselected units of p from start to end. It looks only at
// those that may be shown.
func (c *contextStage) passOver(p *Part, start, end int) {
	switch {
	case start >= end:
		return
	case !c.showsContext(p.Encoding) || c.hides(p.Encoding):
		c.owed = 0
		c.drop()
		return
	}
	u := c.selector.units(p)
	if after, passed := u.forward(start, end, c.owed); passed > 0 {
		c.show(p, c.batch.single(c.newGroup(p, start, after, context)))
		start, c.owed = after, c.owed-passed
	}
	before := u.back(start, end, c.Before)
	if before > start {
		c.drop()
	}
	for before < end {
		next := u.end(before, end)
		c.hold(unit{excerpts: []excerpt{{part: p, start: before, end: next}}})
		before = next
	}
}

// hold remembers u among the last units that may yet be context.
func (c *contextStage) hold(u unit) {
	c.held = append(c.held, u)
	if len(c.held) > c.Before {
		c.held[0] = unit{}
		c.held, c.adjacent = c.held[1:], false
	}
}

// showBefore shows the context before a selected unit.
func (c *contextStage) showBefore() {
	for _, u := range c.held {
		c.showUnit(u, context)
	}
	clear(c.held)
	c.held = c.held[:0]
}

func (c *contextStage) showUnit(u unit, r role) {
	if u.tooLong {
		c.refuseLong(u.start)
	}
	if u.tooLong || u.unsearched {
		c.adjacent = false
		return
	}
	for _, e := range u.excerpts {
		if e.kept { // the next batch may read the part while this one does
			e.part = new(*e.part)
		}
		c.show(e.part, c.batch.single(c.newGroup(e.part, e.start, e.end, r)))
	}
}

// show adds groups of p to what the batch shows.
func (c *contextStage) show(p *Part, groups []group) *segment {
	b := c.batch
	b.segments = append(b.segments, segment{part: p, groups: groups, gap: !c.adjacent})
	b.hasLines, c.adjacent = c.Mode == Lines, true
	return &b.segments[len(b.segments)-1]
}

// keep makes the held units outlast the batch.
func (c *contextStage) keep() {
	held := c.held
	first := len(held)
	for first > 0 && !held[first-1].isKept() {
		first--
	}
	var k keeper
	for _, u := range held[first:] {
		k.keep(c.selector, u.excerpts)
	}
}

func (u *unit) isKept() bool { return len(u.excerpts) > 0 && u.excerpts[len(u.excerpts)-1].kept }

// A keeper copies excerpts out of their batch. Those that are still wanted
// reach to the end of their part, so the first one's copy serves them all.
type keeper struct {
	from, to *Part
	shift    int
}

func (k *keeper) keep(s *Selector, excerpts []excerpt) {
	first := len(excerpts)
	for first > 0 && !excerpts[first-1].kept {
		first--
	}
	for i := range excerpts[first:] {
		e := &excerpts[first+i]
		if e.part != k.from {
			k.from = e.part
			k.to, k.shift = s.keep(e.part, e.start, e.part.Text.Hi)
		}
		*e = excerpt{part: k.to, start: e.start - k.shift, end: e.end - k.shift, kept: true}
	}
}
