package edit

import (
	"bytes"
	"fmt"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

// heldText is how much of a hunk is kept in memory.
const heldText = 64 << 10

// A differ makes a unified diff of lines that come in order, with and without changes.
//
// A hunk starts with its length, and may be as long as the file. So the differ takes the
// lines twice: the first time it prints nothing, and notes the lengths of the long hunks.
type differ struct {
	name    string
	context int
	color   bool
	lengths map[int64]extent // of the long hunks, by their first old line
	progress
}

// An extent is a number of lines, or a line's number, in the old file and in the new one.
type extent struct{ old, new int64 }

type progress struct {
	out   func([]byte) error // nil the first time
	named bool               // the file's header is out
	next  int64              // the number of the old line that would follow without a gap
	grown int64              // how many more lines the new file has so far

	joining          bool // a change has taken a line's end away, and waits for the next line
	joinOld, joinNew []byte
	unchanged        [][]byte // the lines since the last change that may yet be context

	open          bool
	start, length extent
	long          bool   // the hunk's header is out, or is to be noted
	body, added   []byte // added lines wait, to follow all that are removed with them
}

func newDiffer(name string, opts *Options) *differ {
	return &differ{name: name, context: opts.Context, color: opts.Color, lengths: map[int64]extent{}}
}

// restart readies d to take the same lines again, and to print them.
func (d *differ) restart(out func([]byte) error) { d.progress = progress{out: out} }

func endsLine(text []byte) bool { return bytes.HasSuffix(text, []byte{'\n'}) }

// add takes some whole lines from the given number on, and what becomes of them.
func (d *differ) add(number int64, old, edited []byte) error {
	switch {
	case d.joining:
		old, edited = append(d.joinOld, old...), append(d.joinNew, edited...)
		d.joinOld, d.joinNew = old, edited
	case number != d.next:
		if err := d.closeHunk(); err != nil {
			return err
		}
		d.next, d.unchanged = number, d.unchanged[:0]
	}
	joins := endsLine(old) && len(edited) > 0 && !endsLine(edited)
	if joins && !d.joining {
		d.joinOld, d.joinNew = append(d.joinOld[:0], old...), append(d.joinNew[:0], edited...)
	}
	if d.joining = joins; joins {
		return nil
	}
	return d.compare(old, edited)
}

// compare takes the lines that two texts start and end with as unchanged, and the rest as changed.
func (d *differ) compare(old, edited []byte) error {
	for len(old) > 0 {
		line := firstLine(old)
		if !bytes.Equal(line, firstLine(edited)) {
			break
		}
		if err := d.keep(line); err != nil {
			return err
		}
		old, edited = old[len(line):], edited[len(line):]
	}
	end := len(old)
	for end > 0 {
		line := lastLine(old[:end])
		if !bytes.Equal(line, lastLine(edited)) {
			break
		}
		end, edited = end-len(line), edited[:len(edited)-len(line)]
	}
	if end > 0 || len(edited) > 0 {
		if err := d.change(old[:end], edited); err != nil {
			return err
		}
	}
	for line := range bytes.Lines(old[end:]) {
		if err := d.keep(line); err != nil {
			return err
		}
	}
	return nil
}

func firstLine(text []byte) []byte {
	if end := bytes.IndexByte(text, '\n'); end >= 0 {
		return text[:end+1]
	}
	return text
}

func lastLine(text []byte) []byte {
	return text[bytes.LastIndexByte(text[:max(len(text)-1, 0)], '\n')+1:]
}

func (d *differ) keep(line []byte) (err error) {
	d.next++
	if d.unchanged = append(d.unchanged, bytes.Clone(line)); d.open && len(d.unchanged) > 2*d.context {
		err = d.closeHunk()
	}
	if !d.open {
		d.unchanged = d.unchanged[max(len(d.unchanged)-d.context, 0):]
	}
	return err
}

func (d *differ) change(old, edited []byte) error {
	if !d.open {
		first := d.next - int64(len(d.unchanged))
		d.open, d.start, d.length, d.long = true, extent{first, first + d.grown}, extent{}, false
	}
	d.appendContext(d.unchanged)
	d.unchanged = d.unchanged[:0]
	for line := range bytes.Lines(old) {
		d.body = d.appendLine(d.body, '-', "31", line)
		d.length.old, d.next, d.grown = d.length.old+1, d.next+1, d.grown-1
	}
	for line := range bytes.Lines(edited) {
		d.added = d.appendLine(d.added, '+', "32", line)
		d.length.new, d.grown = d.length.new+1, d.grown+1
	}
	// Nothing may follow the mark of a last line but the other file's last lines.
	if len(d.body)+len(d.added) < heldText || !endsLine(edited) && len(edited) > 0 {
		return nil
	}
	if !d.long {
		d.long = true
		if err := d.printHeader(d.lengths[d.start.old]); err != nil {
			return err
		}
	}
	return d.printBody()
}

func (d *differ) appendContext(lines [][]byte) {
	for _, line := range lines {
		d.body, d.added = d.appendLine(append(d.body, d.added...), ' ', "", line), d.added[:0]
		d.length.old, d.length.new = d.length.old+1, d.length.new+1
	}
}

func (d *differ) appendLine(dst []byte, mark byte, color string, line []byte) []byte {
	text, ended := bytes.CutSuffix(line, []byte{'\n'})
	if d.color && color != "" {
		dst = fmt.Appendf(dst, "\x1b[%sm%c%s\x1b[m\n", color, mark, text)
	} else {
		dst = append(append(append(dst, mark), text...), '\n')
	}
	if !ended {
		dst = append(dst, "\\ No newline at end of file\n"...)
	}
	return dst
}

func (d *differ) closeHunk() error {
	if !d.open {
		return nil
	}
	d.open = false
	d.appendContext(d.unchanged[:min(len(d.unchanged), d.context)])
	if d.long {
		d.lengths[d.start.old] = d.length
	} else if err := d.printHeader(d.length); err != nil {
		return err
	}
	return d.printBody()
}

// finish ends the diff.
func (d *differ) finish() error {
	if d.joining {
		if err := d.compare(d.joinOld, d.joinNew); err != nil {
			return err
		}
	}
	return d.closeHunk()
}

func (d *differ) printBody() (err error) {
	d.body = append(d.body, d.added...)
	if d.out != nil {
		err = d.out(d.body)
	}
	d.body, d.added = d.body[:0], d.added[:0]
	return err
}

func (d *differ) printHeader(length extent) error {
	if d.out == nil {
		return nil
	}
	var header []byte
	if !d.named {
		header = d.appendLine(header, '-', "1", []byte("-- "+label("a/", d.name)+"\n"))
		header = d.appendLine(header, '+', "1", []byte("++ "+label("b/", d.name)+"\n"))
		d.named = true
	}
	ranges := "@ -" + lineRange(d.start.old, length.old) + " +" + lineRange(d.start.new, length.new) + " @@\n"
	return d.out(d.appendLine(header, '@', "36", []byte(ranges)))
}

func lineRange(start, length int64) string {
	switch length {
	case 0: // it is named by the line before
		start--
	case 1:
		return strconv.FormatInt(start, 10)
	}
	return fmt.Sprintf("%d,%d", start, length)
}

// label returns a path as git writes it in a diff: quoted if need be, and with a tab to end
// one that holds a space.
func label(side, path string) string {
	path = side + strings.TrimLeft(filepath.ToSlash(filepath.Clean(path)), "/")
	isSpecial := func(r rune) bool { return r == '"' || r == '\\' || r == utf8.RuneError || unicode.IsControl(r) }
	if !strings.ContainsFunc(path, isSpecial) && !strings.HasSuffix(path, " ") {
		if strings.Contains(path, " ") {
			return path + "\t"
		}
		return path
	}
	quoted := []byte{'"'}
	for _, b := range []byte(path) {
		switch {
		case b == '"' || b == '\\':
			quoted = append(quoted, '\\', b)
		case b < ' ' || b > '~':
			quoted = fmt.Appendf(quoted, `\%03o`, b)
		default:
			quoted = append(quoted, b)
		}
	}
	return string(quoted) + `"`
}
