package codec

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
)

const (
	lzipHeaderSize  = 6
	lzipTrailerSize = 20
	lzipProperties  = 0x5d // every member has lc=3, lp=0 and pb=2
)

// Lzip decodes one lzip member.
func (k *Kit) Lzip(in *bufio.Reader) (io.Reader, error) {
	var header [lzipHeaderSize]byte
	if err := ReadFull(in, header[:]); err != nil {
		return nil, err
	}
	if header[4] > 1 {
		return nil, fmt.Errorf("unsupported version %d", header[4])
	}
	// The dictionary is a power of two, less some sixteenths of it.
	power, sixteenths := header[5]&0x1f, uint32(header[5]>>5)
	if power < 12 || power > 29 {
		return nil, errHeader
	}
	data, err := k.lzmaStream(in, lzipProperties, (16-sixteenths)<<(power-4), UnknownSize)
	if err != nil {
		return nil, err
	}
	return &lzipReader{data: data, version: header[4]}, nil
}

type lzipReader struct {
	data    *lzmaReader
	crc     uint32
	version byte
}

func (r *lzipReader) Read(p []byte) (int, error) {
	n, err := r.data.Read(p)
	r.crc = crc32.Update(r.crc, crc32.IEEETable, p[:n])
	if IsEOF(err) {
		err = r.readTrailer()
	}
	return n, err
}

// readTrailer returns io.EOF if the trailer describes the data.
func (r *lzipReader) readTrailer() error {
	le := binary.LittleEndian
	want := le.AppendUint64(le.AppendUint32(nil, r.crc), uint64(r.data.history()))
	if r.version > 0 { // the first version did not give the member's own size
		want = le.AppendUint64(want, uint64(lzipHeaderSize+r.data.consumed+lzipTrailerSize))
	}
	got := make([]byte, len(want))
	if err := ReadFull(r.data.in, got); err != nil {
		return err
	}
	if !bytes.Equal(got, want) {
		return ErrChecksum
	}
	return io.EOF
}
