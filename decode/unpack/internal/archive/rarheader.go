package archive

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"io"
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/u16find/u16find/decode/unpack/internal/codec"
	"github.com/u16find/u16find/decode/unpack/internal/magic"
)

// maxRarHeader is the format's own limit.
const maxRarHeader = 2 << 20

// A rarSurvey is what the headers of a volume say and the library does not
// pass on, although it is needed to bound its work and to notice a cut.
type rarSurvey struct {
	isVolume, isSolid bool
	continues         bool     // another volume follows
	window            int64    // the largest that a file needs
	legacy            []string // the names that are not Unicode
	end               int64    // of the archive
	damage            error    // what ended the survey early
}

func surveyRar(volume Volume) (s rarSurvey) {
	readHeader, signatureLen := s.header4, int64(7)
	if head := volume.head(); len(head) > 6 && head[6] == 1 {
		readHeader, signatureLen = s.header5, 8
	}
	s.end = signatureLen
	for s.damage == nil {
		s.damage = readHeader(volume)
		if s.end > volume.Size {
			s.damage = io.ErrUnexpectedEOF
		}
	}
	if codec.IsEOF(s.damage) {
		s.damage = nil
	}
	return s
}

func (s *rarSurvey) needs(dictionary, size int64) {
	if !s.isSolid && size >= 0 {
		dictionary = min(dictionary, size)
	}
	s.window = max(s.window, dictionary)
}

// header4 reads a header of RAR 1.5 to 4, and returns io.EOF after the last.
func (s *rarSurvey) header4(volume Volume) error {
	const mainHeader, fileHeader, serviceHeader, endHeader, fixedLen, hasData = 0x73, 0x74, 0x7a, 0x7b, 7, 0x8000
	if s.end == volume.Size && s.end > fixedLen { // the end header is optional
		return io.EOF
	}
	h := make([]byte, fixedLen)
	if err := readAt(volume.At, h, s.end); err != nil {
		return err
	}
	kind, flags, length := h[2], u16(h[3:]), u16(h[5:])
	if length < fixedLen || flags&hasData != 0 && length < fixedLen+4 {
		return errHeader
	}
	h = make([]byte, length)
	if err := readAt(volume.At, h, s.end); err != nil {
		return err
	}
	s.end += int64(length)
	if flags&hasData != 0 {
		s.end += u32(h[fixedLen:])
	}
	switch kind {
	case mainHeader:
		const volumeFlag, solid, encrypted = 0x01, 0x08, 0x80
		s.isVolume, s.isSolid = flags&volumeFlag != 0, flags&solid != 0
		if flags&encrypted != 0 {
			return ErrEncrypted
		}
	case fileHeader, serviceHeader:
		return s.file4(h, flags, kind == fileHeader)
	case endHeader:
		s.continues = flags&1 != 0
		return io.EOF
	}
	return nil
}

func (s *rarSurvey) file4(h []byte, flags int, isFile bool) error {
	const splitAfter, large, unicode, directory, storedMethod = 0x02, 0x100, 0x200, 7, '0'
	nameAt := 32
	if flags&large != 0 {
		nameAt += 8
	}
	if len(h) < nameAt || len(h) < nameAt+u16(h[26:]) {
		return errHeader
	}
	size := u32(h[11:])
	if flags&large != 0 {
		s.end += min(u32(h[32:]), 1<<24) << 32
		size |= u32(h[36:]) << 32
	}
	if !isFile {
		return nil
	}
	s.continues = flags&splitAfter != 0
	if log := flags >> 5 & 7; log != directory && h[25] != storedMethod {
		s.needs(64<<10<<log, size)
	}
	if name := string(h[nameAt:][:u16(h[26:])]); flags&unicode == 0 && isLegacy(name) {
		s.legacy = append(s.legacy, name)
	}
	return nil
}

// rarFields is the rest of a RAR 5 header. Past its end it yields zeros.
type rarFields []byte

func (f *rarFields) skip(n int) { *f = (*f)[min(n, len(*f)):] }

