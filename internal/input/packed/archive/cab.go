package archive

import (
	"bufio"
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// The folder numbers of a file that spans cabinets.
const (
	cabFromPrevious = 0xfffd
	cabIntoNext     = 0xfffe
	cabThrough      = 0xffff
)

var errOtherSet = errors.New("belongs to another archive")

// A cabinet is the header of one volume.
type cabinet struct {
	size           int64
	set, number    int
	previous, next string // the names of its neighbours
	folders, files int
	filesAt        int64
	folderReserve  int // bytes for applications, in each folder record
	blockReserve   int // likewise in each data block
}

// cabParser reads the records of a cabinet. After a fault it yields zeros.
type cabParser struct {
	in  *bufio.Reader
	err error
}

func newCabParser(v Volume, offset int64) *cabParser {
	return &cabParser{in: bufio.NewReader(io.NewSectionReader(v.At, offset, max(v.Size-offset, 0)))}
}

func (p *cabParser) take(n int) []byte {
	b := make([]byte, n)
	if p.err == nil {
		p.err = codec.ReadFull(p.in, b)
	}
	return b
}

func (p *cabParser) name() string {
	if p.err != nil {
		return ""
	}
	b, err := p.in.ReadSlice(0)
	p.err = codec.Unexpected(err)
	if errors.Is(err, bufio.ErrBufferFull) {
		p.err = errHeader
	}
	return cString(b)
}

func (p *cabParser) header() (c cabinet) {
	const hasPrevious, hasNext, hasReserve = 1, 2, 4
	h := p.take(36)
	if p.err == nil && magic.Cab(h) != magic.Yes {
		p.err = errHeader
	}
	c = cabinet{size: u32(h[8:]), filesAt: u32(h[16:]), folders: u16(h[26:]), files: u16(h[28:]), set: u16(h[32:]), number: u16(h[34:])}
	flags := u16(h[30:])
	if flags&hasReserve != 0 {
		sizes := p.take(4)
		c.folderReserve, c.blockReserve = int(sizes[2]), int(sizes[3])
		p.take(u16(sizes))
	}
	// Each neighbour's name is followed by the label of its disk.
	if flags&hasPrevious != 0 {
		c.previous, _ = baseName(p.name()), p.name()
	}
	if flags&hasNext != 0 {
		c.next, _ = baseName(p.name()), p.name()
	}
	return c
}

func cabExtent(v Volume) int64 {
	const versionAt, version = 24, "\x03\x01"
	p := newCabParser(v, 0)
	c := p.header()
	if p.err != nil || c.files == 0 || c.filesAt >= c.size || !bytes.Equal(readSome(v.At, versionAt, versionAt+2), []byte(version)) {
		return 0
	}
	return c.size
}

// baseName keeps a name that an archive gives from leading to another directory.
func baseName(name string) string { return name[strings.LastIndexAny(name, `/\:`)+1:] }

// gatherCabs follows the names that a cabinet gives its neighbours.
func gatherCabs(own Volume, head []byte, open Opener) *Set {
	if magic.Cab(head) != magic.Yes {
		return nil
	}
	parser := newCabParser(own, 0)
	start := parser.header()
	if parser.err != nil || start.previous == "" && start.next == "" {
		return nil
	}
	set, at := &Set{Volumes: []Volume{own}}, start
	// The numbers must go on in steps of one, which also rules out a loop.
	neighbour := func(step int) Opener {
		return func(name string) (Volume, error) {
			volume, err := open(name)
			if err != nil {
				return volume, err
			}
			parser, want := newCabParser(volume, 0), at.number+step
			at = parser.header()
			if parser.err == nil && (at.set != start.set || at.number != want) {
				return volume, errOtherSet
			}
			return volume, parser.err
		}
	}
	for found := true; found && at.previous != ""; {
		_, found = set.add(neighbour(-1), at.previous)
	}
	slices.Reverse(set.Volumes)
	at = start
	for found := true; found && at.next != ""; {
		_, found = set.add(neighbour(+1), at.next)
	}
	// Those beyond a missing cabinet are a set of their own, with no name in common.
	set.Volumes = slices.DeleteFunc(set.Volumes, func(v Volume) bool { return v.Size == 0 })
	return set
}

type cabFile struct {
	name         string
	unicode      bool
	folder       *cabFolder
	offset, size int64
}

type cabReader struct {
	files    []cabFile
	folders  []*cabFolder
	names    legacyNames
	trailing []Entry // bytes after each cabinet, such as its signature
	err      error   // reported after the last entry
}

// newCab reads the file lists of a set of cabinets, and joins the folders that
// go on from one into the next.
func newCab(src *Source) (Reader, error) {
	r := &cabReader{err: io.EOF, names: legacyNames{choices: src.Pages}}
	for i, volume := range src.Volumes {
		if err := r.readCabinet(volume, i == 0, i == len(src.Volumes)-1); err != nil {
			r.err = err
			break
		}
	}
	return r, nil
}

func (r *cabReader) readCabinet(volume Volume, isFirst, isLast bool) error {
	p := newCabParser(volume, 0)
	c := p.header()
	var folders []*cabFolder
	for range c.folders {
		record := p.take(8 + c.folderReserve)
		if p.err != nil {
			break
		}
		part := cabPart{at: volume.At, offset: u32(record), blocks: u16(record[4:]), reserve: c.blockReserve}
		folders = append(folders, &cabFolder{method: u16(record[6:]), parts: []cabPart{part}})
	}
	if p.err != nil {
		return p.err
	}
	if isFirst && c.previous != "" {
		r.err = volumeNeeded(c.previous)
	}
	if isLast && c.next != "" && len(folders) > 0 {
		r.err = volumeNeeded(c.next)
		folders[len(folders)-1].beyond = r.err
	}
	if err := r.readFiles(newCabParser(volume, c.filesAt), &c, folders, isFirst); err != nil {
		return err
	}
	entry, err := Unnamed(volume.At, c.size, volume.Size)
	if err == nil {
		r.trailing = append(r.trailing, entry)
	}
	if codec.IsEOF(err) {
		return nil
	}
	return err
}

func volumeNeeded(name string) error { return errors.New("needs the volume " + name) }

func (r *cabReader) readFiles(p *cabParser, c *cabinet, folders []*cabFolder, isFirst bool) error {
	const nameIsUTF8 = 0x80
	var files []cabFile
	var numbers []int
	continued := false
	for range c.files {
		record, name := p.take(16), p.name()
		number := u16(record[8:])
		listedBefore := number == cabFromPrevious || number == cabThrough
		if listedBefore {
			number, continued = 0, true
		} else if number == cabIntoNext {
			number = max(len(folders)-1, 0)
		}
		switch {
		case p.err != nil:
			return p.err
		case number >= len(folders):
			return errHeader
		case listedBefore && !isFirst:
			continue
		}
		file := cabFile{name: name, unicode: u16(record[14:])&nameIsUTF8 != 0, size: u32(record), offset: u32(record[4:])}
		files, numbers = append(files, file), append(numbers, number)
	}
	switch {
	case !continued:
	case len(r.folders) == 0:
		folders[0].parts, folders[0].beyond = nil, volumeNeeded(c.previous)
	default:
		whole := r.folders[len(r.folders)-1]
		whole.parts, whole.beyond = append(whole.parts, folders[0].parts...), folders[0].beyond
		folders[0], r.folders = whole, r.folders[:len(r.folders)-1]
	}
	for i, file := range files {
		file.folder = folders[numbers[i]]
		if !file.unicode {
			r.names.add(file.name)
		}
		r.files = append(r.files, file)
	}
	r.folders = append(r.folders, folders...)
	return nil
}

func (r *cabReader) Folders() (count int, size int64) {
	for _, file := range r.files {
		size += file.size
	}
	return len(r.folders), size
}

func (r *cabReader) Next() (Entry, error) {
	if len(r.files) == 0 {
		if len(r.trailing) == 0 {
			return Entry{}, r.err
		}
		entry := r.trailing[0]
		r.trailing = r.trailing[1:]
		return entry, nil
	}
	file := r.files[0]
	r.files = r.files[1:]
	if !file.unicode {
		file.name = r.names.decode(file.name)
	}
	// A cabinet has no other separator, so every tool shows these as slashes.
	name := strings.ReplaceAll(file.name, `\`, "/")
	if file.size == 0 {
		return stored(name, &exact{}), nil
	}
	return Entry{Name: name, Length: file.size, Folder: file.folder, Open: func(d *Decoder) (io.Reader, error) {
		return d.section(file.folder, file.offset, file.size)
	}}, nil
}
