package scan

import "bytes"

// context tracks which lines around the selected ones are to be shown.
type context struct {
	before []Line // the latest lines not shown, oldest first
	after  int    // how many more lines to show
	joined bool   // no line was left out since the last one shown
}

// keep remembers l among the last limit lines.
func (c *context) keep(l *Line, limit int) {
	if len(c.before) == limit {
		if c.joined = false; limit == 0 {
			return
		}
		c.before = c.before[1:]
	}
	l.spans = nil // they are in its block
	c.before = append(c.before, *l)
}

// drop notes that lines have been left out.
func (c *context) drop() { c.before, c.joined = c.before[:0], false }

// detach copies the remembered lines out of their block.
func (c *context) detach() {
	for i := len(c.before) - 1; i >= 0 && !c.before[i].detached; i-- {
		l := &c.before[i]
		l.text.Data, l.detached = bytes.Clone(l.text.Data), true
	}
}
