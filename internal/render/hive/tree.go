package hive

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/render/extract"
)

const (
	// Windows itself allows no more.
	maxDepth = 512
	maxPath  = 3 * 32767

	maxReports = 100
)

var errDepth = errors.New("it is nested too deep")

// A key is the content of its cell, up to the end of its name.
type key []byte

const keyNameAt = 76

func (k key) written() uint64    { return binary.LittleEndian.Uint64(k[4:]) }
func (k key) isRoot() bool       { return u16(k[2:])&4 != 0 }
func (k key) parent() uint32     { return u32(k[16:]) }
func (k key) hasSubkeys() bool   { return u32(k[20:]) > 0 }
func (k key) subkeyList() uint32 { return u32(k[28:]) }
func (k key) valueList() uint32  { return u32(k[40:]) }

func (k key) valueCount() int64 {
	const predefined = 0x40 // the count's place holds a handle
	if u16(k[2:])&predefined != 0 {
		return 0
	}
	return int64(u32(k[36:]))
}

func (k key) appendName(dst []byte) []byte {
	const narrow = 0x20
	return appendName(dst, k[keyNameAt:], u16(k[2:])&narrow != 0)
}

// appendName appends a name, which is stored as Latin-1 if it can be, and else as UTF-16.
func appendName(dst, name []byte, narrow bool) []byte {
	if !narrow {
		return render.AppendWide(dst, name)
	}
	start := len(dst)
	for _, b := range name {
		dst = utf8.AppendRune(dst, rune(b))
	}
	return render.Flatten(dst, start)
}

// A tree walks the keys depth first, a piece at a time.
type tree struct {
	cells
	shown    marks // what the lines hold as it is stored
	root     uint32
	rootPath string

	pending []visit // the last comes next
	path    []byte  // of the latest key
	time    []byte
	values  []byte // what is left of its list

	reports int
	damaged map[uint32]uint32 // the parents of keys that could not be read
	sought  int               // how far the cells have been searched for keys that damage has cut off

	alphabet func() *legible.Alphabet
	strings  *extract.Splitter // nil until there is binary data
	split    int64             // how many bytes it has had
	found    []extract.String
	padded   []byte
	joined   []byte
}

// A visit is a key that is still to be walked.
type visit struct {
	offset, parent uint32
	prefix, depth  int32 // how much of the path is its parent's, and how many keys that has
}

func newTree(data []byte, root uint32, rootPath string, alphabet func() *legible.Alphabet) *tree {
	return &tree{
		cells: cells{data: data, taken: newMarks(len(data))}, shown: newMarks(len(data)),
		root: root, rootPath: rootPath, pending: []visit{{offset: root}}, damaged: map[uint32]uint32{}, alphabet: alphabet,
	}
}

// walk adds the next lines to p, and reports whether they are the last.
func (t *tree) walk(p *render.Piece) (done bool) {
	for len(p.Text) < pieceLen {
		switch last := len(t.pending) - 1; {
		case len(t.values) > 0:
			offset := u32(t.values)
			t.values = t.values[4:]
			t.report(p, "value", offset, t.addValue(p, offset))
		case last >= 0:
			next := t.pending[last]
			t.pending = t.pending[:last]
			t.report(p, "key", next.offset, t.addKey(p, next))
		case t.reports == 0 && len(t.data) >= t.stated || !t.findOrphan():
			return true
		}
	}
	return false
}

// report notes any error in a cell. A file that is cut short has one error, at its end.
func (t *tree) report(p *render.Piece, what string, offset uint32, err error) {
	// An orphan may have been found before its parent.
	if err == nil || errors.Is(err, errCut) && len(t.data) < t.stated || errors.Is(err, errTwice) && t.sought > 0 {
		return
	}
	switch t.reports++; {
	case t.reports <= maxReports:
		p.Fail(fmt.Errorf("registry hive: the %s at byte %d is damaged: %w", what, headerLen+int64(offset), err))
	case t.reports == maxReports+1:
		p.Fail(errors.New("registry hive: further damage is not listed"))
	}
}

func (t *tree) peekKey(offset uint32) (key, error) {
	content, err := t.peek(offset, "nk")
	switch {
	case err != nil:
		return nil, err
	case len(content) < keyNameAt || len(content) < keyNameAt+int(u16(content[72:])):
		return nil, errSize
	}
	return content[:keyNameAt+int(u16(content[72:]))], nil
}

