package office

import (
	"bytes"
	"errors"
	"strconv"
	"unicode/utf16"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/render"
)

var errNoString = errors.New("cells refer to shared strings that are missing")

// An elementPath is the local names of the open elements, with "" for those that are not Excel's own.
type elementPath []string

func (p *elementPath) push(e element) {
	if e.vocabulary != sheet {
		e.local = ""
	}
	*p = append(*p, e.local)
}

func (p *elementPath) pop() { *p = (*p)[:len(*p)-1] }

// is reports whether the innermost element has a name, and its parent another.
func (p elementPath) is(parent, local string) bool {
	return len(p) > 1 && p[len(p)-1] == local && p[len(p)-2] == parent
}

// worksheet makes the rows of an Excel sheet.
type worksheet struct {
	grid
	book *workbook
	path elementPath

	row, column int64
	kind        []byte
	style       int64
	value, cell []byte
	toldMissing bool
}

func newWorksheet(out *output, book *workbook) handler {
	return &worksheet{grid: grid{out: out}, book: book}
}

func (w *worksheet) start(e element) error {
	switch w.path.push(e); {
	case w.path.is("row", "c"):
		w.column = max(columnOf(e.get("r")), w.column+1)
		w.kind, w.style, w.value = append(w.kind[:0], e.get("t")...), e.number("s", 0), w.value[:0]
	case w.path.is("sheetData", "row"):
		w.row, w.column = e.number("r", w.row+1), 0
	}
	return nil
}

// columnOf returns 28 for "AB7", and 0 for no letters.
func columnOf(reference []byte) (column int64) {
	for i := 0; i < len(reference) && reference[i]|0x20-'a' < 26 && column <= maxColumns; i++ {
		column = 26*column + int64(reference[i]|0x20-'a') + 1
	}
	return column
}

func (w *worksheet) text(data []byte) error {
	if !w.path.is("c", "v") && !w.path.is("is", "t") && !w.path.is("r", "t") {
		return nil
	}
	if len(w.value)+len(data) > maxHeld {
		return errLongLine
	}
	w.value = append(w.value, data...)
	return nil
}

func (w *worksheet) end() error {
	defer w.path.pop()
	switch {
	case w.path.is("row", "c") && len(w.value) > 0:
		return w.put(w.column, w.shown())
	case w.path.is("sheetData", "row"):
		return w.endRow(w.row, 1)
	}
	return nil
}

// shown returns the text of the cell in hand.
func (w *worksheet) shown() []byte {
	switch value := bytes.TrimSpace(w.value); string(w.kind) {
	case "s":
		text, found := w.book.strings.use(value)
		if !found && !w.toldMissing {
			w.out.queue, w.toldMissing = append(w.out.queue, item{damage: errNoString}), true
		}
		return text
	case "b":
		w.cell = append(w.cell[:0], "FALSE"...)
		if isTrue(value) {
			w.cell = append(w.cell[:0], "TRUE"...)
		}
	case "", "n":
		w.cell = render.Flatten(w.book.appendNumber(w.cell[:0], value, w.style), 0)
		if bytes.IndexByte(w.cell, ',') >= 0 {
			w.out.unformatted = append(append(w.out.unformatted, w.value...), '\n')
		}
	default:
		w.cell = appendUnescaped(w.cell[:0], w.value)
	}
	return w.cell
}

func isTrue(value []byte) bool { return string(value) == "1" || string(value) == "true" }

// appendUnescaped appends the text of a cell, in which _x000D_ stands for a code unit.
func appendUnescaped(to, text []byte) []byte {
	start := len(to)
	for {
		i := bytes.Index(text, []byte("_x"))
		if i < 0 {
			return render.Flatten(append(to, text...), start)
		}
		r, rest := cutEscape(text[i:])
		if low, afterPair := cutEscape(rest); utf16.IsSurrogate(r) && utf16.IsSurrogate(low) {
			r, rest = utf16.DecodeRune(r, low), afterPair
		}
		if r < 0 {
			r, rest = '_', text[i+1:]
		}
		to, text = utf8.AppendRune(append(to, text[:i]...), r), rest
	}
}

// cutEscape returns the code unit that text starts with an escape for, or else -1.
func cutEscape(text []byte) (unit rune, rest []byte) {
	const length = len("_x000D_")
	if len(text) >= length && string(text[:2]) == "_x" && text[length-1] == '_' {
		if unit, err := strconv.ParseUint(string(text[2:length-1]), 16, 16); err == nil {
			return rune(unit), text[length:]
		}
	}
	return -1, text
}
