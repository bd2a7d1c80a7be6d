// Package formats is the table of the rendered formats that are recognised by content.
package formats

import (
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/render/evtx"
	"github.com/u16find/u16find/internal/render/hive"
)

var table = [...]*render.Format{&evtx.Format, &hive.Format}

// Recognize returns the format of an input that starts with head, or nil. Undecided says
// that more of the input may change the answer.
func Recognize(head []byte) (format *render.Format, undecided bool) {
	for _, f := range table {
		yes, maybe := f.Recognizes(head)
		if yes {
			return f, false
		}
		undecided = undecided || maybe
	}
	return nil, undecided
}
