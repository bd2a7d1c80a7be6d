package unpack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
)

// positions returns every offset into a sample, or some of them under -short.
func positions(s sample, from int) (all []int) {
	for i := from; i < len(s.packed); i++ {
		if !testing.Short() || i%13 == 0 {
			all = append(all, i)
		}
	}
	return all
}

func anyError(files []file) bool {
	return slices.ContainsFunc(files, func(f file) bool { return f.err != nil })
}

// signatureLen is enough to recognise any format but tar.
const signatureLen = 15

func TestTruncatedEverywhere(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, s := range small() {
		for _, n := range positions(s, signatureLen) {
			got := readAll(u, regular(s.packed[:n]))
			if !anyError(got) {
				t.Fatalf("%s cut at %d: no error in %v", s.name, n, got)
			}
			for _, g := range got {
				// A cut in the first header of an inner layer leaves plain bytes.
				// A stored zip member takes in what is left of a cut descriptor.
				isPrefix := func(w file) bool {
					return w.name == g.name && (strings.HasPrefix(w.data, g.data) || g.err != nil && strings.HasPrefix(g.data, w.data+"P"))
				}
				salvagedLink := g.name == "{link}" // only the directory says what it is
				if g.name == "" && strings.Contains(s.formats, " ") || salvagedLink {
					continue
				}
				if g.data != "" && !slices.ContainsFunc(s.want, isPrefix) {
					t.Fatalf("%s cut at %d: invented %v", s.name, n, g)
				}
			}
		}
	}
}

func TestDataBeforeTheDamage(t *testing.T) {
	u := newUnpacker(t, Options{})
	for format, packed := range map[string]string{"gzip": gzipped(aLog), "xz": fixture("a.xz"), "lz4": fixture("a.lz4")} {
		got := readAll(u, piped(packed[:len(packed)*2/3]))[0]
		if len(got.data) < 100 || !strings.HasPrefix(got.err.Error(), format+": truncated") {
			t.Errorf("%s: got %v", format, got)
		}
	}
	for _, s := range small()[:6] {
		end := len(s.packed) - 2
		flipped := s.packed[:end] + string([]byte{^s.packed[end]}) + s.packed[end+1:]
		for _, packed := range []string{s.packed[:end], flipped} {
			expect(t, readAll(u, piped(packed)), file{data: aLog, err: errors.New(s.formats)})
		}
	}
}

func TestCorruptedEverywhere(t *testing.T) {
	u := newUnpacker(t, Options{MaxWindow: 32 << 20})
	data := func(files []file) (all []string) {
		for _, f := range files {
			if f.data != "" && f.name != "{link}" && f.name != "{}" {
				all = append(all, f.data)
			}
		}
		return all
	}
	for _, s := range small() {
		for _, i := range positions(s, signatureLen) {
			const fileType = 41 // in a zip directory record; no checksum covers it
			if i > fileType && strings.HasPrefix(s.packed[i-fileType:], "PK\x01\x02") {
				continue
			}
			packed := []byte(s.packed)
			packed[i] ^= 1 << (i % 8)
			if got := readAll(u, regular(string(packed))); !anyError(got) && !slices.Equal(data(got), data(s.want)) {
				t.Errorf("%s changed at %d: wrong data and no error in %v", s.name, i, got)
			}
		}
	}
}

var errInjected = errors.New("injected")

// failingAt cannot read one byte, like a disk with a bad sector.
type failingAt struct {
	io.ReaderAt
	bad int64
}

func (f failingAt) ReadAt(p []byte, offset int64) (int, error) {
	if offset <= f.bad && f.bad < offset+int64(len(p)) {
		n, _ := f.ReaderAt.ReadAt(p[:f.bad-offset], offset)
		return n, errInjected
	}
	return f.ReaderAt.ReadAt(p, offset)
}

func TestReadsThatFailOrStopShort(t *testing.T) {
	u := newUnpacker(t, Options{})
	extra := []sample{stream("plain", aLog, "", aLog), {"tar", tarred(tar.FormatGNU, tree...), "tar", members("", tree...)}}
	for _, s := range slices.Concat(small(), sealed(), unsealed(), extra) {
		for _, n := range positions(s, 0) {
			if n > 150 && n%5 != 0 { // past the first header, a sample keeps the test quick
				continue
			}
			before, after := strings.NewReader(s.packed[:n]), strings.NewReader(s.packed[n:])
			expect(t, readAll(u, Source{Reader: io.MultiReader(before, after)}), s.want...)

			at := failingAt{strings.NewReader(s.packed), int64(n)}
			for _, src := range []Source{
				{Reader: io.MultiReader(strings.NewReader(s.packed[:n]), iotest.ErrReader(errInjected))},
				{Reader: io.NewSectionReader(at, 0, int64(len(s.packed))), At: at, Size: int64(len(s.packed))},
			} {
				got := readAll(u, src)
				reported := slices.ContainsFunc(got, func(f file) bool { return errors.Is(f.err, errInjected) })
				if !reported && (src.At == nil || !slices.Equal(got, s.want)) {
					t.Fatalf("%s failing at %d: got %v", s.name, n, got)
				}
			}
		}
	}
}

