package archive

import (
	"cmp"
	"encoding/binary"
	"io"
	"maps"
	"slices"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

// maxCpioLinks bounds the names that wait for the data of a hard link.
const maxCpioLinks = 1 << 16

// newCpio reads a cpio archive in the binary, portable, new or rpm's form. It goes
// on into any archive that was joined to the first, as in an initramfs.
func newCpio(src *Source) (Reader, error) {
	return &cpioReader{stream: newStream(src), src: src, waiting: map[cpioFileID][]string{}}, nil
}

type cpioReader struct {
	*stream
	src *Source
	// In the new form, only the last name of a file has its data.
	waiting map[cpioFileID][]string
	links   int
	queue   []Entry
	ended   bool  // an end mark came after the last member
	err     error // what follows the queue
}

type cpioFileID struct{ major, minor, inode int64 }

type cpioHeader struct {
	length, unit   int64 // of the header, and what it and the data are padded to
	mode           int64
	nameSize, size int64
	name           string // if none follows the header
	id             cpioFileID
	linked         bool
	sum            int64 // of the data's bytes; negative if not given
}

func (r *cpioReader) Next() (Entry, error) {
	for len(r.queue) == 0 && r.err == nil {
		r.err = r.nextMember()
	}
	if len(r.queue) == 0 {
		return Entry{}, r.err
	}
	entry := r.queue[0]
	r.queue = r.queue[1:]
	return entry, nil
}

// nextMember reads one header, and queues the entries that it leads to.
func (r *cpioReader) nextMember() error {
	if err := r.finish(); err != nil {
		return err
	}
	if r.ended {
		if _, err := codec.SkipZeros(r.in); err != nil {
			return err
		}
	}
	h, err := r.peekHeader()
	if err != nil {
		if r.in.Buffered() > 0 && !codec.IsFinal(err) {
			r.queue = append(r.queue, r.rest())
		}
		if r.ended && !codec.IsFinal(err) {
			return io.EOF
		}
		return err
	}
	_, _ = r.in.Discard(int(h.length)) // already buffered
	r.begin(h.nameSize+-(h.length+h.nameSize)&(h.unit-1), 1)
	text, err := r.metadata()
	if err != nil {
		return err
	}
	name := cmp.Or(h.name, cString(text), "-")
	r.begin(h.size, h.unit)
	r.ended = name == "TRAILER!!!"
	switch {
	case r.ended:
		r.releaseEmptyFiles()
	case !isRegular(h.mode):
	case h.linked && h.size == 0 && r.links < maxCpioLinks:
		r.waiting[h.id] = append(r.waiting[h.id], name)
		r.links++
	case h.linked && h.size == 0:
		r.queue = append(r.queue, refused(name, ErrHardLink))
	default:
		r.queueFile(name, &h)
	}
	return nil
}

func isRegular(mode int64) bool { return mode&0o170000 == 0o100000 }

func (r *cpioReader) queueFile(name string, h *cpioHeader) {
	var data io.Reader = &r.data
	if h.sum >= 0 {
		data = &summed{r: data, want: uint32(h.sum)}
	}
	r.queue = append(r.queue, stored(name, data))
	if !h.linked {
		return
	}
	offset, size := r.offset(), h.size
	for _, name := range r.waiting[h.id] {
		r.queue = append(r.queue, hardLink(name, r.src, func(*Decoder) (io.Reader, error) {
			return &exact{io.NewSectionReader(r.src.At, offset, size), size}, nil
		}))
		r.links--
	}
	delete(r.waiting, h.id)
}

// releaseEmptyFiles lists the names whose data never came.
func (r *cpioReader) releaseEmptyFiles() {
	for _, name := range slices.Sorted(slices.Values(slices.Concat(slices.Collect(maps.Values(r.waiting))...))) {
		r.queue = append(r.queue, stored(name, &exact{}))
	}
	clear(r.waiting)
	r.links = 0
}

func (r *cpioReader) peekHeader() (h cpioHeader, err error) {
	signature, err := r.in.Peek(6)
	if err != nil {
		return h, codec.Unexpected(err)
	}
	var parse func(*cpioHeader, []byte) error
	switch {
	case string(signature) == "070701", string(signature) == "070702":
		h.length, h.unit, parse = 110, 4, (*cpioHeader).parseNew
	case string(signature) == "070707":
		h.length, h.unit, parse = 76, 1, (*cpioHeader).parsePortable
	case string(signature[:2]) == "\xc7\x71", string(signature[:2]) == "\x71\xc7":
		h.length, h.unit, parse = 26, 2, (*cpioHeader).parseBinary
	case string(signature) == "07070X":
		h.length, h.unit, parse = 14, 4, r.src.Files.describe
	default:
		return h, errHeader
	}
	raw, err := r.in.Peek(int(h.length))
	if err != nil {
		return h, codec.Unexpected(err)
	}
	h.sum = -1
	err = parse(&h, raw)
	return h, err
}

// cpioFields reads the numbers of the given widths that follow the signature.
func cpioFields(raw []byte, base int, widths ...int) (fields []int64, err error) {
	raw = raw[6:]
	for _, width := range widths {
		n, bad := unsigned(string(raw[:width]), base)
		fields, raw, err = append(fields, n), raw[width:], cmp.Or(err, bad)
	}
	return fields, err
}

func (h *cpioHeader) parseNew(raw []byte) error {
	const inode, mode, links, size, major, minor, nameSize, sum = 0, 1, 4, 6, 7, 8, 11, 12
	f, err := cpioFields(raw, 16, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8, 8)
	h.mode, h.size, h.nameSize = f[mode], f[size], f[nameSize]
	h.id, h.linked = cpioFileID{f[major], f[minor], f[inode]}, f[links] > 1
	if raw[5] == '2' {
		h.sum = f[sum]
	}
	return err
}

func (h *cpioHeader) parsePortable(raw []byte) error {
	const mode, nameSize, size = 2, 8, 9
	f, err := cpioFields(raw, 8, 6, 6, 6, 6, 6, 6, 6, 11, 6, 11)
	h.mode, h.size, h.nameSize = f[mode], f[size], f[nameSize]
	return err
}

func (h *cpioHeader) parseBinary(raw []byte) error {
	var order binary.ByteOrder = binary.LittleEndian
	if raw[0] == 0x71 {
		order = binary.BigEndian
	}
	word := func(offset int) int64 { return int64(order.Uint16(raw[offset:])) }
	h.mode, h.nameSize, h.size = word(6), word(20), word(22)<<16|word(24)
	return nil
}

// summed compares the sum of r's bytes with want when r ends.
type summed struct {
	r         io.Reader
	got, want uint32
}

func (s *summed) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	for _, c := range p[:n] {
		s.got += uint32(c)
	}
	if codec.IsEOF(err) && s.got != s.want {
		err = codec.ErrChecksum
	}
	return n, err
}
