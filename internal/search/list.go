package search

import (
	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
	"github.com/u16find/u16find/internal/walk"
)

// List prints the names of the files that Run would search, and opens none. Its
// error is one of writing to out.
func List(c *Command, out output.Writer) (Outcome, error) {
	r := &run{Command: c}
	printer := print.New(&c.Print, nil)
	var names []byte
	walk.Walk(c.Operands, &c.Walk, func(batch []walk.Entry) bool {
		for _, e := range batch {
			switch {
			case e.Err != nil:
				_ = out.Write(names) // the next write meets any error again
				names = names[:0]
				r.fail(&subject{out: out, name: e.Path}, e.Err)
			case e.Choice != walk.Search:
			case c.Report == Quiet:
				r.found.Store(true)
				return false
			default:
				r.found.Store(true)
				if e.Stdin {
					e.Path = c.Label
				}
				names = printer.AppendListed(names, e.Path)
			}
		}
		err := out.Write(names)
		names = names[:0]
		return err == nil
	})
	return r.conclusion(), out.Flush()
}
