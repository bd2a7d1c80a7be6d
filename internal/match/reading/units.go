package reading

import (
	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/text/window"
)

// UTF16Len returns the length in UTF-16 of t.Data[from:to], which is a run of encoding e
// with each line in its reading. Lengths add up wherever the run is cut.
func (c *Chooser) UTF16Len(t *window.Text, e charset.Encoding, from, to int) (units int) {
	if t.IsPlain() && t.Plain.ASCII {
		return to - from
	}
	if e != charset.UTF8 || c.policy.None() || c.policy.NoDetection {
		return e.UTF16Len(t.Data[from:to])
	}
	for from < to {
		r := c.At(t, e, from, true)
		end := min(r.End, to)
		lo, hi := r.Floor(t.Data, from), r.Floor(t.Data, end)
		if r.Encoding.Modal() { // it cannot be read without what comes before
			units, lo = units-r.Encoding.UTF16Len(t.Data[r.Lead:lo]), r.Lead
		}
		units += r.Encoding.UTF16Len(t.Data[lo:hi])
		from = end
	}
	return units
}
