package walk

import (
	"errors"
	"os"
	"strings"
)

// Only a followed link can close a loop, and real paths show when it does. File IDs
// would not do: some shares give all directories the same.

// ErrLoop is the Err of a directory that is inside itself. It is only a warning.
var ErrLoop = errors.New("warning: recursive directory loop")

// A LoopError takes the place of ErrLoop under StrictLinks. Its text names the link.
type LoopError struct{ Link, Ancestor string }

func (e *LoopError) Error() string {
	return "File system loop found: " + e.Link + " points to an ancestor " + e.Ancestor
}

// realPrefix returns the absolute path of a directory without links, and with a final
// separator. If the system cannot tell, it returns path: the system's limit on the links
// in one path then ends a loop.
func realPrefix(path string) string {
	if resolved, err := realPath(path); err == nil {
		path = resolved
	}
	return strings.TrimSuffix(path, separator) + separator
}

// repeated returns the directory above d that is the same as d, if there is one.
func (d *directory) repeated() *directory {
	for above := d.parent; above != nil; above = above.parent {
		if above.real.len() == d.real.len() && above.real.String() == d.real.String() {
			return above
		}
	}
	return nil
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
