package records

import (
	"errors"
	"fmt"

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
	tooLong    bool // it cannot be shown
	unsearched bool // it is never shown, but has its place among the context
}

// An excerpt is whole lines of a part.
type excerpt struct {
	part       *Part
	start, end int
	kept       bool // the part outlasts its batch
}

// contextState is what the context of the next part depends on.
type contextState struct {
	held   []unit // the latest units not shown, oldest first
	owed   int    // how many more units to show
	joined bool   // nothing was left out since the last thing shown
}

// drop notes that units have been left out.
func (c *contextState) drop() {
	clear(c.held)
	c.held, c.joined = c.held[:0], false
}

// offer takes the next unit: it is shown, held as possible context, or passed over.
func (s *Sequencer) offer(u unit, isSelected bool) {
	c := &s.context
	switch {
	case s.done:
	case isSelected && s.room() > 0 && s.within.has(u.start):
		if s.count(1, u.encoding, u.end) {
			s.showBefore()
			s.showUnit(u, selected)
			c.owed = s.After
		}
	case !s.showsContext(u.encoding):
		c.owed = 0
		c.drop()
	case c.owed > 0:
		c.owed--
		s.showUnit(u, context)
	default:
		s.hold(u)
	}
	s.checkDone()
}

// passOver takes the unselected units of p from start to end. It looks only at
// those that may be shown.
func (s *Sequencer) passOver(p *Part, start, end int) {
	c := &s.context
	switch {
	case start >= end || s.done:
		return
	case !s.showsContext(p.Encoding):
		c.owed = 0
		c.drop()
		return
	}
	u := s.selector.units(p)
	if after, passed := u.forward(start, end, c.owed); passed > 0 {
		s.show(p, s.batch.single(s.newGroup(p, start, after, context)))
		start, c.owed = after, c.owed-passed
	}
	before := u.back(start, end, s.Before)
	if before > start {
		c.drop()
	}
	for before < end && s.room() > 0 {
		next := u.end(before, end)
		s.hold(unit{excerpts: []excerpt{{part: p, start: before, end: next}}})
		before = next
	}
}

// hold remembers u among the last units that may yet be context.
func (s *Sequencer) hold(u unit) {
	c := &s.context
	c.held = append(c.held, u)
	if len(c.held) > s.Before {
		c.held[0] = unit{}
		c.held, c.joined = c.held[1:], false
	}
}

// showBefore shows the context before a selected unit.
func (s *Sequencer) showBefore() {
	c := &s.context
	for _, u := range c.held {
		s.showUnit(u, context)
	}
	clear(c.held)
	c.held = c.held[:0]
}

func (s *Sequencer) showUnit(u unit, r role) {
	if u.tooLong {
		s.skipLong(u.start)
	}
	if u.tooLong || u.unsearched {
		s.context.joined = false
		return
	}
	for _, e := range u.excerpts {
		if e.kept { // the next batch may read the part while this one does
			e.part = new(*e.part)
		}
		s.show(e.part, s.batch.single(s.newGroup(e.part, e.start, e.end, r)))
	}
}

func (s *Sequencer) skipLong(offset int64) {
	kind := "line"
	if s.Record != nil {
		kind = "record"
	}
	s.skip(fmt.Errorf("the %s at byte %d is %w of %d bytes", kind, offset, ErrLongLine, s.MaxLine))
}

// keepContext makes the held units outlast the batch.
func (s *Sequencer) keepContext() {
	held := s.context.held
	first := len(held)
	for first > 0 && !held[first-1].isKept() {
		first--
	}
	var k keeper
	for _, u := range held[first:] {
		k.keep(s.Query, u.excerpts)
	}
}

func (u *unit) isKept() bool { return len(u.excerpts) > 0 && u.excerpts[len(u.excerpts)-1].kept }

// A keeper copies excerpts out of their batch. Those that are still wanted
// reach to the end of their part, so the first one's copy serves them all.
type keeper struct {
	from, to *Part
	shift    int
}

func (k *keeper) keep(q *Query, excerpts []excerpt) {
	first := len(excerpts)
	for first > 0 && !excerpts[first-1].kept {
		first--
	}
	for i := range excerpts[first:] {
		e := &excerpts[first+i]
		if e.part != k.from {
			k.from = e.part
			k.to, k.shift = q.keep(e.part, e.start, e.part.Text.Hi)
		}
		*e = excerpt{part: k.to, start: e.start - k.shift, end: e.end - k.shift, kept: true}
	}
}
