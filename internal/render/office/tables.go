package office

import (
	"bytes"

	"github.com/u16find/u16find/internal/render"
)

// tables makes the rows of an OpenDocument spreadsheet, whose sheets are all in one member.
// Comments and the text of shapes follow the last row of their sheet.
type tables struct {
	*paragraphs
	grid
	levels []level // of the open elements
	level  level   // the innermost of those
	asides []byte  // lines

	row, rowTimes       int64
	column, columnTimes int64
	cell                []byte
	value               []byte // for a cell that has no text
}

type level uint8

const (
	outside level = iota
	inSheet
	inRow
	inCell
)

func newTables(out *output) handler {
	t := &tables{grid: grid{out: out}}
	t.paragraphs = newParagraphs(out, t.take)
	return t
}

func (t *tables) take(l *line) error {
	switch {
	case len(l.text) == 0:
	case t.level != inCell || l.floating:
		t.asides = append(append(t.asides, l.text...), '\n')
	case len(t.cell) > 0:
		t.cell = append(append(t.cell, ' '), l.text...)
	default:
		t.cell = append(t.cell, l.text...)
	}
	if len(t.cell)+len(t.asides) > maxHeld {
		return errLongLine
	}
	return nil
}

func (t *tables) start(e element) error {
	t.levels = append(t.levels, t.level)
	if err := t.paragraphs.start(e); err != nil || e.vocabulary != odfTable || t.scope().floating || t.scope().hidden {
		return err
	}
	switch {
	case t.level == outside && e.local == "table":
		t.row, t.rows = 1, 0
		t.grid.out.queue = append(t.grid.out.queue, item{restarts: true})
	case t.level == inSheet && e.local == "table-row":
		t.column, t.rowTimes = 1, max(e.number("number-rows-repeated", 1), 1)
	case t.level == inRow && (e.local == "table-cell" || e.local == "covered-table-cell"):
		t.cell, t.columnTimes = t.cell[:0], max(e.number("number-columns-repeated", 1), 1)
		t.value = t.value[:0]
		for _, attribute := range [...]string{"string-value", "value", "date-value", "time-value", "boolean-value"} {
			if len(t.value) == 0 {
				t.value = append(t.value, e.get(attribute)...)
			}
		}
	default:
		return nil
	}
	t.level++
	return nil
}

func (t *tables) end() error {
	err := t.paragraphs.end()
	ended, last := t.level, len(t.levels)-1
	t.level, t.levels = t.levels[last], t.levels[:last]
	switch {
	case err != nil:
		return err
	case last == 0:
		return t.addAsides()
	case ended == t.level:
		return nil
	case ended == inCell:
		return t.endCell()
	case ended == inRow:
		t.row += t.rowTimes
		return t.endRow(t.row-t.rowTimes, t.rowTimes)
	}
	return t.addAsides()
}

func (t *tables) endCell() (err error) {
	if len(t.cell) == 0 {
		t.cell = render.Flatten(append(t.cell, t.value...), 0)
	}
	for i := int64(0); i < t.columnTimes && len(t.cell) > 0 && err == nil; i++ {
		err = t.put(t.column+i, t.cell)
	}
	t.column += t.columnTimes
	return err
}

func (t *tables) addAsides() error {
	asides := t.asides
	t.asides = nil
	for line := range bytes.Lines(asides) {
		if err := t.grid.out.add(line[:len(line)-1], 1); err != nil {
			return err
		}
	}
	return nil
}
