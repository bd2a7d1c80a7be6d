package codec

import (
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"strings"
)

// ErrChecksum reports data that decoded but differs from what was stored.
var ErrChecksum = errors.New("checksum mismatch")

// ErrDictionary reports a stream whose dictionary was not given.
var ErrDictionary = errors.New("needs dictionary")

// ErrClosed reports the use of an input that has been closed.
var ErrClosed error = &FinalError{fs.ErrClosed}

var errHeader = errors.New("corrupt header")

// IsEOF reports a clean end of input. An error that wraps io.EOF is a failure.
func IsEOF(err error) bool {
	return err == io.EOF //nolint:errorlint // errors.Is would take such a failure for the end
}

// Unexpected turns the end of input into an error, for places where a format
// requires more.
func Unexpected(err error) error {
	if IsEOF(err) {
		return io.ErrUnexpectedEOF
	}
	return err
}

// ReadFull fills p, and takes any end of input for truncation.
func ReadFull(r io.Reader, p []byte) error {
	_, err := io.ReadFull(r, p)
	return Unexpected(err)
}

func readWord(r io.Reader) (uint32, error) {
	var b [4]byte
	err := ReadFull(r, b[:])
	return binary.LittleEndian.Uint32(b[:]), err
}

// verify compares a checksum with the one that r holds next.
func verify(r io.Reader, got uint32) error {
	want, err := readWord(r)
	if err == nil && got != want {
		return ErrChecksum
	}
	return err
}

// Final marks an error whose message is complete, so that the formats it
// passes through on its way out do not take the blame.
func Final(err error) error {
	if err == nil || IsEOF(err) || IsFinal(err) {
		return err
	}
	return &FinalError{err}
}

// Blame names the format in an error, unless the error is final.
func Blame(format string, err error) error {
	switch {
	case err == nil || IsEOF(err) || IsFinal(err):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = fmt.Errorf("%s: truncated: %w", format, io.ErrUnexpectedEOF)
	case !strings.HasPrefix(err.Error(), format):
		err = fmt.Errorf("%s: %w", format, err)
	}
	return &FinalError{err}
}

// FinalError is an error that no format is to be blamed for.
type FinalError struct{ Err error }

func (e *FinalError) Error() string { return e.Err.Error() }

func (e *FinalError) Unwrap() error { return e.Err }

// IsFinal reports whether err is, or wraps, a FinalError.
func IsFinal(err error) bool {
	_, ok := errors.AsType[*FinalError](err)
	return ok
}

// Failing returns a reader of nothing but an error.
func Failing(err error) io.Reader { return failing{err} }

type failing struct{ err error }

func (f failing) Read([]byte) (int, error) { return 0, f.err }
