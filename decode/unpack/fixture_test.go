package unpack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"compress/zlib"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/klauspost/compress/zstd"

	"github.com/u16find/u16find/internal/input/packed"
)

// file is a member to pack, or what reading an input or a member gave.
type file struct {
	name, data string
	err        error
}

func (f file) String() string {
	return fmt.Sprintf("%s %d bytes %.30q %v", f.name, len(f.data), f.data, f.err)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func fixture(name string) string {
	return string(must(os.ReadFile(filepath.Join("testdata", name))))
}

func lines(n int) string {
	var b strings.Builder
	for i := range n {
		fmt.Fprintf(&b, "line %d: error\n", i+1)
	}
	return b.String()
}

// The contents of the fixtures, as testdata/make.sh writes them.
var (
	aLog    = lines(40)
	longLog = strings.Repeat("the same line over and over\n", 6000)
	tree    = []file{{name: "a.log", data: aLog}, {name: "d/b.log", data: "second\n"}, {name: "empty"}}
)

func code() string {
	const opcodes = "\xe8\xe9\x0f\x80\x00\xff\x00\xff\xeb\xf0\xf8\x48\x01\x40\x7f\x94\x90"
	b, x := make([]byte, 1500), uint32(1)
	for i := range b {
		x = x*1103515245 + 12345
		b[i] = opcodes[int(x>>16)%len(opcodes)]
	}
	return strings.Repeat("\xe8\x05\x00\x00\x00\xe9\x09\x00\x00\x00\x0f\x84\x02\x00\x00\x00", 20) + string(b)
}

func sparse() string {
	b := make([]byte, 600000)
	for i := range 30 {
		copy(b[i*16384:], fmt.Sprintf("part %d\n", i))
	}
	return string(b)
}

func finish(w io.Closer, b *bytes.Buffer) string {
	return must(b, w.Close()).String()
}

func gzipped(data string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	must(io.WriteString(w, data))
	return finish(w, &b)
}

func zlibbed(data string) string {
	var b bytes.Buffer
	w := zlib.NewWriter(&b)
	must(io.WriteString(w, data))
	return finish(w, &b)
}

func gunzipped(packed string) string {
	return string(must(io.ReadAll(must(gzip.NewReader(strings.NewReader(packed))))))
}

// zstdStream writes a frame that does not declare its size.
func zstdStream(data string, options ...zstd.EOption) string {
	var b bytes.Buffer
	w := must(zstd.NewWriter(&b, append([]zstd.EOption{zstd.WithWindowSize(1 << 16), zstd.WithEncoderLevel(zstd.SpeedFastest)}, options...)...))
	must(io.WriteString(w, data))
	must(0, w.Flush())
	return finish(w, &b)
}

// rawFrame is a zstd frame that stores data and asks for a window of 1<<log.
func rawFrame(log byte, data string) string {
	header := len(data)<<3 | 1
	return "\x28\xb5\x2f\xfd\x00" + string([]byte{(log - 10) << 3, byte(header), byte(header >> 8), byte(header >> 16)}) + data
}

const skippable = "\x50\x2a\x4d\x18\x02\x00\x00\x00hi"

func tarred(format tar.Format, files ...file) string {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	must(0, w.WriteHeader(&tar.Header{Name: "d/", Typeflag: tar.TypeDir, Format: format}))
	must(0, w.WriteHeader(&tar.Header{Name: "link", Linkname: "d", Typeflag: tar.TypeSymlink, Format: format}))
	for _, f := range files {
		must(0, w.WriteHeader(&tar.Header{Name: f.name, Size: int64(len(f.data)), Format: format}))
		must(io.WriteString(w, f.data))
	}
	return finish(w, &b)
}

func untar(packed string) (files []file) {
	r := tar.NewReader(strings.NewReader(packed))
	for h, err := r.Next(); err == nil; h, err = r.Next() {
		files = append(files, file{name: h.Name, data: string(must(io.ReadAll(r)))})
	}
	return files
}

func zipped(method uint16, files ...file) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	w.RegisterCompressor(zstd.ZipMethodWinZip, zstd.ZipCompressor(zstd.WithWindowSize(1<<16)))
	for _, f := range files {
		must(io.WriteString(must(w.CreateHeader(&zip.FileHeader{Name: f.name, Method: method})), f.data))
	}
	return finish(w, &b)
}

func regular(data string) Source {
	return Source{Reader: strings.NewReader(data), At: strings.NewReader(data), Size: int64(len(data))}
}

func piped(data string) Source { return Source{Reader: strings.NewReader(data)} }

// arrivals are the ways in which the same bytes can come.
var arrivals = map[string]func(string) Source{
	"file":  regular,
	"pipe":  piped,
	"bytes": func(data string) Source { return Source{Reader: iotest.OneByteReader(strings.NewReader(data))} },
	"eager": func(data string) Source { return Source{Reader: iotest.DataErrReader(strings.NewReader(data))} },
}

// readAll reads everything in src. Members are named as in "{in.zip}{a.log}",
// and damage to an archive is an item under the archive's own name.
func readAll(u *Unpacker, src Source) []file {
	c, err := u.Open(src)
	return readContent("", c, err)
}

func readContent(name string, c *Content, err error) (files []file) {
	if err != nil {
		return []file{{name: name, err: err}}
	}
	defer closeContent(c)
	if !c.IsArchive() {
		data, err := io.ReadAll(c)
		return []file{{name, string(data), err}}
	}
	for m, err := range c.Members() {
		if err != nil {
			return append(files, file{name: name, err: err})
		}
		inner, err := m.Open()
		files = append(files, readContent(name+"{"+m.Name+"}", inner, err)...)
	}
	return files
}

func closeContent(c *Content) { must(0, c.Close()) }

func members(prefix string, files ...file) (named []file) {
	for _, f := range files {
		f.name = prefix + "{" + f.name + "}"
		named = append(named, f)
	}
	return named
}

// expect compares results. A wanted error is a sentinel or a part of the message.
func expect(t *testing.T, got []file, want ...file) {
	t.Helper()
	same := len(got) == len(want)
	for i := 0; same && i < len(got); i++ {
		g, w := got[i], want[i]
		same = g.name == w.name && g.data == w.data && (g.err == nil) == (w.err == nil) &&
			(errors.Is(g.err, w.err) || strings.Contains(g.err.Error(), w.err.Error()))
	}
	if !same {
		t.Errorf("got  %v\nwant %v", got, want)
	}
}

// newUnpacker also checks, when the test ends, that nothing is still held.
func newUnpacker(t testing.TB, opts Options) *Unpacker {
	u := must(New(opts))
	t.Cleanup(func() {
		u.budget.mu.Lock()
		defer u.budget.mu.Unlock()
		if u.budget.used != 0 || u.sharing.Load() != nil {
			t.Errorf("%d bytes of window and threads of %p are still held", u.budget.used, u.sharing.Load())
		}
	})
	return u
}

// recognized reports whether the command would unpack a file that holds data.
func recognized(data string) bool { return recognizedAs(regular(data), data) }

func recognizedAs(src Source, data string) bool {
	return packed.Recognize(src.At, src.Size, []byte(data[:min(len(data), packed.HeadLen)]), src.Name, src.Volumes)
}
