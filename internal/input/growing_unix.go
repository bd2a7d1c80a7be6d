//go:build unix

package input

import "golang.org/x/sys/unix"

// HoldsHarmlessly says that a file which is kept open hinders nobody.
const HoldsHarmlessly = true

// Stat returns the Info of the file at path.
func Stat(path string) (Info, error) {
	var st unix.Stat_t
	err := unix.Stat(path, &st)
	return infoOf(&st), err
}

// Stat returns the file's Info.
func (g Growing) Stat() (Info, error) {
	var st unix.Stat_t
	err := unix.Fstat(int(g.handle), &st)
	return infoOf(&st), err
}

//nolint:unconvert // the types differ between systems
func infoOf(st *unix.Stat_t) Info {
	return Info{
		ID: [2]uint64{uint64(st.Dev), uint64(st.Ino)}, Size: st.Size, Modified: st.Mtim.Nano(),
		Regular: st.Mode&unix.S_IFMT == unix.S_IFREG, Directory: st.Mode&unix.S_IFMT == unix.S_IFDIR, Deleted: st.Nlink == 0,
	}
}
