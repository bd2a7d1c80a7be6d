package archive

import (
	"bytes"
	"encoding/binary"
	"io"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

const (
	maxRpmHeader   = 256 << 20 // rpm's own limit
	rpmHeaderMagic = "\x8e\xad\xe8\x01"
	rpmLeadLen     = 96
	rpmIntroLen    = 16 // starts each header, and is also the size of an index record
)

// newRpm reads an rpm package as two entries with no name: its headers, which
// hold the scripts and the change log, and its payload, a compressed cpio.
func newRpm(src *Source) (Reader, error) { return &rpmReader{stream: newStream(src)}, nil }

func rpmExtent(v Volume) int64 {
	if !bytes.HasPrefix(readSome(v.At, rpmLeadLen, rpmLeadLen+rpmIntroLen), []byte(rpmHeaderMagic)) {
		return 0
	}
	return v.Size // only its payload knows where it ends
}

type rpmReader struct {
	*stream
	listed int
	files  RpmFiles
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
		payload := r.rest()
		payload.Files = r.files
		return payload, nil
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
	held := r.readFiles(int64(binary.BigEndian.Uint32(signatures[len(signatures)-8:])))
	entry := stored("", io.MultiReader(bytes.NewReader(lead), bytes.NewReader(signatures), bytes.NewReader(held), &r.data))
	entry.Verbatim = true
	return entry, nil
}

// readFiles takes the list of files from the main header, if the payload is going
// to need it. It returns the bytes that it has read. Any error comes again.
func (r *rpmReader) readFiles(records int64) (held []byte) {
	if records*rpmIntroLen > maxMetadata || r.data.left > maxRpmHeader {
		return nil
	}
	index, err := io.ReadAll(io.LimitReader(&r.data, records*rpmIntroLen))
	header := rpmHeader{index: index}
	// The tag for sizes of 64 bits is what tells rpm to use its own form of cpio.
	if _, _, found := header.find(rpmLongSizes); err != nil || !found {
		return index
	}
	held, err = io.ReadAll(io.MultiReader(bytes.NewReader(index), &r.data))
	if err == nil {
		header.values = held[len(index):]
		r.files = header.files()
	}
	return held
}

// rpmHeaderSize returns the size of the rest of the header whose intro ends b.
func rpmHeaderSize(b []byte) (int64, error) {
	intro := b[len(b)-rpmIntroLen:]
	if !bytes.HasPrefix(intro, []byte(rpmHeaderMagic)) {
		return 0, errHeader
	}
	records, values := binary.BigEndian.Uint32(intro[8:]), binary.BigEndian.Uint32(intro[12:])
	return int64(records)*rpmIntroLen + int64(values), nil
}
