package archive

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"math"
	"slices"
	"strings"
	"unicode/utf16"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

const (
	// A stream shorter than miniCutoff lies in the mini stream, which has sectors of its own.
	miniCutoff, miniShift = 4096, 6
	compoundEntryLen      = 128
	// maxStorageDepth keeps the length of all paths in proportion to the directory's.
	maxStorageDepth = 64
)

// The kinds of entry in a directory.
const (
	compoundStorage = 1
	compoundStream  = 2
	compoundRoot    = 5
)

var errCompoundDirectory = errors.New("corrupt directory")

// A compoundEntry is a node of the directory. The children of a storage form a binary tree.
type compoundEntry struct {
	name               string
	kind               byte
	left, right, child uint32
	start              uint32
	size               int64

	reached bool
	parent  *compoundEntry // nil at the top
	depth   int
}

// newCompound reads a compound file, as [MS-CFB] describes it. Its streams are the members.
// A last entry with no name is the file with those blanked out: that leaves the names, the
// free sectors and whatever damage has cut off, each at its own offset.
func newCompound(src *Source) (Reader, error) {
	s, err := newCompoundSectors(Volume{At: src.At, Size: src.Size})
	if err != nil {
		return nil, err
	}
	r := &compoundReader{compoundSectors: s}
	r.readDirectory()
	if len(r.entries) == 0 || r.entries[0].kind != compoundRoot {
		r.entries = nil
		r.note(errCompoundDirectory)
		return r, nil
	}
	r.readMiniTable()
	r.findParents()
	return r, nil
}

type compoundReader struct {
	*compoundSectors
	entries    []compoundEntry // those that are still to be listed
	mini       sectorTable
	miniStream []uint32 // its sectors in the file
	listed     []piece  // of the streams so far
	ended      bool
}

func (r *compoundReader) note(damage error) { r.damage = cmp.Or(r.damage, damage) }

// eachRecord calls visit with each record of a chain that has no size.
func (r *compoundReader) eachRecord(start int64, length int, visit func([]byte)) {
	chain, err := r.chain(uint32(start), math.MaxInt64)
	r.note(err)
	data := &scattered{file: r.At}
	for _, sector := range chain {
		data.add(r.offset(sector), 1<<r.shift)
	}
	in, record := bufio.NewReader(data.reader()), make([]byte, length)
	for {
		if _, err := io.ReadFull(in, record); err != nil {
			if !codec.IsEOF(err) {
				r.note(err)
			}
			return
		}
		visit(record)
	}
}

func (r *compoundReader) readDirectory() {
	const startAt = 48
	var isInstaller bool
	r.eachRecord(u32(r.header[startAt:]), compoundEntryLen, func(b []byte) {
		if len(r.entries) == 0 {
			isInstaller = isInstallerClass(b[80:96])
		}
		e := compoundEntry{
			name: compoundName(b[:64], isInstaller), kind: b[66],
			left: uint32(u32(b[68:])), right: uint32(u32(b[72:])), child: uint32(u32(b[76:])),
			start: uint32(u32(b[116:])), size: u32(b[120:]),
		}
		if r.shift > 9 { // with small sectors, old writers leave the upper half unset
			e.size = u64(b[120:]) & math.MaxInt64
		}
		r.entries = append(r.entries, e)
	})
}

func (r *compoundReader) readMiniTable() {
	const startAt = 60
	root := &r.entries[0]
	if root.size == 0 {
		return
	}
	r.eachRecord(u32(r.header[startAt:]), 1<<miniShift, func(b []byte) { r.mini.links = appendLinks(r.mini.links, b) })
	r.miniStream, _ = r.chain(root.start, math.MaxInt64) // the streams that it touches tell of any damage
	r.mini.shift, r.mini.taken = miniShift, make([]bool, len(r.miniStream)<<(r.shift-miniShift))
}

func (r *compoundReader) miniOffset(sector uint32) int64 {
	offset := int64(sector) << miniShift
	return r.offset(r.miniStream[offset>>r.shift]) + offset&(1<<r.shift-1)
}

