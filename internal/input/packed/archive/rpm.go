package archive

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

const (
	rpmLeadLen  = 96
	rpmIntroLen = 16 // starts each header, and is also the size of an index record
)

// newRpm reads an rpm package as two entries with no name: its headers, which
// hold the scripts and the change log, and its payload, a compressed cpio.
func newRpm(src *Source) (Reader, error) { return &rpmReader{stream: newStream(src)}, nil }

type rpmReader struct {
	*stream
	listed int
}

func (r *rpmReader) Next() (Entry, error) {
	r.listed++
	switch r.listed {
	case 1:
		return r.headers()
	case 2:
		if err := r.finish(); err != nil {
			return Entry{}, err
		}
		// Less than this would pass for plain data, and no payload is as short.
		const minPayload = 20
		if _, err := r.in.Peek(minPayload); err != nil {
			return Entry{}, codec.Unexpected(err)
		}
		return r.rest(), nil
	}
	return Entry{}, io.EOF
}

func (r *rpmReader) headers() (Entry, error) {
	r.begin(rpmLeadLen+rpmIntroLen, 1)
	lead, err := r.metadata()
	if err != nil {
		return Entry{}, err
	}
	size, err := rpmHeaderSize(lead)
	if err != nil {
		return Entry{}, err
	}
	r.begin(size+-size&7+rpmIntroLen, 1) // the signatures, their padding, and the start of the main header
	signatures, err := r.metadata()
	if err != nil {
		return Entry{}, err
	}
	if size, err = rpmHeaderSize(signatures); err != nil {
		return Entry{}, err
	}
	r.begin(size, 1)
	entry := stored("", io.MultiReader(bytes.NewReader(lead), bytes.NewReader(signatures), &r.data))
	entry.Verbatim = true
	return entry, nil
}

// rpmHeaderSize returns the size of the rest of the header whose intro ends b.
func rpmHeaderSize(b []byte) (int64, error) {
	intro := b[len(b)-rpmIntroLen:]
	if !bytes.HasPrefix(intro, []byte("\x8e\xad\xe8\x01")) {
		return 0, errHeader
	}
	records, values := binary.BigEndian.Uint32(intro[8:]), binary.BigEndian.Uint32(intro[12:])
	return int64(records)*rpmIntroLen + int64(values), nil
}
