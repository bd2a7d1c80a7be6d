package archive

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"sort"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// A Volume is one file of an archive that may be split over several.
type Volume struct {
	Name string // without its directory
	At   io.ReaderAt
	Size int64
}

// An Opener opens the other files in an input's directory.
type Opener func(name string) (Volume, error)

// A Set is the volumes of one archive.
type Set struct {
	Format *Format
	// Volumes is in order. Its first name is the same whichever volume the
	// set was gathered from, even if that file is missing.
	Volumes []Volume
	// Prefix, if set, is the program that comes before the first volume in its file.
	Prefix *io.SectionReader
	// Missing is the error of the first volume that could not be opened.
	Missing error
}

// Gather returns the set that own is a volume of, or nil if it stands alone.
func Gather(own Volume, head []byte, open Opener) *Set {
	for _, format := range Formats {
		if format.gather == nil {
			continue
		}
		// A volume beyond the end of a whole set is left over from an earlier one.
		isOwn := func(v Volume) bool { return v.Name == own.Name }
		if set := format.gather(own, head, open); set != nil && (set.Missing != nil || slices.ContainsFunc(set.Volumes, isOwn)) {
			set.Format = format
			return set
		}
	}
	return gatherPieces(own, head, open)
}

// add appends a volume, or else notes that it is missing.
func (s *Set) add(open Opener, name string) (Volume, bool) {
	volume, err := open(name)
	if err != nil {
		err = volumeError(name, err)
		if s.Missing == nil {
			s.Missing = err
		}
		volume = Volume{Name: name, At: absent{err}}
	}
	s.Volumes = append(s.Volumes, volume)
	return volume, err == nil
}

func volumeError(name string, err error) error {
	if errors.Is(err, fs.ErrNotExist) {
		return codec.Final(fmt.Errorf("volume %s is missing", name))
	}
	if inner, ok := errors.AsType[*fs.PathError](err); ok {
		err = inner.Err
	}
	return codec.Final(fmt.Errorf("volume %s: %w", name, err))
}

// absent stands for a missing volume.
type absent struct{ err error }

func (a absent) ReadAt([]byte, int64) (int, error) { return 0, a.err }

// Head returns the first bytes of a volume, as far as they can be read.
func (v Volume) Head() []byte {
	head := make([]byte, min(v.Size, magic.Len))
	n, _ := v.At.ReadAt(head, 0) // whoever reads the volume meets the error again
	return head[:n]
}

// joined reads volumes as one file.
type joined struct {
	volumes []Volume
	starts  []int64
	size    int64
}

func join(volumes []Volume) *joined {
	j := new(joined)
	for _, volume := range volumes {
		j.add(volume)
	}
	return j
}

func (j *joined) add(volume Volume) {
	j.volumes, j.starts = append(j.volumes, volume), append(j.starts, j.size)
	j.size += volume.Size
}

func (j *joined) ReadAt(p []byte, offset int64) (n int, err error) {
	for n < len(p) {
		pos := offset + int64(n)
		if pos < 0 || pos >= j.size {
			return n, io.EOF
		}
		i := sort.Search(len(j.starts), func(i int) bool { return j.starts[i] > pos }) - 1
		part := p[n:][:min(int64(len(p)-n), j.starts[i]+j.volumes[i].Size-pos)]
		more, err := j.volumes[i].At.ReadAt(part, pos-j.starts[i])
		n += more
		if more < len(part) {
			return n, codec.Unexpected(err)
		}
	}
	return n, nil
}

// numbered splits a name that ends in a dot, then letter, then at least width digits.
func numbered(name, letter string, width int) (stem string, number int, ok bool) {
	suffix := path.Ext(name)
	if len(suffix) < 1+len(letter)+width || suffix[len(suffix)-1]-'0' > 9 || !strings.EqualFold(suffix[1:1+len(letter)], letter) {
		return "", 0, false
	}
	digits := suffix[1+len(letter):]
	n, err := strconv.ParseUint(digits, 10, 16)
	return strings.TrimSuffix(name, digits), int(n), err == nil && (len(digits) == width || digits[0] != '0')
}

// VolumeStem returns the name that an archive would have in one piece, given
// that of a numbered volume: "a.7z" for "a.7z.002", "a.zip" for "a.z01", "a.rar"
// for "a.r00". Any other name is returned as it is.
func VolumeStem(name string) string {
	if stem, _, ok := numbered(name, "", 3); ok {
		return strings.TrimSuffix(stem, ".")
	}
	if stem, _, ok := numbered(name, "z", 2); ok {
		return stem + inCaseOf(stem, "ip")
	}
	if stem, _, ok := numbered(name, "r", 2); ok {
		return stem + inCaseOf(stem, "ar")
	}
	return name
}

// NamesVolume reports whether name is one that a volume with no signature can have.
func NamesVolume(name string) bool {
	return VolumeStem(name) != name || strings.EqualFold(path.Ext(name), ".zip")
}

// inCaseOf returns the lower-case letters rest in the case of stem's last letter.
func inCaseOf(stem, rest string) string {
	if stem[len(stem)-1] < 'a' {
		return strings.ToUpper(rest)
	}
	return rest
}

// gatherPieces gathers NAME.001, NAME.002 and so on: an archive that was cut
// with no regard to its structure, as 7-Zip does it. Rotated files have such
// names too, so the first piece must start an archive and not finish it.
func gatherPieces(own Volume, head []byte, open Opener) *Set {
	stem, number, ok := numbered(own.Name, "", 3)
	if !ok || number == 0 {
		return nil
	}
	set := new(Set)
	first, found := set.add(open, stem+"001")
	firstHead := first.Head()
	for _, format := range Formats {
		named := BySuffix(VolumeStem(own.Name)) == format
		if format.complete != nil && (format.Sniff(firstHead) == magic.Yes || !found && named) {
			set.Format = format
		}
	}
	if set.Format == nil {
		return nil
	}
	whole := join(set.Volumes)
	for found && !set.Format.complete(whole, whole.size) {
		var next Volume
		next, found = set.add(open, fmt.Sprintf("%s%03d", stem, len(set.Volumes)+1))
		whole.add(next)
	}
	beyond := number > len(set.Volumes) && (found || set.Format.Sniff(head) == magic.Yes)
	if beyond || found && len(set.Volumes) == 1 {
		return nil
	}
	return set
}
