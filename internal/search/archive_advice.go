package search

import (
	"errors"

	"github.com/u16find/u16find/decode/unpack"
)

// advice returns the end of a message that names the option which cures err, or "".
func advice(err error) string {
	switch {
	case errors.Is(err, unpack.ErrMaxDepth):
		return "; raise --archive-depth"
	case errors.Is(err, unpack.ErrMaxWindow):
		return "; raise --max-window"
	case errors.Is(err, unpack.ErrMaxSpool):
		return "; raise --max-spool"
	case errors.Is(err, unpack.ErrMaxRatio):
		return "; raise --max-ratio"
	case errors.Is(err, unpack.ErrZstdDict):
		return "; give it with --zstd-dict"
	}
	return ""
}
