package codec

import (
	"bufio"
	"io"

	"github.com/dsnet/compress/brotli"
)

// Brotli decodes a Brotli stream.
func (k *Kit) Brotli(in *bufio.Reader) (io.Reader, error) {
	first, err := in.Peek(1)
	if err != nil {
		return nil, Unexpected(err)
	}
	if err := k.reserve(1 << brotliWindowLog(first[0])); err != nil {
		return nil, err
	}
	return brotli.NewReader(in, nil)
}

// brotliWindowLog reads the code of one, four or seven bits that starts a stream.
func brotliWindowLog(first byte) byte {
	switch large, small := first>>1&7, first>>4&7; {
	case first&1 == 0:
		return 16
	case large != 0:
		return 17 + large
	case small != 0:
		return 8 + small
	}
	return 17
}
