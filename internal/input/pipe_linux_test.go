package input

import (
	"errors"
	"io"
	"os"
	"testing"

	"golang.org/x/sys/unix"
)

func TestOnlyABusyPipeIsWidened(t *testing.T) {
	r, w, err := os.Pipe()
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _, _ = r.Close(), w.Close() }()
	size := func() int {
		n, _ := unix.FcntlInt(uintptr(borrow(r)), unix.F_GETPIPE_SZ, 0)
		return n
	}
	usual, reader, buffer := size(), newPipeReader(r), make([]byte, widePipe/4)
	if usual != len(buffer) {
		t.Skipf("a pipe holds %d bytes here", usual)
	}
	for passed := 0; passed < worthWidening; passed += len(buffer) {
		if size() != usual {
			t.Fatalf("it was widened after %d bytes", passed)
		}
		_, writeErr := w.Write(buffer)
		if _, err := io.ReadFull(reader, buffer); err != nil || writeErr != nil {
			t.Fatal(errors.Join(err, writeErr))
		}
	}
	if size() != widePipe {
		t.Errorf("it holds %d bytes, want %d", size(), widePipe)
	}
}
