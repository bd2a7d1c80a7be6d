// Package evtx renders Windows event logs, one line for each event.
//
// A log is a header and then chunks of 64 KiB, each complete in itself. A chunk holds records
// of binary XML, which mostly name a template in the same chunk and give the values that fill
// it in. The format is that of MS-EVEN6, with the file layout as libevtx documents it.
package evtx

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"sync"

	"github.com/u16find/u16find/internal/render"
)

const (
	fileHeaderLen = 4096
	chunkLen      = 64 << 10
)

// Format is the row of event logs in the table of formats.
var Format = render.Format{
	Name: "event log", Holds: "events", Signature: "ElfFile\x00",
	Open: open, Cuttable: true, Verbatim: verbatim,
}

// A log reads every chunk that is there, since the header of a log in use is out of date.
type log struct {
	source *render.Source
	// stated is where the header says that the chunks end. They may go on, but not stop short.
	stated int64
}

func open(source *render.Source) render.Document { return &log{source: source} }

// Next implements render.Document.
func (l *log) Next(p *render.Piece) error {
	for {
		offset, size := l.source.Offset(), chunkLen
		if offset >= l.source.End {
			return io.EOF
		}
		if offset == 0 {
			size = fileHeaderLen
		}
		data, err := l.source.Take(size, &p.Buffer)
		if offset == 0 {
			l.stated = statedEnd(data)
		}
		if offset < l.source.Start && err == nil {
			continue
		}
		if offset < l.source.Start {
			return err
		}
		p.Stored, p.Offset = data, offset
		if errors.Is(err, io.EOF) && (offset+int64(len(data)) < l.stated || lacksRecords(data)) {
			return fmt.Errorf("event log: truncated at byte %d", offset+int64(len(data)))
		}
		return err
	}
}

// statedEnd returns the least size of a log with the given header.
func statedEnd(header []byte) int64 {
	if len(header) < 128 || crc32.ChecksumIEEE(header[:120]) != u32(header[124:]) {
		return fileHeaderLen
	}
	return fileHeaderLen + chunkLen*int64(u16(header[42:]))
}

var chunks = sync.Pool{New: func() any { return &chunk{templates: map[int]template{}} }}

// Render implements render.Document.
func (l *log) Render(p *render.Piece) {
	switch {
	case p.Offset == 0:
	case !isZero(p.Stored):
		c, _ := chunks.Get().(*chunk)
		c.render(p)
		chunks.Put(c)
	case len(p.Stored) == chunkLen && p.Offset+chunkLen < l.stated: // the last may be yet to be written
		p.Fail(fmt.Errorf("event log: the chunk at byte %d is damaged: it is all zeros", p.Offset))
	}
}

func isZero(data []byte) bool {
	return len(data) == 0 || data[0] == 0 && bytes.Count(data, []byte{0}) == len(data)
}

func u16(b []byte) uint16 { return binary.LittleEndian.Uint16(b) }
func u32(b []byte) uint32 { return binary.LittleEndian.Uint32(b) }
func u64(b []byte) uint64 { return binary.LittleEndian.Uint64(b) }
