package ignore

import (
	"fmt"
	"io"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/u16find/u16find/internal/walk/glob"
)

// A Fault is a file that is there but cannot be read, or a line of one. Its rules
// are left out.
type Fault struct {
	Path string
	Err  error
}

// A Warning is the Err of a Fault that is told, but does not make a search fail.
type Warning struct{ Err error }

func (w *Warning) Error() string { return w.Err.Error() }
func (w *Warning) Unwrap() error { return w.Err }

// A reader reads the files that bear on one directory.
type reader struct {
	*Rules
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
	return r.readAny(path)
}

// readAny is readText for a file that the user has named, which may be a pipe.
func (r *reader) readAny(path string) string {
	var data []byte
	file, err := os.Open(path)
	if err == nil {
		data, err = io.ReadAll(io.LimitReader(file, maxFileSize+1))
		_ = file.Close() // it was only read
	}
	if err == nil && len(data) > maxFileSize {
		err = fmt.Errorf("an ignore file may have %d MiB at most", maxFileSize>>20)
	}
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		r.faults = append(r.faults, Fault{path, err})
		return ""
	}
	return string(data)
}

// parse returns the patterns in the text of a file, or nil if it has none.
func (r *reader) parse(path, text string, foldCase bool) *List {
	syntax := glob.Git
	if r.Ripgrep {
		syntax = glob.RipgrepFile
	}
	if foldCase {
		syntax |= glob.Folded
	}
	list, complaints := parseFile(text, syntax)
	for _, err := range complaints {
		r.faults = append(r.faults, Fault{path, err})
	}
	if list.IsEmpty() {
		return nil
	}
	return list
}

// warnings returns the faults, as warnings where ripgrep takes them for such.
func (r *reader) warnings() []Fault {
	if r.NoMessages {
		return nil
	}
	for i := 0; r.Ripgrep && i < len(r.faults); i++ {
		r.faults[i].Err = &Warning{r.faults[i].Err}
	}
	return r.faults
}
