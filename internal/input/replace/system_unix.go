//go:build unix

package replace

import (
	"errors"
	"os"
	"path/filepath"

	"golang.org/x/sys/unix"
)

// open does not wait for a pipe that has been put in a file's place.
func open(path string) (*os.File, error) { return os.OpenFile(path, os.O_RDONLY|unix.O_NONBLOCK, 0) }

func newStamp(st *unix.Stat_t) stamp {
	//nolint:unconvert // the types differ between systems
	return stamp{identity{uint64(st.Dev), uint64(st.Ino), st.Size, st.Mtim.Nano()}, st.Ctim.Nano(), uint64(st.Nlink)}
}

func stampOf(file *os.File) (stamp, error) {
	var st unix.Stat_t
	err := unix.Fstat(int(file.Fd()), &st)
	return newStamp(&st), err
}

func stampAt(path string) (stamp, error) {
	var st unix.Stat_t
	err := unix.Lstat(path, &st)
	return newStamp(&st), err
}

// checkWritable asks for the right to the file itself, since a rename needs only that to its directory.
func checkWritable(path string) error {
	err := unix.Access(path, unix.W_OK)
	if errors.Is(err, os.ErrPermission) || errors.Is(err, unix.EROFS) {
		return ErrReadOnly
	}
	return err
}

// create makes the draft's file, which only its maker can read so far.
func (d *Draft) create() (err error) {
	if !d.replacer.namesDrafts {
		d.file = createNameless(filepath.Dir(d.path))
	}
	if d.file == nil {
		d.file, err = os.OpenFile(d.path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
		d.named = err == nil
	}
	return err
}

func (d *Draft) name() (err error) {
	if !d.named {
		err = giveName(d.file, d.path)
		d.named = err == nil
	}
	return err
}

// inherit must follow the last write. That, like a change of owner, clears the set-ID bits and
// the capabilities.
func (d *Draft) inherit() error {
	from, to := int(d.original.file.Fd()), int(d.file.Fd())
	var want, have unix.Stat_t
	if err := errors.Join(unix.Fstat(from, &want), unix.Fstat(to, &have)); err != nil {
		return err
	}
	if have.Uid != want.Uid || have.Gid != want.Gid {
		if err := d.file.Chown(int(want.Uid), int(want.Gid)); err != nil {
			return err
		}
	}
	if err := copyAttributes(from, to); err != nil {
		return err
	}
	// File systems without modes refuse to set one, but give every file the same.
	chmodErr := d.file.Chmod(d.original.mode)
	if err := unix.Fstat(to, &have); err != nil || have.Mode == want.Mode {
		return err
	}
	if chmodErr == nil { // the set-group-ID bit is dropped in silence
		return unix.EPERM
	}
	return chmodErr
}

func (d *Draft) swap() error {
	if err := unix.Rename(d.path, d.original.path); err != nil {
		return err
	}
	// If this fails, a crash may bring the old file back, but whole.
	if dir, err := os.Open(filepath.Dir(d.path)); err == nil {
		_, _ = dir.Sync(), dir.Close()
	}
	return nil
}
