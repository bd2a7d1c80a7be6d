package hive

import (
	"encoding/binary"
	"fmt"

	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/render/extract"
	"github.com/u16find/u16find/internal/simd"
)

// The types of values that are not shown as binary data.
const (
	typeString       = 1
	typeExpandString = 2
	typeDword        = 4
	typeBigDword     = 5
	typeLink         = 6
	typeMultiString  = 7
	typeQword        = 11
)

const (
	valueNameAt = 20
	// segmentLen is how much of big data each of its cells holds.
	segmentLen = 16344
)

func (t *tree) addValue(p *render.Piece, offset uint32) error {
	v, err := t.peek(offset, "vk")
	if err == nil {
		v, err = t.take(offset, v, valueNameAt+int64(u16(v[2:])))
	}
	if err != nil {
		return err
	}
	name, kind := v[valueNameAt:], u32(v[12:])
	data, err := t.dataOf(v)
	t.shown.add(int(offset)+sizeLen+valueNameAt, len(name))
	t.startLine(p, offset)
	if p.Text = append(p.Text, '\t'); len(name) == 0 {
		p.Text = append(p.Text, '@')
	}
	const narrow = 1
	p.Text = append(appendName(p.Text, name, u16(v[16:])&narrow != 0), '=')
	if kind == typeString || kind == typeExpandString || kind == typeLink {
		data.bytes = untilNUL(data.bytes)
	}
	switch n := len(data.bytes); {
	case kind == typeString || kind == typeExpandString || kind == typeLink || kind == typeMultiString:
		p.Text = render.AppendWide(p.Text, data.bytes)
		t.markShown(data)
	case kind == typeDword && n == 4:
		p.Text = fmt.Appendf(p.Text, "0x%08x (%[1]d)", u32(data.bytes))
	case kind == typeBigDword && n == 4:
		p.Text = fmt.Appendf(p.Text, "0x%08x (%[1]d)", binary.BigEndian.Uint32(data.bytes))
	case kind == typeQword && n == 8:
		p.Text = fmt.Appendf(p.Text, "0x%016x (%[1]d)", binary.LittleEndian.Uint64(data.bytes))
	default:
		p.Text = t.appendStrings(render.AppendHex(p.Text, data.bytes), data.bytes)
	}
	p.EndLine()
	return err
}

// A datum is the data of a value.
type datum struct {
	bytes []byte
	cells []byte // the offsets of those that hold it
	each  int    // how much of it each of them holds
}

// dataOf returns the data of a value or, with an error, as much of its start as there is.
func (t *tree) dataOf(v []byte) (d datum, err error) {
	const inline = 1 << 31
	switch size := u32(v[4:]); {
	case size&^inline == 0:
		return d, nil
	case size > inline+4:
		return d, errSize
	case size > inline:
		return datum{bytes: v[8:][:size-inline]}, nil
	}
	size, offset := int(u32(v[4:])), u32(v[8:])
	content, err := t.peek(offset, "")
	if err != nil {
		return d, err
	}
	// Old hives, and some programs, keep data of any size in one cell.
	if size <= len(content) || size <= segmentLen || string(content[:2]) != "db" {
		d = datum{cells: v[8:12], each: size}
		d.bytes, err = t.take(offset, content, int64(min(size, len(content))))
	} else if content, err = t.take(offset, content, 8); err == nil {
		d, err = t.bigData(content, size)
	}
	if err == nil && len(d.bytes) < size {
		err = errSize
	}
	return d, err
}

// bigData joins the segments that a cell lists.
func (t *tree) bigData(header []byte, size int) (d datum, err error) {
	d = datum{bytes: t.joined[:0], each: segmentLen}
	d.cells, err = t.takeRaw(u32(header[4:]), 4*int64(u16(header[2:])))
	for list := d.cells; err == nil && len(list) > 0 && len(d.bytes) < size; list = list[4:] {
		var segment []byte
		segment, err = t.takeRaw(u32(list), int64(min(segmentLen, size-len(d.bytes))))
		d.bytes = append(d.bytes, segment...)
	}
	t.joined = d.bytes
	return d, err
}

// markShown keeps the net off a string, unless its line has spaces for its tabs or line breaks.
func (t *tree) markShown(d datum) {
	for units := d.bytes; len(units) >= 2; units = units[2:] {
		if u16(units)-1 < ' '-1 {
			return
		}
	}
	for left, list := len(d.bytes), d.cells; left > 0 && len(list) > 0; left, list = left-d.each, list[4:] {
		t.shown.add(int(u32(list))+sizeLen, min(left, d.each))
	}
}

// appendStrings appends the strings that binary data holds, each after a space.
func (t *tree) appendStrings(line, data []byte) []byte {
	if len(data) < extract.MinChars {
		return line
	}
	if t.strings == nil {
		t.strings = extract.NewSplitter(t.alphabet(), nil, 0)
	}
	// The splitter sees one input. In that, each value starts after zeros and at an even offset.
	var zeros [5]byte
	t.padded = append(append(t.padded[:0], data...), zeros[:4+len(data)%2]...)
	start, base, continues := len(line), t.split, false
	t.found, _ = t.strings.Split(t.found[:0], t.padded, true)
	t.split += int64(len(t.padded))
	for _, s := range t.found {
		if !continues {
			line = append(line, ' ')
		}
		line, continues = s.Encoding.AppendUTF8(line, t.padded[s.Offset-base:][:s.Len]), s.Unfinished
	}
	return render.Flatten(line, start)
}

// untilNUL returns a string in UTF-16 without its terminator, and whatever was left after that.
func untilNUL(units []byte) []byte {
	if at := simd.IndexUnit(units[:len(units)&^1], 2, 0); at >= 0 {
		return units[:at]
	}
	return units
}
