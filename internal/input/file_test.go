package input

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"testing"
)

const testBuffer, testHead = 64, 8

func check(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// openSample opens a new file of the given size.
func openSample(t *testing.T, size int) (f *File, path string, data []byte) {
	for i := range size {
		data = append(data, byte(i%251))
	}
	f, path = &File{}, filepath.Join(t.TempDir(), "sample")
	check(t, os.WriteFile(path, data, 0o666))
	check(t, f.Open(path))
	t.Cleanup(f.Close)
	return f, path, data
}

// readAll loads f, calls between, and returns all that a search would see.
func readAll(t *testing.T, f *File, how Mapping, between func()) []byte {
	in, head, err := f.Load(make([]byte, testBuffer), Plan{Mapping: how, HeadLen: testHead})
	check(t, err)
	all := bytes.NewBuffer(bytes.Clone(in.Bytes))
	between()
	if in.Refresh != nil {
		in = in.Refresh()
	}
	if in.Reader != nil {
		_, err = all.ReadFrom(in.Reader)
		check(t, err)
	}
	if !in.Live && !bytes.Equal(head, all.Bytes()[:min(all.Len(), testHead)]) {
		t.Errorf("head is %v", head)
	}
	return all.Bytes()
}

func eachMapping(t *testing.T, test func(*testing.T, Mapping)) {
	for name, how := range map[string]Mapping{"large": MapLarge, "always": MapAlways, "never": MapNever} {
		t.Run(name, func(t *testing.T) { test(t, how) })
	}
}

func TestEveryByteIsLoaded(t *testing.T) {
	eachMapping(t, func(t *testing.T, how Mapping) {
		for _, size := range []int{0, 1, testHead, testBuffer - 1, testBuffer, testBuffer + 1, 10_000} {
			f, _, want := openSample(t, size)
			if got := readAll(t, f, how, func() {}); !bytes.Equal(got, want) || f.Size() != int64(size) || f.Shrank() {
				t.Errorf("size %d: got %d bytes of %d", size, len(got), f.Size())
			}
		}
	})
}

func TestSearchThatMayStopGetsAFirstPart(t *testing.T) {
	content := func(in Data) []byte {
		all := bytes.NewBuffer(bytes.Clone(in.Bytes))
		if in.Reader != nil {
			_, err := all.ReadFrom(in.Reader)
			check(t, err)
		}
		return all.Bytes()
	}
	for _, size := range []int{2 * firstPart, BufferSize - 1, BufferSize + 1} {
		f, _, want := openSample(t, size)
		first, _, err := f.Load(make([]byte, BufferSize), Plan{MayStop: true, HeadLen: testHead})
		check(t, err)
		whole := first.Refresh()
		if len(first.Bytes) != firstPart || len(whole.Bytes) < min(size, BufferSize) ||
			!bytes.Equal(content(first), want) || !bytes.Equal(content(whole), want) {
			t.Errorf("size %d: %d bytes at first, and then %d", size, len(first.Bytes), len(whole.Bytes))
		}
	}
}

func TestGrowingFileIsReadToItsEnd(t *testing.T) {
	eachMapping(t, func(t *testing.T, how Mapping) {
		f, path, data := openSample(t, 1000)
		got := readAll(t, f, how, func() {
			log, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
			check(t, err)
			_, err = log.WriteString("more")
			check(t, errors.Join(err, log.Close()))
		})
		if string(got) != string(data)+"more" {
			t.Errorf("got %d bytes", len(got))
		}
	})
}

func TestBorrowedFileStartsAtItsPosition(t *testing.T) {
	eachMapping(t, func(t *testing.T, how Mapping) {
		opened, path, data := openSample(t, 1000)
		file, err := os.Open(path)
		check(t, err)
		_, err = file.Seek(300, io.SeekStart)
		var f File
		check(t, errors.Join(err, f.Borrow(file)))
		if got := readAll(t, &f, how, func() {}); !bytes.Equal(got, data[300:]) || f.ID() != opened.ID() {
			t.Errorf("got %d bytes of file %v", len(got), f.ID())
		}
		f.Close()
		check(t, file.Close())
	})
}

func TestPipeIsAStream(t *testing.T) {
	r, w, err := os.Pipe()
	check(t, err)
	_, err = w.WriteString("piped")
	var f File
	check(t, errors.Join(err, w.Close(), f.Borrow(r)))
	if got := readAll(t, &f, MapAlways, func() {}); string(got) != "piped" || f.Size() != -1 || f.ID() != (ID{}) {
		t.Errorf("got %q, size %d", got, f.Size())
	}
	check(t, r.Close())
}

func TestTruncatedArchiveIsAnError(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("a mapped file cannot be truncated")
	}
	eachMapping(t, func(t *testing.T, how Mapping) {
		for _, size := range []int{testBuffer / 2, 200_000} {
			f, path, _ := openSample(t, size)
			readAll(t, f, how, func() {})
			_, at, _ := f.Packed(how)
			check(t, os.Truncate(path, 0))
			if n, err := at.ReadAt(make([]byte, 4), int64(size-4)); n != 0 || err == nil || !f.Shrank() {
				t.Errorf("size %d: read %d bytes, %v; shrank: %v", size, n, err, f.Shrank())
			}
			f.Close()
			if _, err := at.ReadAt(make([]byte, 4), 0); !errors.Is(err, fs.ErrClosed) {
				t.Errorf("a read after Close gave %v", err)
			}
		}
	})
}
