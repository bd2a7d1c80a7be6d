package archive

import (
	"errors"
	"io"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

var errEarlierMember = errors.New("an earlier member could not be decoded")

// A Folder is a compressed stream that holds the data of one or more entries.
type Folder interface {
	decode(d *Decoder) (io.Reader, error)
}

// A Decoder lends kits to the entries that it opens, and keeps its place in a
// folder, so that entries opened in order are decoded once. It serves one
// entry at a time.
type Decoder struct {
	// NewKit returns a kit that lasts as long as the decoder.
	NewKit func() *codec.Kit

	kits []*codec.Kit
	used int

	folder Folder
	data   io.Reader
	pos    int64 // in data
	err    error // why data can go no further
}

func (d *Decoder) kit() *codec.Kit {
	if d.used == len(d.kits) {
		d.kits = append(d.kits, d.NewKit())
	}
	d.used++
	return d.kits[d.used-1]
}

// Idle abandons the data being decoded, and gives up its windows.
func (d *Decoder) Idle() {
	for _, kit := range d.kits[:d.used] {
		kit.Idle()
	}
	d.used, d.folder, d.data = 0, nil, nil
}

// section returns a part of a folder's data.
func (d *Decoder) section(folder Folder, offset, size int64) (io.Reader, error) {
	if d.folder != folder || offset < d.pos {
		d.Idle()
		d.folder, d.pos, d.err = folder, 0, errEarlierMember
		d.data, d.err = folder.decode(d)
	}
	if d.data == nil && d.err != nil {
		return nil, d.err
	}
	if _, err := io.CopyN(io.Discard, (*folderData)(d), offset-d.pos); err != nil {
		return nil, codec.Unexpected(err)
	}
	return &exact{(*folderData)(d), size}, nil
}

// folderData reads the current folder. Its damage is that of every later entry in it.
type folderData Decoder

func (d *folderData) Read(p []byte) (n int, err error) {
	if d.err == nil {
		d.err = errEarlierMember // stands if the decoder panics
		n, d.err = d.data.Read(p)
		d.pos += int64(n)
	}
	return n, d.err
}
