package archive

import (
	"errors"
	"io"
	"sort"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

const (
	compoundHeaderLen = 512
	// Numbers above lastSector are marks, such as that of a chain's end.
	lastSector = 0xfffffffa
	freeSector = 0xffffffff
)

var errChain = errors.New("corrupt chain of sectors")

// A sectorTable links the sectors of a compound file, or those of its mini stream, into
// chains. It gives out each sector once, so no chain is a cycle and no two overlap.
type sectorTable struct {
	shift int      // of a sector's size
	links []uint32 // from each sector to the next
	taken []bool   // for each sector that is there
}

func (t *sectorTable) take(sector uint32) error {
	switch {
	case sector > lastSector:
		return errChain
	case int64(sector) >= int64(len(t.taken)):
		return io.ErrUnexpectedEOF
	case t.taken[sector]:
		return errChain
	}
	t.taken[sector] = true
	return nil
}

// chain takes up to limit sectors. With an error, it returns those before the damage.
func (t *sectorTable) chain(sector uint32, limit int64) (chain []uint32, err error) {
	for ; sector <= lastSector && int64(len(chain)) < limit; sector = t.links[sector] {
		if err := t.take(sector); err != nil {
			return chain, err
		}
		if chain = append(chain, sector); int64(sector) >= int64(len(t.links)) {
			break
		}
	}
	return chain, nil
}

// compoundSectors is a compound file as far as its header and its main table go.
type compoundSectors struct {
	sectorTable
	Volume
	header []byte
	damage error // in the table, some of whose links are then missing
}

func newCompoundSectors(v Volume) (*compoundSectors, error) {
	s := &compoundSectors{Volume: v, header: make([]byte, compoundHeaderLen)}
	if err := readAt(v.At, s.header, 0); err != nil {
		return nil, err
	}
	s.shift = u16(s.header[magic.CompoundShiftAt:])
	if s.shift != 9 && s.shift != 12 {
		return nil, errHeader
	}
	s.taken = make([]bool, min((v.Size-1)>>s.shift, lastSector))
	s.damage = s.readTable()
	return s, nil
}

func (s *compoundSectors) offset(sector uint32) int64 { return (int64(sector) + 1) << s.shift }

// readTable reads as much of the table as describes sectors that are there. The header
// lists its first sectors, and a chain of further lists has the rest.
func (s *compoundSectors) readTable() error {
	const countAt, nextListAt, listAt = 44, 68, 76
	list, nextList := s.header[listAt:], uint32(u32(s.header[nextListAt:]))
	sector := make([]byte, 1<<s.shift)
	for count := u32(s.header[countAt:]); count > 0 && len(s.links) < len(s.taken); count-- {
		if len(list) == 0 {
			list = make([]byte, len(sector))
			if err := s.readSector(list, nextList); err != nil {
				return err
			}
			list, nextList = list[:len(list)-4], uint32(u32(list[len(list)-4:]))
		}
		if err := s.readSector(sector, uint32(u32(list))); err != nil {
			return err
		}
		s.links, list = appendLinks(s.links, sector), list[4:]
	}
	return nil
}

func (s *compoundSectors) readSector(p []byte, sector uint32) error {
	if err := s.take(sector); err != nil {
		return err
	}
	return readAt(s.At, p, s.offset(sector))
}

func appendLinks(links []uint32, table []byte) []uint32 {
	for ; len(table) >= 4; table = table[4:] {
		links = append(links, uint32(u32(table)))
	}
	return links
}

// compoundExtent goes by the last sector that is in use.
func compoundExtent(v Volume) int64 {
	s, err := newCompoundSectors(v)
	if err != nil {
		return 0
	}
	for i := len(s.taken) - 1; i >= 0 && s.damage == nil; i-- {
		if s.taken[i] || i < len(s.links) && s.links[i] != freeSector {
			return s.offset(uint32(i) + 1)
		}
	}
	return v.Size
}

// scattered is data that lies in pieces in a file.
type scattered struct {
	file   io.ReaderAt
	pieces []piece
	size   int64
}

type piece struct {
	start        int64 // in the data
	offset, size int64 // in the file
}

// blank is the offset of a piece that reads as zeros.
const blank = -1

func (s *scattered) add(offset, size int64) {
	switch last := len(s.pieces) - 1; {
	case size <= 0:
		return
	case last >= 0 && offset != blank && s.pieces[last].offset != blank && s.pieces[last].offset+s.pieces[last].size == offset:
		s.pieces[last].size += size
	default:
		s.pieces = append(s.pieces, piece{s.size, offset, size})
	}
	s.size += size
}

func (s *scattered) ReadAt(p []byte, offset int64) (n int, err error) {
	first := sort.Search(len(s.pieces), func(i int) bool { return s.pieces[i].start+s.pieces[i].size > offset })
	for _, piece := range s.pieces[first:] {
		if n == len(p) {
			break
		}
		skip := offset + int64(n) - piece.start
		part := p[n:][:min(int64(len(p)-n), piece.size-skip)]
		if piece.offset == blank {
			clear(part)
		} else if got, err := s.file.ReadAt(part, piece.offset+skip); got < len(part) {
			return n + got, codec.Unexpected(err)
		}
		n += len(part)
	}
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}

func (s *scattered) reader() io.Reader { return io.NewSectionReader(s, 0, s.size) }
