package walk

import (
	"errors"
	"time"

	"golang.org/x/sys/unix"
)

func creationTimeOf(path string) (time.Time, error) {
	var st unix.Statx_t
	switch err := unix.Statx(unix.AT_FDCWD, path, 0, unix.STATX_BTIME, &st); {
	case errors.Is(err, unix.ENOSYS), err == nil && st.Mask&unix.STATX_BTIME == 0:
		return time.Time{}, errNoTime
	case err != nil:
		return time.Time{}, err
	}
	return time.Unix(st.Btime.Sec, int64(st.Btime.Nsec)), nil
}
