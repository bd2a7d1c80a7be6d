package follow

import (
	"io"
	"os"
	"time"

	"github.com/u16find/u16find/internal/input"
)

// Info is what tells that a file has changed.
type Info = input.Info

// A System is the files and the clock.
type System interface {
	Stat(path string) (Info, error)
	Open(path string) (Handle, error)
	// Names returns those of a directory's entries, or none if it cannot be read.
	Names(directory string) []string
	// MaxHeld returns how many files may stay open between polls.
	MaxHeld() int
	Now() time.Time
	Sleep(d time.Duration)
}

// A Handle is an open file.
type Handle interface {
	io.ReaderAt
	Stat() (Info, error)
	Close()
}

// OS is the operating system's System.
type OS struct{}

// Stat implements System.
func (OS) Stat(path string) (Info, error) { return input.Stat(path) }

// Open implements System.
func (OS) Open(path string) (Handle, error) { return input.OpenGrowing(path) }

// Names implements System.
func (OS) Names(directory string) (names []string) {
	entries, _ := os.ReadDir(directory) // what it could read is still of use
	for _, entry := range entries {
		names = append(names, entry.Name())
	}
	return names
}

// MaxHeld implements System.
func (OS) MaxHeld() int {
	if !input.HoldsHarmlessly {
		return 0
	}
	return 2 * (input.MaxOpenInputs() - 1) // an input is allowed four descriptors
}

// Now implements System.
func (OS) Now() time.Time { return time.Now() }

// Sleep implements System.
func (OS) Sleep(d time.Duration) { time.Sleep(d) }
