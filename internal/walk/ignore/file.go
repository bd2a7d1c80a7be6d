package ignore

import (
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// A Fault is a file that is there but cannot be read. Its rules are left out.
type Fault struct {
	Path string
	Err  error
}

// A reader reads the files that bear on one directory.
type reader struct {
	getenv func(name string) string
	faults []Fault
}

// maxFileSize is where git, too, gives up on an ignore file.
const maxFileSize = 100 << 20

// readText returns the text of a file, without a BOM and in UTF-8 if it has one.
// What is not a regular file has none: reading a FIFO might never end.
func (r *reader) readText(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	if info.Size() > maxFileSize {
		r.faults = append(r.faults, Fault{path, fmt.Errorf("an ignore file may have %d MiB at most", maxFileSize>>20)})
		return ""
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		r.faults = append(r.faults, Fault{path, err})
	}
	return string(data)
}
