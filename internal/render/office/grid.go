package office

import "errors"

// maxColumns is the width of a sheet in Excel and in LibreOffice.
const maxColumns = 16384

var errColumns = errors.New("row of more than 16,384 columns")

// A grid lays cells out so that a line's number is its row's, and a field's its column's.
// Empty cells and rows take up room only before one that is not.
type grid struct {
	out     *output
	line    []byte
	columns int64 // up to the last cell in line
	rows    int64 // up to the last that has been added
}

// put adds a cell, whose column counts from 1.
func (g *grid) put(column int64, text []byte) error {
	switch column = max(column, g.columns+1); {
	case len(text) == 0:
		return nil
	case column > maxColumns:
		return errColumns
	case len(g.line)+len(text) > maxHeld:
		return errLongLine
	}
	for range column - max(g.columns, 1) {
		g.line = append(g.line, '\t')
	}
	g.line, g.columns = append(g.line, text...), column
	return nil
}

// endRow adds the cells so far as one or more rows, the first of which has the given number.
func (g *grid) endRow(number, times int64) error {
	line := g.line
	if g.line, g.columns = g.line[:0], 0; len(line) == 0 {
		return nil
	}
	missing := max(number-1-g.rows, 0)
	if err := g.out.add(nil, missing); err != nil {
		return err
	}
	g.rows += missing + times
	return g.out.add(line, times)
}
