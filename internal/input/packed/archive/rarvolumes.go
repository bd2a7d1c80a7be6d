package archive

import (
	"cmp"
	"fmt"
	"path"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/input/packed/magic"
)

// gatherRars gathers NAME.part1.rar, NAME.part2.rar and so on, or in the older
// style NAME.rar, NAME.r00, NAME.r01.
func gatherRars(own Volume, head []byte, open Opener) *Set {
	if magic.Rar(head) != magic.Yes {
		return nil
	}
	nameOf := rarVolumeNames(own.Name)
	if nameOf == nil || !newRarHeaders(own).skipToFiles().isVolume {
		return nil
	}
	set := new(Set)
	for more := true; more; {
		volume, found := set.add(open, nameOf(len(set.Volumes)))
		if found && magic.Rar(volume.Head()) != magic.Yes { // it is searched as what it is
			set.Volumes, set.Missing = set.Volumes[:len(set.Volumes)-1], volumeError(volume.Name, errOtherSet)
			break
		}
		more = found && newRarHeaders(volume).skipToEnd().continues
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
