// Package hive renders registry hives, one line for each key and each value.
//
// A hive is a header and then cells, which refer to each other by offsets: keys, lists of
// subkeys and of values, values, and data. Any cell may lie anywhere, so a hive that is not
// mapped is held in memory.
package hive

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"strings"

	"github.com/u16find/u16find/internal/render"
)

const (
	headerLen = 4096
	// maxCells is the size of all cells in the largest hive: a higher offset is one in memory only.
	maxCells = math.MaxInt32 - headerLen

	pieceLen = 128 << 10
	// overlap is the longest match outside the lines that is sure to lie in one piece.
	overlap = 1 << 10
)

// Format is the row of hives in the table of formats. Their transaction logs start in the
// same way, but have another type, and are searched as they are stored.
var Format = render.Format{
	Name: "registry hive", Holds: "keys and values", Signature: "regf", HeadLen: 36, Open: open,
	Confirm: func(head []byte) bool { return u32(head[20:]) == 1 && u32(head[28:]) == 0 && u32(head[32:]) == 1 },
}

// A document yields the header, then the lines of the tree, then the cells for the net, and
// then whatever follows them.
type document struct {
	source *render.Source
	tree   *tree // nil until the header has been read
	walked bool
	given  int   // how much of the cells the net has had
	end    error // that ended the input, if it has ended
}

func open(source *render.Source) render.Document { return &document{source: source} }

// Next implements render.Document.
func (d *document) Next(p *render.Piece) error {
	switch {
	case d.tree == nil:
		return d.load(p)
	case !d.walked:
		d.walked = d.tree.walk(p)
	case d.given < len(d.tree.data):
		start := max(d.given-overlap, 0)
		d.given = min(d.given+pieceLen, len(d.tree.data))
		p.Stored, p.Offset = d.tree.data[start:d.given], headerLen+int64(start)
	case d.end == nil:
		p.Offset = d.source.Offset()
		p.Stored, d.end = d.source.Take(pieceLen, &p.Buffer)
		return d.end
	default:
		return d.end
	}
	return nil
}

func (d *document) load(p *render.Piece) error {
	header, err := d.source.Take(headerLen, &p.Buffer)
	if p.Stored = header; err != nil {
		return d.truncated(err)
	}
	// Windows takes either as a sign that the transaction logs have to be applied.
	p.Stale = u32(header[4:]) != u32(header[8:]) || checksum(header) != u32(header[508:])
	stated := int(min(u32(header[40:]), maxCells))
	size := stated
	if p.Stale {
		size = maxCells
	}
	var data []byte
	data, d.end = d.source.Take(size, new([]byte))
	if len(data) < stated {
		d.end = d.truncated(d.end)
	}
	d.tree = newTree(data, u32(header[36:]), rootPath(header), d.source.Alphabet)
	d.tree.stated = stated
	return nil
}

func (d *document) truncated(err error) error {
	if err == io.EOF { //nolint:errorlint // an error that wraps it has a cause of its own
		return fmt.Errorf("registry hive: truncated at byte %d", d.source.Offset())
	}
	return err
}

// Render implements render.Document. It hides from the net what the lines show.
func (d *document) Render(p *render.Piece) {
	if start := p.Offset - headerLen; start >= 0 && start < int64(len(d.tree.data)) {
		p.Buffer = append(p.Buffer[:0], p.Stored...)
		p.Stored = p.Buffer
		d.tree.shown.erase(p.Stored, int(start))
	}
}

func checksum(header []byte) (sum uint32) {
	for at := 0; at < 508; at += 4 {
		sum ^= u32(header[at:])
	}
	return min(max(sum, 1), math.MaxUint32-1)
}

// rootPath returns the place in regedit of the hive with the given header, or "" if the end
// of its file's path, which the header keeps, does not tell.
func rootPath(header []byte) string {
	path := render.AppendWide(nil, untilNUL(header[48:112]))
	switch name := strings.ToUpper(string(path[bytes.LastIndexByte(path, '\\')+1:])); name {
	case "NTUSER.DAT", "NTUSER.MAN":
		return "HKEY_CURRENT_USER"
	case "USRCLASS.DAT":
		return `HKEY_CURRENT_USER\Software\Classes`
	case "DEFAULT":
		return `HKEY_USERS\.DEFAULT`
	case "BCD":
		return `HKEY_LOCAL_MACHINE\BCD00000000`
	case "SOFTWARE", "SYSTEM", "SAM", "SECURITY", "COMPONENTS", "DRIVERS":
		return `HKEY_LOCAL_MACHINE\` + name
	}
	return ""
}

func u16(b []byte) uint16 { return binary.LittleEndian.Uint16(b) }
func u32(b []byte) uint32 { return binary.LittleEndian.Uint32(b) }