func (f *rarFields) number() int64 {
	value, n := binary.Uvarint(*f)
	f.skip(max(n, -n))
	return int64(min(value, math.MaxInt64/4))
}

// header5 is header4 for RAR 5 and later.
func (s *rarSurvey) header5(volume Volume) error {
	const mainHeader, fileHeader, encryptionHeader, endHeader, hasExtra, hasData = 1, 2, 4, 5, 1, 2
	h := make([]byte, 7) // the checksum, and the longest form of the length
	if err := readAt(volume.At, h, s.end); err != nil {
		return err
	}
	length, n := binary.Uvarint(h[4:])
	if n <= 0 || length > maxRarHeader {
		return errHeader
	}
	h = make([]byte, 4+n+int(length))
	if err := readAt(volume.At, h, s.end); err != nil {
		return err
	}
	if crc32.ChecksumIEEE(h[4:]) != uint32(u32(h)) {
		return errHeader
	}
	s.end += int64(len(h))
	fields := rarFields(h[4+n:])
	kind, flags := fields.number(), fields.number()
	if flags&hasExtra != 0 {
		fields.number()
	}
	if flags&hasData != 0 {
		s.end += fields.number()
	}
	switch flags := fields.number(); kind {
	case mainHeader:
		const volumeFlag, solid = 1, 4
		s.isVolume, s.isSolid = flags&volumeFlag != 0, flags&solid != 0
	case fileHeader:
		s.file5(fields, flags)
	case encryptionHeader:
		return ErrEncrypted
	case endHeader:
		s.continues = flags&1 != 0
		return io.EOF
	}
	return nil
}

func (s *rarSurvey) file5(fields rarFields, flags int64) {
	const hasTime, hasChecksum, sizeUnknown = 2, 4, 8
	size, _ := fields.number(), fields.number() // then the attributes
	if flags&hasTime != 0 {
		fields.skip(4)
	}
	if flags&hasChecksum != 0 {
		fields.skip(4)
	}
	if flags&sizeUnknown != 0 {
		size = codec.UnknownSize
	}
	if coding := fields.number(); coding>>7&7 != 0 {
		dictionary := int64(128<<10) << (coding >> 10 & 0x1f)
		s.needs(dictionary+dictionary/32*(coding>>15&0x1f), size)
	}
}

// gatherRars gathers NAME.part1.rar, NAME.part2.rar and so on, or in the older
// style NAME.rar, NAME.r00, NAME.r01.
func gatherRars(own Volume, head []byte, shelf Shelf) *Set {
	if magic.Rar(head) != magic.Yes {
		return nil
	}
	nameOf := rarVolumeNames(own.Name)
	if nameOf == nil || !surveyRar(own).isVolume {
		return nil
	}
	set := new(Set)
	for more := true; more; {
		volume, found := set.open(shelf, nameOf(len(set.Volumes)))
		more = found && surveyRar(volume).continues
	}
	return set
}

// rarVolumeNames returns the names, by number from zero, in the set that has
// the given one. It returns nil if the name is of neither style.
func rarVolumeNames(name string) func(int) string {
	suffix := path.Ext(name)
	stem := strings.TrimSuffix(name, suffix)
	part := path.Ext(stem)
	if digits, ok := strings.CutPrefix(strings.ToLower(part), ".part"); ok && strings.EqualFold(suffix, ".rar") {
		if _, err := strconv.ParseUint(digits, 10, 32); err == nil {
			return func(i int) string {
				return fmt.Sprintf("%s%0*d%s", strings.TrimSuffix(stem, digits), len(digits), i+1, suffix)
			}
		}
	}
	if len(suffix) != 4 || !strings.EqualFold(suffix, ".rar") && strings.Trim(suffix[2:], "0123456789") != "" {
		return nil
	}
	first := inCaseOf(suffix[:2], "rar")
	return func(i int) string {
		later := ""
		if i > 0 { // after r99 comes s00
			later = fmt.Sprintf("%c%02d", rune(first[0])+rune((i-1)/100), (i-1)%100)
		}
		return stem + "." + cmp.Or(later, first)
	}
}
