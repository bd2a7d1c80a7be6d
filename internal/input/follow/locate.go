package follow

import (
	"path/filepath"
	"strings"
	"time"
)

// copyPatience is how long after a copy is complete its original may yet be truncated.
const copyPatience = 5 * time.Second

// An id is that of a file. It is zero where the file system has none.
type id = [2]uint64

// A neighbour is a regular file in the directory of one that has left its name.
type neighbour struct {
	path string
	info Info
}

// reopen opens a file that has left its name. One that was not held open, or whose bytes were
// copied, is sought beside that name.
func (f *follower) reopen(old *file) (Handle, Info, bool) {
	try := func(path string, want id) (Handle, Info, bool) {
		h, info, err := f.open(old, path)
		if err != nil {
			return nil, info, false
		}
		if same, _ := old.holds(h); !same || info.ID != want {
			h.Close()
			return nil, info, false
		}
		old.path, old.seen.ID = path, want
		return h, info, true
	}
	if old.handle != nil {
		return try(old.path, old.seen.ID)
	}
	own := old.origin.path
	if old.path != "" && old.path != own {
		if h, info, found := try(old.path, old.seen.ID); found {
			return h, info, true
		}
	}
	for _, other := range f.neighbours(own) {
		renamed := old.seen.ID != id{} && other.info.ID == old.seen.ID
		// An earlier log may have the same marks, but it is older.
		copied := old.seen.ID == id{} && old.offset > 0 && other.info.Modified >= old.seen.Modified && isRotationOf(other.path, own)
		if !renamed && !copied {
			continue
		}
		if h, info, found := try(other.path, other.info.ID); found {
			return h, info, true
		}
	}
	return nil, Info{}, false
}

// neighbours returns the files in path's directory, as this poll first saw them.
func (f *follower) neighbours(path string) []neighbour {
	directory, _ := filepath.Split(path)
	all, known := f.directories[directory]
	if known {
		return all
	}
	for _, entry := range f.system.Names(filepath.Clean(directory)) {
		if info, err := f.system.Stat(directory + entry); err == nil && info.Regular {
			all = append(all, neighbour{directory + entry, info})
		}
	}
	f.directories[directory] = all
	return all
}

// isRotationOf reports whether path is named as an old log is: app.log.1, app-2024.log or app.old for app.log.
func isRotationOf(path, log string) bool {
	rest, extends := strings.CutPrefix(path, strings.TrimSuffix(log, filepath.Ext(log)))
	return extends && path != log && rest != "" && strings.IndexByte("._-", rest[0]) >= 0 && filepath.Base(rest) == rest
}

// mayBeFollowed reports whether h, which is new under a name, may be about to turn out as a file
// that is followed already: one that has just been renamed, or a copy of one that is to be truncated.
func (f *follower) mayBeFollowed(n *name, h Handle, info Info) bool {
	if info != n.copied {
		n.copied, n.copiedAt = info, f.now
	}
	for _, other := range f.names {
		switch {
		case other.file == nil:
		case other.file.seen.ID == info.ID && info.ID != id{}:
			if now, err := f.system.Stat(other.path); err != nil || now.ID != info.ID {
				return true
			}
		case isRotationOf(n.path, other.path) && f.now.Sub(n.copiedAt) < copyPatience && f.isCopy(h, info.Size, other.file):
			return true
		}
	}
	return false
}

// isCopy reports whether h, which has the given size, is a copy of a file or the start of one.
func (f *follower) isCopy(h Handle, size int64, original *file) bool {
	if size >= original.offset {
		same, _ := original.holds(h)
		return same && original.offset > 0
	}
	head, tail, err := marksOf(h, size)
	if err != nil {
		return false
	}
	source, _, err := f.open(original, original.path)
	if err != nil {
		return false
	}
	defer f.keep(original, source)
	same, _ := (&file{offset: size, head: head, tail: tail}).holds(source)
	return same
}
