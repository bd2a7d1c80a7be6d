//go:build unix && !linux

package replace

import (
	"errors"
	"os"
)

// Only Linux has files that can be given a name later.

func createNameless(string) *os.File { return nil }

func giveName(*os.File, string) error { return errors.ErrUnsupported }