func (t *tree) addKey(p *render.Piece, v visit) error {
	k, err := t.peekKey(v.offset)
	if err != nil {
		t.damaged[v.offset] = v.parent
		return err
	}
	if _, err = t.take(v.offset, k, int64(len(k))); err != nil {
		return err
	}
	if t.path = t.appendStep(t.path[:v.prefix], v.offset, k); v.depth > maxDepth || len(t.path) > maxPath {
		return errDepth
	}
	t.shown.add(int(v.offset)+sizeLen+keyNameAt, len(k)-keyNameAt)
	t.time = render.AppendFileTime(t.time[:0], k.written())
	t.startLine(p, v.offset)
	p.EndLine()

	if count := k.valueCount(); count > 0 {
		t.values, err = t.takeRaw(k.valueList(), 4*count)
		t.report(p, "list of values", k.valueList(), err)
	}
	if first := len(t.pending); k.hasSubkeys() {
		t.addSubkeys(p, k.subkeyList(), visit{parent: v.offset, prefix: int32(len(t.path)), depth: v.depth + 1}, true)
		slices.Reverse(t.pending[first:])
	}
	return nil
}

// appendStep appends a key to the path of its parent. It has a question mark for one that is nil.
func (t *tree) appendStep(path []byte, offset uint32, k key) []byte {
	switch {
	case offset != t.root:
		path = append(path, '\\')
	case t.rootPath != "":
		return append(path, t.rootPath...)
	}
	if k == nil {
		return append(path, '?')
	}
	return k.appendName(path)
}

func (t *tree) startLine(p *render.Piece, offset uint32) {
	p.StartLine(headerLen + int64(offset))
	p.Text = append(append(append(p.Text, t.time...), '\t'), t.path...)
}

// addSubkeys adds a visit like v for each key in a list, which if top may be a list of lists.
func (t *tree) addSubkeys(p *render.Piece, offset uint32, v visit, top bool) {
	const listHeaderLen = 4
	list, err := t.peek(offset, "")
	var kind string
	var step int
	if err == nil {
		switch kind = string(list[:2]); {
		case kind == "lf" || kind == "lh": // each offset comes with a hint at the name
			step = 8
		case kind == "li" || kind == "ri" && top:
			step = 4
		default:
			err = errKind
		}
	}
	if err == nil {
		list, err = t.take(offset, list, int64(listHeaderLen+step*int(u16(list[2:]))))
	}
	if err != nil {
		t.report(p, "list of subkeys", offset, err)
		return
	}
	for list = list[listHeaderLen:]; len(list) > 0; list = list[step:] {
		if v.offset = u32(list); kind == "ri" {
			t.addSubkeys(p, v.offset, v, false)
		} else {
			t.pending = append(t.pending, v)
		}
	}
}

// findOrphan seeks the next key in use that the walk has not reached, and reports whether
// there is one. Its path comes from the links to its parents.
func (t *tree) findOrphan() bool {
	for t.sought += alignment; t.sought+alignment <= len(t.data); t.sought += alignment {
		offset := uint32(t.sought)
		if t.data[offset+sizeLen] != 'n' || t.taken.has(t.sought) {
			continue
		}
		k, err := t.peekKey(offset)
		if err != nil {
			continue
		}
		v := visit{offset: offset, parent: k.parent()}
		if _, lost := t.damaged[t.root]; lost && k.isRoot() {
			t.root = offset
		} else {
			v.depth = t.setPathTo(k.parent())
			v.prefix = int32(len(t.path))
		}
		t.pending = append(t.pending, v)
		return true
	}
	return false
}

// setPathTo makes the path that of a key, as far as it can be told, and returns its depth.
func (t *tree) setPathTo(offset uint32) int32 {
	var line []uint32 // from the key up to the root
	for size := 0; offset != t.root && len(line) <= maxDepth && size <= maxPath; {
		line = append(line, offset)
		parent, known := t.damaged[offset]
		if k, err := t.peekKey(offset); err == nil {
			parent, size = k.parent(), size+len(k)-keyNameAt
		} else if !known {
			break
		}
		offset = parent
	}
	line, t.path = append(line, t.root), t.path[:0]
	for _, offset := range slices.Backward(line) {
		k, _ := t.peekKey(offset) // the walk has reported any error
		t.path = t.appendStep(t.path, offset, k)
	}
	return int32(len(line))
}