func TestZipSalvage(t *testing.T) {
	u := newUnpacker(t, Options{})
	nested := file{name: "in.zip", data: zipped(zip.Store, tree[1])}
	whole := zipped(zip.Store, tree[0], nested, tree[2], tree[1])
	want := slices.Concat(members("", tree[0]), members("{in.zip}", tree[1]), members("", tree[2], tree[1]))
	lost := file{err: errors.New("no central directory")}

	cut := whole[:len(whole)-30]
	expect(t, readAll(u, piped(cut)), append(want, lost)...)

	unsigned := strings.ReplaceAll(zipped(zip.Deflate, tree...), "PK\x07\x08", "")
	expect(t, readAll(u, regular(unsigned)), append(members("", tree...), lost)...)

	last := strings.LastIndex(whole, "PK\x01\x02")
	expect(t, readAll(u, regular(whole[:last]+"??"+whole[last+2:])), append(want, file{err: errors.New("corrupt central directory")})...)
}

func TestBytesAfterABadTarHeaderAreSearched(t *testing.T) {
	packed := strings.Replace(tarred(tar.FormatGNU, tree...), "d/b.log", "d/B.log", 1)
	rest := packed[strings.Index(packed, "d/B.log"):]
	expect(t, readAll(newUnpacker(t, Options{}), piped(packed)),
		append(members("", tree[0], file{data: rest}), file{err: errors.New("tar: corrupt header")})...)
}

// Checksums keep random damage away from the parsers of 7z and tar headers,
// so these cases repair them.
func TestForgedHeadersAreParsedSafely(t *testing.T) {
	u := newUnpacker(t, Options{MaxWindow: 32 << 20})
	try := func(packed []byte, at int, repair func([]byte)) {
		for _, value := range []byte{0, 1, '7', 0x80, 0xff} {
			forged := bytes.Clone(packed)
			forged[at] = value
			repair(forged)
			c, err := u.Open(regular(string(forged)))
			if err != nil {
				t.Fatal(err)
			}
			for m, err := range c.Members() {
				if err == nil {
					_, err = m.Open()
				}
				if err != nil && strings.Contains(err.Error(), "runtime error") {
					t.Errorf("byte %d set to %#x: %v", at, value, err)
				}
			}
			closeContent(c)
		}
	}
	le := binary.LittleEndian
	seven := sample{packed: fixture("loose.7z")}
	header := 32 + int(le.Uint64([]byte(seven.packed[12:])))
	for _, i := range positions(seven, header) {
		try([]byte(seven.packed), i, func(b []byte) {
			le.PutUint32(b[28:], crc32.ChecksumIEEE(b[header:]))
			le.PutUint32(b[8:], crc32.ChecksumIEEE(b[12:32]))
		})
	}
	for _, form := range []string{"gnu", "0.1", "1.0"} {
		start := gunzipped(fixture("sparse-" + form + ".tgz"))[:4096]
		for _, i := range positions(sample{packed: start[:2048]}, 0) {
			try([]byte(start), i, repairTarHeader)
		}
	}
}

func repairTarHeader(b []byte) {
	copy(b[148:156], "        ")
	sum := 0
	for _, c := range b[:512] {
		sum += int(c)
	}
	copy(b[148:], fmt.Sprintf("%06o\x00", sum))
}

func TestTarSizeInBase256(t *testing.T) {
	packed := []byte(tarred(tar.FormatGNU, tree[1]))[1024:]
	copy(packed[124:136], "\x80\x00\x00\x00\x00\x00\x00\x00\x00\x00\x00\x07")
	repairTarHeader(packed)
	expect(t, readAll(newUnpacker(t, Options{}), piped(string(packed))), members("", tree[1])...)
}

func TestThreadsChangeNothing(t *testing.T) {
	const budget = 256 << 20 // enough to borrow from
	one, four := newUnpacker(t, Options{Threads: 1, MaxWindow: budget}), newUnpacker(t, Options{Threads: 4, MaxWindow: budget})
	same := func(packed string) {
		t.Helper()
		expect(t, readAll(four, regular(packed)), readAll(one, regular(packed))...)
	}
	frames := rawFrame(10, "first") + fixture("a.zst") + skippable + zstdStream("x") + fixture("a.zst")
	for _, i := range positions(sample{packed: frames}, 0) {
		same(frames[:i])
		same(frames[:i] + string([]byte{frames[i] ^ 1<<(i%8)}) + frames[i+1:])
	}
	same(frames + rawFrame(29, "too wide") + frames)
	huge := strings.Repeat(longLog, 60) // more than a batch may hold
	many := strings.Repeat(zstdStream(longLog), 50)
	expect(t, readAll(four, regular(many+zstdStream(huge)+many+"end")), file{data: strings.Repeat(longLog, 160) + "end"})
}

func FuzzOpen(f *testing.F) {
	for _, s := range slices.Concat(small(), varied(), further()) {
		if len(s.packed) < 8<<10 {
			f.Add([]byte(s.packed))
		}
	}
	f.Add([]byte(aLog))
	u := newUnpacker(f, Options{MaxWindow: 1 << 20, MaxSpool: 1 << 20})
	f.Fuzz(func(t *testing.T, data []byte) {
		allowance := int64(4 << 20) // keeps bombs from slowing the search
		var walk func(c *Content)
		walk = func(c *Content) {
			defer closeContent(c)
			n, _ := io.CopyN(io.Discard, c, allowance)
			allowance -= n + 1024
			for m, err := range c.Members() {
				if err != nil || allowance <= 0 {
					break
				}
				if inner, err := m.Open(); err == nil {
					walk(inner)
				}
			}
		}
		if !recognized(string(data)) {
			expect(t, readAll(u, regular(string(data))), file{data: string(data)})
		} else if c, err := u.Open(regular(string(data))); err == nil {
			if len(c.Formats()) == 0 {
				t.Error("sniffed, but opened as plain")
			}
			walk(c)
		}
	})
}
