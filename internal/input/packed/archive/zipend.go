package archive

import (
	"bytes"
	"fmt"
	"io"
	"math"
	"path"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/magic"
)

const (
	// zipEndReach is how far from the end of a file its end record can start.
	zipEndReach = zipEndSize + math.MaxUint16
	// zipGapSize is the size given to a missing volume. It exceeds any real
	// one, so that a read which needs the volume fails inside it.
	zipGapSize = 1 << 40
)

// A zipDirectory is what the end records say.
type zipDirectory struct {
	start, size int64 // where it really is: just before those records
	recorded    int64 // where they say that it starts
	count       uint16
	disk        int   // the volume that recorded counts from
	lastDisk    int   // the volume that holds the end records
	end         int64 // of the archive, comment included
}

// shift returns what must be added to the recorded offsets of an archive in one piece.
func (d *zipDirectory) shift() int64 { return d.start - d.recorded }

// findZipEnd returns the last directory that accept takes, among those whose
// end record is within reach of the end. It returns nil if there is none.
func findZipEnd(at io.ReaderAt, size, reach int64, accept func(*zipDirectory) bool) (*zipDirectory, error) {
	first := max(size-reach, 0)
	buf := make([]byte, min(size-first, zipScanSize))
	for stop := size; stop-first >= zipEndSize; stop -= zipScanSize - zipEndSize + 1 {
		start := max(stop-zipScanSize, first)
		chunk := buf[:stop-start]
		if err := readAt(at, chunk, start); err != nil {
			return nil, err
		}
		for i := len(chunk) - zipEndSize + 1; ; {
			i = bytes.LastIndex(chunk[:i+len(zipEnd)-1], []byte(zipEnd))
			if i < 0 {
				break
			}
			d, err := readZipEnd(at, chunk[i:], start+int64(i))
			if err != nil || d.size >= 0 && d.recorded >= 0 && accept(d) {
				return d, err
			}
		}
	}
	return nil, nil
}

func readZipEnd(at io.ReaderAt, record []byte, offset int64) (*zipDirectory, error) {
	d := &zipDirectory{
		lastDisk: u16(record[4:]), disk: u16(record[6:]), count: uint16(u16(record[10:])),
		size: u32(record[12:]), recorded: u32(record[16:]), end: offset + zipEndSize + int64(u16(record[20:])),
	}
	d.start = offset - d.size
	locatorAt := offset - zipLocatorSize
	if locatorAt < zipEnd64Size {
		return d, nil
	}
	var b [zipEnd64Size]byte
	if err := readAt(at, b[:zipLocatorSize], locatorAt); err != nil || string(b[:4]) != zipLocator {
		return d, err
	}
	// The locator's offset is wrong if the archive was moved or split, but
	// then the record has its usual size.
	for _, pos := range [...]int64{locatorAt - zipEnd64Size, u64(b[8:])} {
		if pos < 0 || pos > locatorAt-zipEnd64Size {
			continue
		}
		if err := readAt(at, b[:], pos); err != nil {
			return nil, err
		}
		if string(b[:4]) == zipEnd64 && pos+12+u64(b[4:]) == locatorAt {
			d.lastDisk, d.disk, d.count = u16(b[16:]), u16(b[20:]), uint16(u16(b[32:]))
			d.size, d.recorded = u64(b[40:]), u64(b[48:])
			d.start = pos - d.size
			break
		}
	}
	return d, nil
}

// firstMember returns where the directory's earliest member really starts, if
// there is a member there.
func (d *zipDirectory) firstMember(at io.ReaderAt) (offset int64, ok bool) {
	offset = math.MaxInt64
	for records := d.records(at); ; {
		file, err := records.next()
		if err != nil {
			break
		}
		offset = min(offset, file.offset)
	}
	var signature [len(zipLocal)]byte
	if offset == math.MaxInt64 || readAt(at, signature[:], offset+d.shift()) != nil {
		return 0, false
	}
	return offset + d.shift(), string(signature[:]) == zipLocal
}

// startsAtZero reports whether the directory is that of the archive which
// starts the input, and not of one that is nested in it or appended to it.
func (d *zipDirectory) startsAtZero(at io.ReaderAt) bool {
	if d.shift() >= 0 {
		return d.shift() == 0 && (d.size > 0 || d.start == 0)
	}
	// The offsets count a prefix, which has been cut off.
	first, ok := d.firstMember(at)
	return ok && first == 0
}

// locateZip finds a zip archive from its end, whatever comes before it.
func locateZip(at io.ReaderAt, size, reach int64) (format *Format, start int64) {
	_, _ = findZipEnd(at, size, reach, func(d *zipDirectory) bool { // what cannot be read is not found
		first, ok := d.firstMember(at)
		if ok {
			format, start = &zipFormat, first
		}
		return ok
	})
	return format, start
}

func zipIsComplete(at io.ReaderAt, size int64) bool {
	d, _ := findZipEnd(at, size, zipEndReach, func(d *zipDirectory) bool { return d.end <= size && d.startsAtZero(at) })
	return d != nil
}

// gatherZips gathers NAME.z01, NAME.z02 and so on, and last NAME.zip.
func gatherZips(own Volume, head []byte, open Opener) *Set {
	stem, number, ok := numbered(own.Name, "z", 2)
	last, lastErr := own, error(nil)
	switch {
	case ok && number > 0:
		last, lastErr = open(VolumeStem(own.Name))
	case strings.EqualFold(path.Ext(own.Name), ".zip"):
		stem = own.Name[:len(own.Name)-len("ip")]
	default:
		return nil
	}
	set := new(Set)
	nextName := func() string { return fmt.Sprintf("%s%02d", stem, len(set.Volumes)+1) }
	var d *zipDirectory
	if lastErr == nil {
		d, _ = findZipEnd(last.At, last.Size, zipEndReach, func(d *zipDirectory) bool { return d.end == last.Size })
	}
	if d == nil {
		return gatherZipsWithoutEnd(open, nextName, set, stem+inCaseOf(stem, "ip"), number)
	}
	if d.lastDisk == 0 || number > d.lastDisk {
		return nil
	}
	for range d.lastDisk {
		if _, found := set.add(open, nextName()); !found {
			set.Volumes[len(set.Volumes)-1].Size = zipGapSize
		}
	}
	// Some writers of archives in one piece number their only volume wrongly.
	if set.Missing != nil && number == 0 && magic.Zip(head) == magic.Yes && zipIsComplete(own.At, own.Size) {
		return nil
	}
	set.Volumes = append(set.Volumes, last)
	return set
}

// gatherZipsWithoutEnd gathers the numbered volumes of a set whose last one is
// missing or damaged, if the first has the mark of a split archive.
func gatherZipsWithoutEnd(open Opener, nextName func() string, set *Set, lastName string, ownNumber int) *Set {
	first, found := set.add(open, nextName())
	if !found || !bytes.HasPrefix(first.Head(), []byte(zipDescriptor+zipLocal)) {
		return nil
	}
	for found {
		_, found = set.add(open, nextName())
	}
	if ownNumber < len(set.Volumes) { // nothing says that there were more numbers
		set.Volumes, set.Missing = set.Volumes[:len(set.Volumes)-1], nil
		set.add(open, lastName)
	}
	return set
}
