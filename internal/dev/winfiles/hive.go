package winfiles

import (
	"cmp"
	"slices"
	"strings"
	"time"
)

// HiveHeaderLen is the size of a hive's header, after which its offsets start.
const HiveHeaderLen = 4096

// A Key is a key of a hive, with all that is under it.
type Key struct {
	Name    string
	Written time.Time
	Values  []*KeyValue
	Subkeys []*Key
	List    string // the kind of its list of subkeys: "lh" if empty, or "lf", "li" or "ri"

	Offset, ListOffset int // in the file; Hive sets them
}

// A KeyValue is a value of a Key.
type KeyValue struct {
	Name string
	Type uint32
	Data []byte

	Offset int // in the file; Hive sets it
}

// StringValue returns a REG_SZ.
func StringValue(name, text string) *KeyValue {
	return &KeyValue{Name: name, Type: 1, Data: Wide(text + "\x00")}
}

// Path returns keys nested as in a path, of which the last is leaf.
func Path(path string, leaf *Key) *Key {
	for _, name := range slices.Backward(strings.Split(path, `\`)) {
		leaf = &Key{Name: name, Written: leaf.Written, Subkeys: []*Key{leaf}}
	}
	return leaf
}

// Hive returns a hive of one bin, whose header names the given file.
func Hive(file string, root *Key) []byte {
	const binHeaderLen, page = 32, 4096
	w := hiveWriter{make([]byte, binHeaderLen)}
	w.key(root, 0, 0x0C) // the root, which cannot be deleted
	free := page - len(w.cells)%page
	w.cells = append(le.AppendUint32(w.cells, uint32(free)), make([]byte, free-4)...)
	copy(w.cells, "hbin")
	le.PutUint32(w.cells[8:], uint32(len(w.cells)))

	header := make([]byte, HiveHeaderLen)
	copy(header, "regf")
	for at, n := range map[int]int{4: 1, 8: 1, 20: 1, 24: 5, 32: 1, 36: binHeaderLen, 40: len(w.cells), 44: 1} {
		le.PutUint32(header[at:], uint32(n))
	}
	name := Wide(file)
	copy(header[48:], name[max(len(name)-62, 0):])
	for i := range 508 {
		header[508+i%4] ^= header[i]
	}
	return append(header, w.cells...)
}

type hiveWriter struct{ cells []byte }

func (w *hiveWriter) cell(content []byte) uint32 {
	offset, size := len(w.cells), (4+len(content)+7)&^7
	w.cells = append(le.AppendUint32(w.cells, uint32(-size)), content...)
	w.cells = append(w.cells, make([]byte, size-4-len(content))...)
	return uint32(offset)
}

func (w *hiveWriter) offsets(head []byte, offsets []uint32, hinted bool) uint32 {
	for _, offset := range offsets {
		if head = le.AppendUint32(head, offset); hinted {
			head = le.AppendUint32(head, 0)
		}
	}
	return w.cell(head)
}

// storedName returns a name as Latin-1 if it can be, or else as UTF-16.
func storedName(name string) (stored []byte, narrow bool) {
	for _, r := range name {
		if r > 0xFF {
			return Wide(name), false
		}
		stored = append(stored, byte(r))
	}
	return stored, true
}

func (w *hiveWriter) key(k *Key, parent uint32, flags uint16) uint32 {
	name, narrow := storedName(k.Name)
	if narrow {
		flags |= 0x20
	}
	content := le.AppendUint64(le.AppendUint16([]byte("nk"), flags), FileTime(k.Written))
	content = append(append(content, make([]byte, 64)...), name...)
	le.PutUint16(content[72:], uint16(len(name)))
	offset := w.cell(content)
	k.Offset = HiveHeaderLen + int(offset)

	var values, subkeys []uint32
	for _, v := range k.Values {
		values = append(values, w.value(v))
	}
	for _, sub := range k.Subkeys {
		subkeys = append(subkeys, w.key(sub, offset, 0))
	}
	const none = 0xFFFFFFFF
	fields := map[uint32]uint32{16: parent, 20: uint32(len(subkeys)), 28: none, 32: none, 36: uint32(len(values)), 40: none, 44: none, 48: none}
	if len(values) > 0 {
		fields[40] = w.offsets(nil, values, false)
	}
	if len(subkeys) > 0 {
		fields[28] = w.list(cmp.Or(k.List, "lh"), subkeys)
		k.ListOffset = HiveHeaderLen + int(fields[28])
	}
	for at, n := range fields {
		le.PutUint32(w.cells[offset+4+at:], n)
	}
	return offset
}

func (w *hiveWriter) list(kind string, offsets []uint32) uint32 {
	if kind == "ri" {
		half := len(offsets) / 2
		offsets = []uint32{w.list("li", offsets[:half]), w.list("lh", offsets[half:])}
	}
	return w.offsets(le.AppendUint16([]byte(kind), uint16(len(offsets))), offsets, kind == "lf" || kind == "lh")
}

func (w *hiveWriter) value(v *KeyValue) uint32 {
	const segmentLen = 16344
	var place uint32
	size := uint32(len(v.Data))
	switch {
	case size <= 4:
		size, place = size|1<<31, le.Uint32(slices.Concat(v.Data, make([]byte, 4)))
	case size <= segmentLen:
		place = w.cell(v.Data)
	default:
		var segments []uint32
		for segment := range slices.Chunk(v.Data, segmentLen) {
			segments = append(segments, w.cell(slices.Concat(segment, make([]byte, 4))))
		}
		place = w.cell(le.AppendUint32(le.AppendUint16([]byte("db"), uint16(len(segments))), w.offsets(nil, segments, false)))
	}
	name, narrow := storedName(v.Name)
	content := le.AppendUint16([]byte("vk"), uint16(len(name)))
	content = append(le.AppendUint32(le.AppendUint32(le.AppendUint32(content, size), place), v.Type), 0, 0, 0, 0)
	if narrow {
		content[16] = 1
	}
	offset := w.cell(append(content, name...))
	v.Offset = HiveHeaderLen + int(offset)
	return offset
}
