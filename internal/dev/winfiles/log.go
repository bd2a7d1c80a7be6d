// Package winfiles writes event logs and registry hives, for tests, samples and benchmarks.
package winfiles

import (
	"encoding/binary"
	"hash/crc32"
	"time"
	"unicode/utf16"
)

var le = binary.LittleEndian

// The sizes in an event log.
const (
	LogHeaderLen   = 4096
	ChunkLen       = 64 << 10
	chunkHeaderLen = 512
)

// Wide returns s in UTF-16LE.
func Wide(s string) (stored []byte) {
	for _, unit := range utf16.Encode([]rune(s)) {
		stored = le.AppendUint16(stored, unit)
	}
	return stored
}

// FileTime returns t as Windows counts it.
func FileTime(t time.Time) uint64 {
	return uint64(t.Unix()+11_644_473_600)*10_000_000 + uint64(t.Nanosecond()/100)
}

// A Log is an event log that is being written. Its zero value is empty.
type Log struct {
	Offsets []int // of its records

	full  []byte // its chunks but the last
	chunk chunk
	first int // the index of that one's first record
}

// Add adds a record.
func (l *Log) Add(written time.Time, event XML) {
	if l.chunk.data == nil {
		l.chunk, l.first = newChunk(), len(l.Offsets)
	}
	c := &l.chunk
	start := len(c.data)
	c.data = append(c.data, "**\x00\x00...."...)
	c.data = le.AppendUint64(le.AppendUint64(c.data, uint64(len(l.Offsets)+1)), FileTime(written))
	c.fragment(event)
	for len(c.data)%8 != 4 {
		c.data = append(c.data, 0)
	}
	size := uint32(len(c.data) + 4 - start)
	le.PutUint32(c.data[start+4:], size)
	switch c.data = le.AppendUint32(c.data, size); {
	case len(c.data) < ChunkLen:
		l.Offsets = append(l.Offsets, LogHeaderLen+len(l.full)+start)
	case start == chunkHeaderLen:
		panic("an event is larger than a chunk")
	default:
		c.data = c.data[:start]
		l.full, c.data = append(l.full, l.lastChunk()...), nil
		l.Add(written, event)
	}
}

// Len returns the size of the log, but for its last chunk.
func (l *Log) Len() int { return LogHeaderLen + len(l.full) }

func (l *Log) lastChunk() []byte {
	data := make([]byte, ChunkLen)
	free := copy(data, l.chunk.data)
	copy(data, "ElfChnk\x00")
	for at := 8; at < 40; at += 16 { // numbers, and then IDs
		le.PutUint64(data[at:], uint64(l.first+1))
		le.PutUint64(data[at+8:], uint64(len(l.Offsets)))
	}
	le.PutUint32(data[40:], 128)
	le.PutUint32(data[44:], uint32(l.Offsets[len(l.Offsets)-1]-l.Len()))
	le.PutUint32(data[48:], uint32(free))
	le.PutUint32(data[52:], crc32.ChecksumIEEE(data[chunkHeaderLen:free]))
	le.PutUint32(data[124:], crc32.Update(crc32.ChecksumIEEE(data[:120]), crc32.IEEETable, data[128:chunkHeaderLen]))
	return data
}

// Bytes returns the log, which must have a record.
func (l *Log) Bytes() []byte {
	header, chunks := make([]byte, LogHeaderLen, l.Len()+ChunkLen), len(l.full)/ChunkLen+1
	copy(header, "ElfFile\x00")
	le.PutUint64(header[16:], uint64(chunks-1))
	le.PutUint64(header[24:], uint64(len(l.Offsets)+1))
	le.PutUint32(header[32:], 128)
	copy(header[36:], "\x01\x00\x03\x00\x00\x10") // version 3.1, and the size of this block
	le.PutUint16(header[42:], uint16(chunks))
	le.PutUint32(header[124:], crc32.ChecksumIEEE(header[:120]))
	return append(append(header, l.full...), l.lastChunk()...)
}
