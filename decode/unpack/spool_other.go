//go:build !windows

package unpack

import (
	"errors"
	"os"
)

// createSpoolFile unlinks the file at once, so that no way of ending the
// process leaves it behind.
func createSpoolFile() (*os.File, error) {
	file, err := os.CreateTemp("", "u16find-")
	if err != nil {
		return nil, err
	}
	if err := os.Remove(file.Name()); err != nil {
		return nil, errors.Join(err, file.Close())
	}
	return file, nil
}