// findParents walks the directory's trees.
func (r *compoundReader) findParents() {
	var pending []*compoundEntry
	reach := func(number uint32, parent *compoundEntry, depth int) {
		switch {
		case number > lastSector:
		case int64(number) >= int64(len(r.entries)) || r.entries[number].reached || depth > maxStorageDepth:
			r.note(errCompoundDirectory)
		default:
			e := &r.entries[number]
			e.reached, e.parent, e.depth = true, parent, depth
			pending = append(pending, e)
		}
	}
	r.entries[0].reached = true
	for reach(r.entries[0].child, nil, 1); len(pending) > 0; {
		e := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		if e.kind != compoundStorage && e.kind != compoundStream {
			continue
		}
		reach(e.left, e.parent, e.depth)
		reach(e.right, e.parent, e.depth)
		if e.kind == compoundStorage {
			reach(e.child, e, e.depth+1)
		}
	}
}

func (r *compoundReader) Next() (Entry, error) {
	for len(r.entries) > 0 {
		e := &r.entries[0]
		r.entries = r.entries[1:]
		// In a sound directory, a stream that is in no tree has been deleted.
		if e.kind == compoundStream && (e.reached || r.damage != nil) {
			return r.stream(e), nil
		}
	}
	if r.ended {
		return Entry{}, cmp.Or(r.damage, io.EOF)
	}
	r.ended = true
	slices.SortFunc(r.listed, func(a, b piece) int { return cmp.Compare(a.offset, b.offset) })
	rest := &scattered{file: r.At}
	for _, p := range r.listed {
		rest.add(rest.size, p.offset-rest.size)
		rest.add(blank, p.size)
	}
	rest.add(rest.size, r.Size-rest.size)
	entry := section(rest, 0, rest.size)
	entry.Verbatim = true
	return entry, nil
}

func (r *compoundReader) stream(e *compoundEntry) Entry {
	table, offsetOf := &r.sectorTable, r.offset
	if e.size < miniCutoff {
		table, offsetOf = &r.mini, r.miniOffset
	}
	chain, damage := table.chain(e.start, (e.size-1)>>table.shift+1)
	data := &scattered{file: r.At}
	for _, sector := range chain {
		offset, size := offsetOf(sector), min(1<<table.shift, e.size-data.size)
		if data.add(offset, min(size, r.Size-offset)); size > r.Size-offset {
			damage = io.ErrUnexpectedEOF
			break
		}
	}
	r.listed = append(r.listed, data.pieces...)
	entry := section(data, 0, data.size)
	switch {
	case e.name == "EncryptedPackage": // an Office document that has a password
		entry = refused("", ErrEncrypted)
	case data.size < e.size:
		entry = Entry{Open: func(*Decoder) (io.Reader, error) {
			return io.MultiReader(data.reader(), codec.Failing(cmp.Or(damage, errChain))), nil
		}}
	}
	entry.Name = e.path()
	return entry
}

func (e *compoundEntry) path() string {
	var names []string
	for ; e != nil; e = e.parent {
		names = append(names, cmp.Or(e.name, "-"))
	}
	slices.Reverse(names)
	return strings.Join(names, "/")
}

// isInstallerClass reports whether a class ID is that of an installer's package, patch or transform.
func isInstallerClass(id []byte) bool {
	return string(id[1:]) == "\x10\x0c\x00\x00\x00\x00\x00\xc0\x00\x00\x00\x00\x00\x00\x46"
}

// compoundName decodes a name. Windows Installer packs two characters into one code unit, to
// fit longer ones. Its mark for a table is shown as "!", as other tools do.
func compoundName(field []byte, packed bool) string {
	const (
		alphabet               = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz._!"
		pairs, singles, beyond = 0x3800, 0x4800, 0x4800 + len(alphabet)
	)
	var name []uint16
	for ; len(field) > 0 && u16(field) != 0; field = field[2:] {
		switch unit := u16(field); {
		case !packed || unit < pairs || unit >= beyond:
			name = append(name, uint16(unit))
		case unit < singles:
			name = append(name, uint16(alphabet[unit&63]), uint16(alphabet[(unit-pairs)>>6]))
		default:
			name = append(name, uint16(alphabet[unit-singles]))
		}
	}
	return string(utf16.Decode(name))
}
