package records

import (
	"bytes"
	"fmt"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
)

// A collector counts what is selected, up to the limit, and passes what is to be
// shown to the context stage. It takes a searched part, or one joined unit.
type collector struct {
	*scope
	context *contextStage

	result   Result
	done     bool
	broken   bool  // see Rules.Contiguous
	showing  bool  // the rest of a selected unit is still to be shown
	matchEnd int64 // of the last match, since the next part may start inside it
	wideEnd  int64 // where the last wide string that was counted ends
}

// offer takes a unit that has been joined.
func (c *collector) offer(u unit, isSelected bool) {
	switch {
	case c.done:
	case !isSelected || c.room() == 0 || !c.within.has(u.start):
		c.noteGap()
		c.context.pass(u)
	case u.nul > 0:
		c.stopAtNUL(u.nul)
	case c.count(1, u.encoding, u.end):
		c.context.showSelectedUnit(u)
	}
	c.checkDone()
}

// takeUnits takes the whole units of p, searching on after each that a matcher gave up on.
func (c *collector) takeUnits(p *Part) {
	for start := p.first; !c.done; {
		c.take(p, start)
		failed := p.failure
		if failed == nil || c.done {
			break
		}
		c.fail(p, failed)
		c.offer(unit{unsearched: true}, false)
		start = failed.end
		if c.countsWide(p.Encoding) {
			c.selector.tallyWideFrom(p, start, 0)
		} else {
			c.selector.selectFrom(c.batch, p, start)
		}
	}
}

// take takes p from start on, as far as it has been searched.
func (c *collector) take(p *Part, start int) {
	switch {
	case c.Mode.SelectsMatches():
		c.result.Selected += c.takeMatches(p, c.room())
		c.result.End, c.done = c.matchEnd, c.room() == 0
	case c.countsWide(p.Encoding):
		c.takeWideCount(p, start)
	case c.tallies():
		c.result.Selected += int64(p.count)
	default:
		c.takeGroups(p, start)
	}
}

// room returns how many more units or matches may be selected.
func (c *collector) room() int64 {
	if c.broken {
		return 0
	}
	return c.MaxCount - c.result.Selected
}

// noteGap comes before a unit that is not selected. Under Rules.Contiguous it may be the last to be shown.
func (c *collector) noteGap() {
	if c.Contiguous && c.result.Selected > 0 {
		c.broken, c.context.owed = true, min(c.context.owed, 1)
	}
}

// unbroken returns how many of p's selected units come before a gap that would end the search.
func (c *collector) unbroken(p *Part, start int) (count int64) {
	if !c.Contiguous {
		return Unlimited
	}
	for _, g := range p.groups {
		if g.role == context || g.start != start && c.result.Selected+count > 0 {
			break
		}
		count, start = count+int64(g.count), g.end
	}
	return count
}

// takeGroups takes p's groups, and the unselected units on either side of them.
func (c *collector) takeGroups(p *Part, start int) {
	groups, count := p.groups, int64(p.count)
	if room := min(c.room(), c.selector.limit(p), c.unbroken(p, start)); count >= room {
		groups, count = c.firstUnits(p, room), room
	}
	clean, nul := c.beforeNUL(p, groups)
	if nul >= 0 {
		groups, count = c.firstUnits(p, clean), clean
	}
	if count > 0 && !c.done {
		c.context.passOver(p, start, groups[0].start)
		start = groups[len(groups)-1].end
		if c.count(count, p.Encoding, p.offset(start)) {
			c.context.showSelected(p, groups)
		}
	}
	if nul >= 0 && !c.done {
		c.stopAtNUL(p.offset(nul))
	}
	end := p.last
	if start < end {
		c.noteGap()
	}
	if p.failure != nil && c.room() > 0 {
		end = p.failure.start
	} else {
		p.failure = nil
	}
	if !c.done {
		c.context.passOver(p, start, end)
	}
	c.checkDone()
}

// beforeNUL finds the first NUL in the selected units of late binary data, or returns -1,
// and counts the units before the one that holds it.
func (c *collector) beforeNUL(p *Part, groups []group) (count int64, nul int) {
	if !c.seeksNUL(p) {
		return 0, -1
	}
	for _, g := range groups {
		if g.role == context {
			continue
		}
		if i := bytes.IndexByte(p.Text.Data[g.start:g.end], 0); i >= 0 {
			u := c.selector.units(p)
			for end, _ := u.forward(g.start, g.end, 1); end <= g.start+i; end, _ = u.forward(end, g.end, 1) {
				count++
			}
			return count, g.start + i
		}
		count += int64(g.count)
	}
	return 0, -1
}

// stopAtNUL ends the search at a selected unit of late binary data that holds a NUL.
func (c *collector) stopAtNUL(offset int64) {
	if c.result.FirstNUL = offset; c.SkipsBinary {
		c.drop()
		return
	}
	c.result.Selected++
	c.result.End, c.result.BinaryMatch, c.done = offset, true, true
}

// drop ends the search of an input that is skipped for being binary.
func (c *collector) drop() { c.result.Dropped, c.result.Selected, c.done = c.result.Selected, 0, true }

// firstUnits returns p's groups up to its nth selected unit.
func (c *collector) firstUnits(p *Part, n int64) []group {
	for i := 0; n > 0; i++ {
		g := &p.groups[i]
		if int64(g.count) > n {
			u := c.selector.units(p)
			g.end, g.count = u.forward(g.start, g.end, int(n))
		}
		n -= int64(g.count)
		if n == 0 {
			return p.groups[:i+1]
		}
	}
	return nil
}

// count adds selected units that end at an offset, and reports whether they are shown.
func (c *collector) count(n int64, e charset.Encoding, end int64) bool {
	c.result.Selected += n
	c.result.End = end
	if c.shows(e) != showsNothing && !c.hides(e) {
		return true
	}
	if c.Mode == Lines {
		c.result.BinaryMatch, c.done = true, true
	}
	return false
}

func (c *collector) checkDone() {
	c.done = c.done || c.room() == 0 && c.context.owed == 0 && !c.showing
}

func (c *collector) fail(p *Part, f *failure) {
	c.batch.addError(lineError(p.line+int64(p.linesBefore(f.start))+1, f.err))
}

func lineError(number int64, err error) error { return fmt.Errorf("line %d: %w", number, err) }

// takeEmptyInput takes the one match that the empty needle has in no text.
func (c *collector) takeEmptyInput(offset int64) {
	p := &Part{Encoding: charset.UTF8, Offset: offset, Listed: true, Hits: []match.Hit{{Encoding: charset.UTF8}}}
	c.result.Selected, c.result.End = 1, offset
	if c.Mode == Offsets {
		c.context.show(p, c.batch.single(group{count: 1, role: matches}))
	}
}
