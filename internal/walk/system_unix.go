//go:build unix

package walk

import (
	"io/fs"
	"time"

	"golang.org/x/sys/unix"

	"github.com/u16find/u16find/internal/walk/ignore"
)

// isMarkedHidden is false, since only a name hides a file here.
func isMarkedHidden(fs.DirEntry) bool { return false }

func realPath(path string) (string, error) { return ignore.Resolve(path) }

func deviceOf(path string) (uint64, error) {
	var st unix.Stat_t
	err := unix.Stat(path, &st)
	return uint64(st.Dev), err //nolint:unconvert // the type differs between systems
}

// systemTimeOf returns the time of ByAccessed or ByCreated.
func systemTimeOf(path string, key SortKey) (time.Time, error) {
	if key == ByCreated {
		return creationTimeOf(path)
	}
	var st unix.Stat_t
	if err := unix.Stat(path, &st); err != nil {
		return time.Time{}, err
	}
	return time.Unix(st.Atim.Unix()), nil
}
