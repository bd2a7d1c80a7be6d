package codec

import (
	"errors"
	"fmt"
	"io"
	"strings"
)

// Unexpected turns the end of input into an error, for places where a format
// requires more.
func Unexpected(err error) error {
	if err == io.EOF {
		return io.ErrUnexpectedEOF
	}
	return err
}

// ReadFull fills p, and takes any end of input for truncation.
func ReadFull(r io.Reader, p []byte) error {
	_, err := io.ReadFull(r, p)
	return Unexpected(err)
}

// Final marks an error whose message is complete, so that the formats it
// passes through on its way out do not take the blame.
func Final(err error) error {
	if err == nil || err == io.EOF || isFinal(err) {
		return err
	}
	return finalError{err}
}

// Blame names the format in an error, unless the error is final.
func Blame(format string, err error) error {
	switch {
	case err == nil || err == io.EOF || isFinal(err):
		return err
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = fmt.Errorf("%s: truncated: %w", format, io.ErrUnexpectedEOF)
	case !strings.HasPrefix(err.Error(), format):
		err = fmt.Errorf("%s: %w", format, err)
	}
	return finalError{err}
}

type finalError struct{ error }

func (e finalError) Unwrap() error { return e.error }

func isFinal(err error) bool {
	_, ok := errors.AsType[finalError](err)
	return ok
}
