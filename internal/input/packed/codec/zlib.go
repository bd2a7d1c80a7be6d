package codec

import (
	"bufio"
	"cmp"
	"hash"
	"hash/adler32"
	"io"
	"math/bits"
)

// Zlib decodes one zlib stream, whose header has been recognised.
func (k *Kit) Zlib(in *bufio.Reader) (io.Reader, error) {
	const headerLen = 2
	if _, err := in.Discard(headerLen); err != nil {
		return nil, Unexpected(err)
	}
	out, err := k.Deflate(in)
	return &zlibReader{in: in, out: out, sum: adler32.New()}, err
}

type zlibReader struct {
	in    *bufio.Reader
	out   io.Reader
	sum   hash.Hash32
	ended bool
}

func (r *zlibReader) Read(p []byte) (int, error) {
	if r.ended {
		return 0, cmp.Or(verify(r.in, bits.ReverseBytes32(r.sum.Sum32())), io.EOF)
	}
	n, err := r.out.Read(p)
	_, _ = r.sum.Write(p[:n]) // a hash does not fail
	if IsEOF(err) {           // the data goes out before the checksum is waited for
		r.ended, err = true, nil
	}
	return n, err
}
