package walk

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"
)

// A SortKey says in what order files come. Any but ByName, and Reverse too, holds
// all files back until the walk has ended, and sorts across operands.
type SortKey uint8

// The keys. Files of the same time keep the order of their names.
const (
	ByName SortKey = iota
	ByModified
	ByAccessed
	ByCreated
)

var errNoTime = errors.New("its file system does not keep the time to sort by")

type sortedEntry struct {
	Entry
	path string
	time time.Time // zero if not known, which counts as the latest
}

// walkSorted yields errors as it meets them, and then the files.
func walkSorted(operands []string, opts *Options, yield func([]Entry) bool) {
	var files []sortedEntry
	going, told := true, false
	walkByName(operands, opts, func(batch []Entry) bool {
		var failures []Entry
		for _, e := range batch {
			file := sortedEntry{Entry: e}
			switch {
			case e.Err != nil:
				failures = append(failures, e)
				continue
			case opts.Sort == ByName:
				file.path = pathKey(e)
			case !e.Stdin:
				var err error // any other is met again in opening the file
				if file.time, err = timeOf(e.Path, opts.Sort); errors.Is(err, errNoTime) && !told {
					failures, told = append(failures, Entry{Path: e.Path, Err: err}), true
				}
			}
			files = append(files, file)
		}
		going = len(failures) == 0 || yield(failures)
		return going
	})
	slices.SortStableFunc(files, func(a, b sortedEntry) int {
		if opts.Reverse {
			a, b = b, a
		}
		if a.time.IsZero() != b.time.IsZero() {
			return b.time.Compare(a.time)
		}
		return cmp.Or(a.time.Compare(b.time), strings.Compare(a.path, b.path))
	})
	w := walker{yield: yield, stopped: !going}
	for i := 0; i < len(files) && !w.stopped; i++ {
		w.add(files[i].Entry)
	}
	w.flush()
}

// pathKey spells a path so that it sorts name by name: the root, . and .. before all others.
func pathKey(e Entry) string {
	if e.Stdin {
		return "3<stdin>\x00" // where ripgrep has it
	}
	var key strings.Builder
	for i, name := range strings.Split(filepath.ToSlash(e.Path), "/") {
		switch {
		case name == "..":
			key.WriteString("2")
		case name != "" && name != ".":
			key.WriteString("3" + name + "\x00")
		case i == 0 && name == "":
			key.WriteString("0")
		case i == 0:
			key.WriteString("1")
		}
	}
	return key.String()
}

func timeOf(path string, key SortKey) (time.Time, error) {
	if key != ByModified {
		return systemTimeOf(path, key)
	}
	info, err := os.Stat(path)
	if err != nil {
		return time.Time{}, err
	}
	return info.ModTime(), nil
}
