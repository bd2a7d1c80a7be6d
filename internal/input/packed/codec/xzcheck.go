package codec

import (
	"crypto/sha256"
	"encoding/binary"
	"hash/crc32"
	"io"

	"github.com/u16find/u16find/internal/simd"
)

// The kinds of check that an xz stream can name.
const (
	xzNoCheck = 0
	xzCRC32   = 1
	xzCRC64   = 4
	xzSHA256  = 10
)

// An xzCheck sums the data of a block, and gives the sum as xz stores it.
type xzCheck interface {
	io.Writer
	Sum(appendTo []byte) []byte
	Size() int
}

// newXzCheck returns nil for a kind that is not supported.
func newXzCheck(kind byte) xzCheck {
	switch kind {
	case xzNoCheck:
		return &crcCheck{update: func(uint64, []byte) uint64 { return 0 }}
	case xzCRC32:
		return &crcCheck{size: 4, update: func(crc uint64, p []byte) uint64 { return uint64(crc32.Update(uint32(crc), crc32.IEEETable, p)) }}
	case xzCRC64:
		return &crcCheck{size: 8, update: simd.UpdateCRC64}
	case xzSHA256:
		return sha256.New()
	}
	return nil
}

type crcCheck struct {
	size   int
	update func(crc uint64, p []byte) uint64
	crc    uint64
}

func (c *crcCheck) Write(p []byte) (int, error) {
	c.crc = c.update(c.crc, p)
	return len(p), nil
}

func (c *crcCheck) Sum(b []byte) []byte {
	return binary.LittleEndian.AppendUint64(b, c.crc)[:len(b)+c.size]
}

func (c *crcCheck) Size() int { return c.size }
