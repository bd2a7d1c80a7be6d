package archive

import (
	"errors"
	"io"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/codec"
)

var errSparseMap = errors.New("corrupt sparse map")

// sparseMap says where the stored parts of a sparse tar member belong.
type sparseMap struct {
	present bool
	inData  bool    // pax 1.0: the extents precede the data
	size    int64   // with the holes
	extents []int64 // offsets and lengths in turn
}

func (m *sparseMap) add(n int64, err error) error {
	if err != nil || len(m.extents) >= maxMetadata/8 {
		return errSparseMap
	}
	m.extents = append(m.extents, n)
	return nil
}

// readGNU reads the old GNU form: four extents in the header, then blocks of
// 21, each list followed by a flag that says whether there are more.
func (m *sparseMap) readGNU(header []byte, in io.Reader) (err error) {
	const field = 12
	m.present = true
	if m.size, err = tarNumber(header[483:495]); err != nil {
		return err
	}
	list := header[386 : 386+8*field+1]
	for block := make([]byte, tarBlock); ; list = block[:42*field+1] {
		for rest := list; len(rest) > 1 && rest[0] != 0; rest = rest[field:] {
			if err := m.add(tarNumber(rest[:field])); err != nil {
				return err
			}
		}
		if list[len(list)-1] == 0 {
			return nil
		}
		if err := codec.ReadFull(in, block); err != nil {
			return err
		}
	}
}

// setPax takes one record of the pax forms 0.0, 0.1 and 1.0.
func (m *sparseMap) setPax(key, value string) (err error) {
	m.present = true
	switch key {
	case "major":
		m.inData = value != "0"
	case "size", "realsize":
		m.size, err = decimal(value)
	case "offset", "numbytes", "map":
		for number := range strings.SplitSeq(value, ",") {
			if err := m.add(decimal(number)); err != nil {
				return err
			}
		}
	}
	return err
}

// readLines reads the pax 1.0 form: a count and then the extents, one number
// to a line, padded to whole blocks.
func (m *sparseMap) readLines(data io.Reader) error {
	var text string
	var block [tarBlock]byte
	for len(m.extents) == 0 || int64(len(m.extents)-1)/2 < m.extents[0] {
		line, rest, whole := strings.Cut(text, "\n")
		if whole {
			if err := m.add(decimal(line)); err != nil {
				return err
			}
			text = rest
			continue
		}
		if len(text) > tarBlock {
			return errSparseMap
		}
		if err := codec.ReadFull(data, block[:]); err != nil {
			return err
		}
		text += string(block[:])
	}
	m.extents = m.extents[1:]
	return nil
}

func (m sparseMap) entry(name string, data *exact) Entry {
	return Entry{Name: name, Expands: true, Open: func(*Decoder) (io.Reader, error) {
		if m.inData {
			if err := m.readLines(data); err != nil {
				return nil, err
			}
		}
		if !m.covers(data.left) {
			return nil, errSparseMap
		}
		return &sparseReader{data: data, extents: append(m.extents, m.size, 0)}, nil
	}}
}

// covers reports whether the extents are in order and hold every stored byte.
func (m sparseMap) covers(stored int64) bool {
	end, rest := int64(0), m.extents
	for ; len(rest) >= 2; rest = rest[2:] {
		if rest[0] < end || rest[1] > m.size-rest[0] {
			return false
		}
		end = rest[0] + rest[1]
		stored -= rest[1]
	}
	return len(rest) == 0 && stored == 0
}

// sparseReader fills in the holes, so that offsets are those of the file.
type sparseReader struct {
	data    io.Reader
	extents []int64
	pos     int64
}

func (s *sparseReader) Read(p []byte) (int, error) {
	for ; len(s.extents) > 0; s.extents = s.extents[2:] {
		source, until := s.data, s.extents[0]+s.extents[1]
		if s.pos < s.extents[0] {
			source, until = codec.Zeros{}, s.extents[0]
		}
		if s.pos < until {
			n, err := source.Read(p[:min(int64(len(p)), until-s.pos)])
			s.pos += int64(n)
			if codec.IsEOF(err) { // a hole may follow the last stored byte
				err = nil
			}
			return n, err
		}
	}
	return 0, io.EOF
}
