package unpack

import (
	"crypto/rand"
	"os"
	"path/filepath"

	"golang.org/x/sys/windows"
)

// createSpoolFile has the system delete the file when its handle is closed,
// so that no way of ending the process leaves it behind.
func createSpoolFile() (*os.File, error) {
	name := filepath.Join(os.TempDir(), "u16find-"+rand.Text())
	return os.OpenFile(name, os.O_RDWR|os.O_CREATE|os.O_EXCL|windows.O_FILE_FLAG_DELETE_ON_CLOSE, 0o600)
}
