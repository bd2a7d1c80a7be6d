package archive

import (
	"bytes"
	"io"
	"os"
	"path/filepath"
	"testing"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// These targets reach the parsers with nothing to contain a panic. Each also
// checks that the work stays in proportion to the input.

func addFixtures(f *testing.F, patterns ...string) {
	for _, pattern := range patterns {
		paths, _ := filepath.Glob("../../../../decode/unpack/testdata/" + pattern)
		if len(paths) == 0 {
			f.Fatalf("no fixture matches %s", pattern)
		}
		for _, path := range paths {
			data, err := os.ReadFile(path)
			if err != nil {
				f.Fatal(err)
			}
			f.Add(data)
		}
	}
}

type smallLimits struct{}

func (smallLimits) Reserve(size int64) error {
	if size > 4<<20 {
		return io.ErrShortBuffer
	}
	return nil
}

func (smallLimits) Expand(int) error { return nil }

func (smallLimits) Borrow(int64) bool { return false }

func volumeOf(data []byte) Volume { return Volume{At: bytes.NewReader(data), Size: int64(len(data))} }

func fuzzReader(f *testing.F, open func(*Source) (Reader, error)) {
	newKit := func() *codec.Kit { return &codec.Kit{Limits: smallLimits{}} }
	f.Fuzz(func(t *testing.T, data []byte) {
		src := &Source{In: bytes.NewReader(data), Decoder: &Decoder{NewKit: newKit}}
		src.SetVolumes([]Volume{volumeOf(data)})
		r, err := open(src)
		decoder := &Decoder{NewKit: newKit}
		for count := 0; err == nil; count++ {
			if count > len(data)+1 {
				t.Fatalf("%d entries in %d bytes", count, len(data))
			}
			var entry Entry
			entry, err = r.Next()
			if err != nil || count > 20 {
				continue
			}
			if member, err := entry.Open(decoder); err == nil {
				_, _ = io.CopyN(io.Discard, member, 256<<10)
			}
			decoder.Idle()
		}
	})
}

func FuzzCab(f *testing.F) {
	addFixtures(f, "*.cab")
	fuzzReader(f, newCab)
}

func FuzzAr(f *testing.F) {
	addFixtures(f, "*.a", "*.deb")
	fuzzReader(f, newAr)
}

func FuzzCpio(f *testing.F) {
	addFixtures(f, "*.cpio")
	fuzzReader(f, newCpio)
}

func FuzzRpm(f *testing.F) {
	addFixtures(f, "*.rpm")
	fuzzReader(f, newRpm)
}

func FuzzZip(f *testing.F) {
	addFixtures(f, "zip64.zip", "Deflate64.zip", "locked.zip")
	fuzzReader(f, newZip)
}

func FuzzCompound(f *testing.F) {
	addFixtures(f, "*.msi")
	fuzzReader(f, newCompound)
}

func FuzzRarHeaders(f *testing.F) {
	addFixtures(f, "*.rar")
	f.Fuzz(func(t *testing.T, data []byte) {
		headers := newRarHeaders(volumeOf(data))
		for block := headers.next(); block != nil; block = headers.next() {
			if block.dictionary < 0 || block.bytes.Size() <= 0 {
				t.Fatalf("got %+v", block)
			}
		}
		if codec.IsEOF(headers.err) && headers.pos > int64(len(data)) {
			t.Errorf("ends at %d of %d bytes", headers.pos, len(data))
		}
	})
}

func FuzzLocate(f *testing.F) {
	addFixtures(f, "zip64.zip", "empty.7z")
	for _, program := range []string{"\x7fELF\x02\x01", "\x7fELF\x01\x02", "#!\nMSCF", "MZ" + string(make([]byte, 58)) + "@\x00\x00\x00PE\x00\x00\x00\x00\x01"} {
		f.Add(append([]byte(program), make([]byte, 200)...))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		format, start := Locate(bytes.NewReader(data), int64(len(data)), data[:min(len(data), magic.Len)], "", false)
		if format != nil && (start < 0 || start >= int64(len(data))) {
			t.Errorf("%s at %d of %d bytes", format.Name, start, len(data))
		}
	})
}
