package archive

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/magic"
)

// sfxSuffixes are those of a first volume that is also a program.
var sfxSuffixes = [...]string{"exe", "sfx"}

// gatherRars gathers NAME.part1.rar, NAME.part2.rar and so on, or in the older
// style NAME.rar, NAME.r00, NAME.r01. The first may be NAME.part1.exe or NAME.exe.
func gatherRars(own Volume, head []byte, open Opener) *Set {
	name := own.Name
	if suffix := path.Ext(name); len(suffix) > 1 && slices.Contains(sfxSuffixes[:], strings.ToLower(suffix[1:])) {
		name = strings.TrimSuffix(name, suffix[1:]) + inCaseOf(suffix, "rar")
		own, _ = rarBehindProgram(own)
		head = own.Head()
	}
	if magic.Rar(head) != magic.Yes {
		return nil
	}
	nameOf := rarVolumeNames(name)
	if nameOf == nil || !newRarHeaders(own).skipToFiles().isVolume {
		return nil
	}
	set := new(Set)
	for more := true; more; {
		volume, found := set.add(set.orProgram(open), nameOf(len(set.Volumes)))
		if found && magic.Rar(volume.Head()) != magic.Yes { // it is searched as what it is
			set.Volumes, set.Missing = set.Volumes[:len(set.Volumes)-1], volumeError(volume.Name, errOtherSet)
			break
		}
		more = found && newRarHeaders(volume).skipToEnd().continues
	}
	if name != own.Name && (len(set.Volumes) == 0 || set.Volumes[0].Name != own.Name) {
		return nil // another file starts the set
	}
	return set
}

// orProgram returns an Opener that takes a program for a first volume that is missing.
func (s *Set) orProgram(open Opener) Opener {
	return func(name string) (Volume, error) {
		volume, err := open(name)
		if len(s.Volumes) > 0 || !errors.Is(err, fs.ErrNotExist) {
			return volume, err
		}
		for _, suffix := range sfxSuffixes {
			if program, err := open(name[:len(name)-len("rar")] + inCaseOf(name, suffix)); err == nil {
				if volume, s.Prefix = rarBehindProgram(program); s.Prefix != nil {
					return volume, nil
				}
			}
		}
		return volume, err
	}
}

// rarBehindProgram cuts v where a RAR archive starts. If none does, program is nil.
func rarBehindProgram(v Volume) (archive Volume, program *io.SectionReader) {
	first, found := newFinder(v.At, v.Size, v.Head(), v.Name).first()
	if !found || first.archive != &rarFormat {
		return v, nil
	}
	size := v.Size - first.start
	return Volume{Name: v.Name, At: io.NewSectionReader(v.At, first.start, size), Size: size}, io.NewSectionReader(v.At, 0, first.start)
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
