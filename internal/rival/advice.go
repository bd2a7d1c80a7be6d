package rival

import (
	"fmt"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
)

// advice returns the options that make the same search select h.
func (n *Net) advice(h match.Hit) string {
	options, head := "--encoding "+h.Encoding.String(), n.stretch.Head
	switch size := h.Encoding.UnitSize(); {
	// A forced encoding reads from the input's first byte, and knows lines but no strings.
	case size > 1 && (n.stretch.Base+int64(h.Start))%int64(size) == 0 && n.plan.Exact():
	case size == 2:
		options = "--encoding binary -a"
	case size == 4, !h.Encoding.SelfSynchronizing() && !h.Encoding.Modal() && n.outOfStep(h):
		return fmt.Sprintf("--hex %x in place of the needle", n.stretch.Window[h.Start:h.End])
	case inPage(h) && head != nil && charset.ByBOM(head.Bytes) != charset.Auto:
		options += " --ignore-bom"
	}
	if n.plan.Spec().Strings {
		options += " --no-strings"
	}
	return options
}

// outOfStep reports whether the bytes before h, read in its page, take its first byte for their last.
func (n *Net) outOfStep(h match.Hit) bool {
	data := n.stretch.Window
	start := charset.KnownStart(data, max(h.Start-reach, 0), h.Start)
	return h.Encoding.Floor(data[start:h.End], h.Start-start) != h.Start-start
}
