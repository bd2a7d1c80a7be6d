package ignore

import (
	"fmt"
	"os"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxFileSize is where git, too, gives up on an ignore file.
const maxFileSize = 100 << 20

// readText returns the text of a file, without a BOM and in UTF-8 if it has one.
// What is not a regular file has none: reading a FIFO might never end.
func (h *Host) readText(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	if info.Size() > maxFileSize {
		h.Unreadable(path, fmt.Errorf("an ignore file may have %d MiB at most", maxFileSize>>20))
		return ""
	}
	data, err := os.ReadFile(path)
	if err == nil {
		data, _, err = transform.Bytes(unicode.BOMOverride(transform.Nop), data)
	}
	if err != nil {
		h.Unreadable(path, err)
	}
	return string(data)
}
