package unpack

import (
	"errors"
	"fmt"

	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/codec"
)

// Errors that [errors.Is] finds, each naming the field of [Options] that was exceeded.
var (
	ErrMaxDepth  = errors.New("nested too deeply")
	ErrMaxWindow = errors.New("window is too large")
	ErrMaxSpool  = errors.New("archive is too large to spool")
	ErrMaxRatio  = errors.New("input expands too much")
)

var (
	// ErrZstdDict is found in the error of a stream that needs a dictionary
	// which [Options] does not hold.
	ErrZstdDict = codec.ErrDictionary
	// ErrEncrypted is found in the error of an encrypted member or file list.
	ErrEncrypted = archive.ErrEncrypted
	// ErrHardLink is found in the error of opening a hard link whose data has
	// gone by under another name, as in a compressed or piped tar.
	ErrHardLink = archive.ErrHardLink
)

// A limitError says by how much a limit was exceeded.
type limitError struct {
	limit error
	text  string
}

func exceeded(limit error, format string, figures ...any) error {
	return &limitError{limit, fmt.Sprintf(format, figures...)}
}

func (e *limitError) Error() string { return e.text }

func (e *limitError) Unwrap() error { return e.limit }
