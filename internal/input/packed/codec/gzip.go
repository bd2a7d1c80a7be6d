package codec

import (
	"bufio"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
)

// Gzip decodes one gzip member. The libraries' readers refuse a name or a
// comment of 512 bytes, which the format allows.
func (k *Kit) Gzip(in *bufio.Reader) (io.Reader, error) {
	if err := skipGzipHeader(in); err != nil {
		return nil, Unexpected(err)
	}
	out, err := k.Deflate(in)
	return &gzipReader{in: in, out: out}, err
}

func skipGzipHeader(in *bufio.Reader) error {
	const fixedLen, hasSum, hasExtra, hasName, hasComment = 10, 0x02, 0x04, 0x08, 0x10
	var sum uint32
	take := func(n int) ([]byte, error) {
		b := make([]byte, n)
		err := ReadFull(in, b)
		sum = crc32.Update(sum, crc32.IEEETable, b)
		return b, err
	}
	fixed, err := take(fixedLen)
	if err != nil {
		return err
	}
	flags := fixed[3]
	if flags&hasExtra != 0 {
		length, err := take(2)
		if err == nil {
			_, err = take(int(binary.LittleEndian.Uint16(length)))
		}
		if err != nil {
			return err
		}
	}
	for _, field := range [...]byte{hasName, hasComment} {
		for more := flags&field != 0; more; {
			text, err := in.ReadSlice(0)
			more = errors.Is(err, bufio.ErrBufferFull)
			if err != nil && !more {
				return err
			}
			sum = crc32.Update(sum, crc32.IEEETable, text)
		}
	}
	if flags&hasSum == 0 {
		return nil
	}
	want := uint16(sum)
	stored, err := take(2)
	if err == nil && binary.LittleEndian.Uint16(stored) != want {
		return errHeader
	}
	return err
}

type gzipReader struct {
	in        *bufio.Reader
	out       io.Reader
	sum, size uint32
	ended     bool
}

func (r *gzipReader) Read(p []byte) (int, error) {
	if r.ended {
		if err := verify(r.in, r.sum); err != nil {
			return 0, err
		}
		if err := verify(r.in, r.size); err != nil {
			return 0, err
		}
		return 0, io.EOF
	}
	n, err := r.out.Read(p)
	r.sum = crc32.Update(r.sum, crc32.IEEETable, p[:n])
	r.size += uint32(n)
	if IsEOF(err) { // the data goes out before the trailer is waited for
		r.ended, err = true, nil
	}
	return n, err
}
