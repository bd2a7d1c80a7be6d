package output

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"testing"
)

func TestLargeWritesToAFileArriveInOrderOrFail(t *testing.T) {
	path := filepath.Join(t.TempDir(), "results")
	file, err := os.Create(path)
	if err != nil {
		t.Fatal(err)
	}
	var want []byte
	streams := NewStreams(file, io.Discard, false)
	for i, size := range []int{10, BufferSize, 20, worthWriting - 1, worthWriting, 30} {
		part := bytes.Repeat([]byte{'a' + byte(i)}, size)
		want = append(want, part...)
		if err := streams.Write(part); err != nil {
			t.Fatal(err)
		}
	}
	if err := errors.Join(streams.Flush(), file.Close()); err != nil {
		t.Fatal(err)
	}
	if got, err := os.ReadFile(path); err != nil || !bytes.Equal(got, want) {
		t.Errorf("got %d bytes, %v; want the %d written", len(got), err, len(want))
	}

	readOnly, err := os.Open(path)
	if err != nil {
		t.Fatal(err)
	}
	if NewStreams(readOnly, io.Discard, false).Write(want) == nil {
		t.Error("a write to a file that is open for reading gave no error")
	}
	if err := readOnly.Close(); err != nil {
		t.Fatal(err)
	}
}
