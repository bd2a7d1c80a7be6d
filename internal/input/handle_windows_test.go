package input

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/u16find/u16find/internal/input/longpath"
)

// openWhileWritten opens a log, too large for one read, that a writer holds open too.
func openWhileWritten(t *testing.T) (f *File, writer *os.File, content []byte) {
	t.Helper()
	content = bytes.Repeat([]byte("0123456789\n"), BufferSize/4)
	writer, err := os.Create(filepath.Join(t.TempDir(), "live.log"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = writer.Close() })
	if _, err := writer.Write(content); err != nil {
		t.Fatal(err)
	}
	f = new(File)
	if err := f.Open(writer.Name()); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(f.Close)
	return f, writer, content
}

func TestWindowsLogGrowsAndRotates(t *testing.T) {
	for _, how := range []Mapping{MapLarge, MapAlways, MapNever} {
		f, writer, content := openWhileWritten(t)
		in, _, err := f.Load(make([]byte, BufferSize), Plan{Mapping: how, HeadLen: 16})
		if err != nil {
			t.Fatal(err)
		}
		if mapped := f.random != nil && f.random.mapped != nil; mapped != (how == MapAlways) {
			t.Errorf("mapping %d: mapped is %t", how, mapped)
		}
		if _, err := writer.WriteString("late\n"); err != nil {
			t.Fatal(err)
		}
		if err := writer.Close(); err != nil {
			t.Fatal(err)
		}
		if err := os.Rename(writer.Name(), writer.Name()+".1"); err != nil {
			t.Errorf("mapping %d: %v", how, err)
		}
		got, err := io.ReadAll(io.MultiReader(bytes.NewReader(in.Bytes), in.Reader))
		if want := string(content) + "late\n"; err != nil || string(got) != want {
			t.Errorf("mapping %d: read %d bytes, %v; want %d", how, len(got), err, len(want))
		}
	}
}

func TestWindowsLogIsTruncatedAndDeleted(t *testing.T) {
	f, writer, _ := openWhileWritten(t)
	if _, _, err := f.Load(make([]byte, BufferSize), Plan{Mapping: MapLarge, HeadLen: 16}); err != nil {
		t.Fatal(err)
	}
	if err := writer.Truncate(10); err != nil {
		t.Fatal(err)
	}
	if !f.Shrank() {
		t.Error("the truncation went unnoticed")
	}
	if err := writer.Close(); err != nil {
		t.Fatal(err)
	}
	if err := os.Remove(writer.Name()); err != nil {
		t.Error(err)
	}
}

func TestWindowsExtendedPath(t *testing.T) {
	for path, want := range map[string]string{
		`C:\logs\a`:        `\\?\C:\logs\a`,
		`\\server\share\a`: `\\?\UNC\server\share\a`,
		`\\?\C:\logs\a`:    `\\?\C:\logs\a`,
		`\\.\C:\logs\a`:    `\\.\C:\logs\a`,
	} {
		if got := longpath.Extended(path); got != want {
			t.Errorf("Extended(%q) = %q, want %q", path, got, want)
		}
	}
}
