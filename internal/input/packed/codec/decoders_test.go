package codec

import (
	"bufio"
	"bytes"
	"compress/bzip2"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/iotest"
	"testing/synctest"
)

var decoders = map[string]func(*Kit, *bufio.Reader) (io.Reader, error){
	".bz2": (*Kit).Bzip2, ".lz": (*Kit).Lzip, ".lzma": (*Kit).LZMAAlone,
	".xz": (*Kit).Xz, ".zst": (*Kit).Zstd, ".lz4": (*Kit).Lz4,
}

// A specimen is a stream in the format that its name's suffix stands for.
type specimen struct {
	name          string
	stored, plain []byte
}

func readSpecimen(t testing.TB, name string) []byte {
	data, err := os.ReadFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	return data
}

// specimens returns the fixtures of the long or the short text. The standard
// library says what that text is.
func specimens(t testing.TB, text string) (all []specimen) {
	plain, err := io.ReadAll(bzip2.NewReader(bytes.NewReader(readSpecimen(t, text+".bz2"))))
	paths, _ := filepath.Glob("testdata/" + text + ".*")
	if err != nil || len(paths) < len(decoders) {
		t.Fatal(err, paths)
	}
	for _, path := range paths {
		s := specimen{filepath.Base(path), readSpecimen(t, filepath.Base(path)), plain}
		all = append(all, s)
		if suffix := filepath.Ext(path); suffix == ".bz2" || suffix == ".zst" { // these take in the streams that follow
			all = append(all, specimen{"thrice " + s.name, bytes.Repeat(s.stored, 3), bytes.Repeat(plain, 3)})
		}
	}
	return all
}

// An account is Limits that keep a record.
type account struct {
	maxWindow, maxLoan int64
	loan, largestLoan  int64
}

var errRefused = errors.New("refused")

func (a *account) Reserve(size int64) error {
	if size > a.maxWindow {
		return errRefused
	}
	return nil
}

func (a *account) Expand(int) error { return nil }

func (a *account) Borrow(size int64) bool {
	if size <= a.maxLoan {
		a.loan, a.largestLoan = size, max(size, a.largestLoan)
	}
	return size <= a.maxLoan
}

func kitWith(threads int) (*Kit, *account) {
	limits := &account{maxWindow: 9 << 20, maxLoan: maxAhead}
	return &Kit{Limits: limits, Threads: func() int { return threads }}, limits
}

// decodeAll returns up to 4 MiB of the data of the stream in r, and its error.
func decodeAll(k *Kit, name string, r io.Reader) ([]byte, error) {
	defer k.Idle()
	out, err := decoders[filepath.Ext(name)](k, k.Buffer(r))
	if err != nil {
		return nil, err
	}
	return io.ReadAll(io.LimitReader(out, 4<<20))
}

func TestDecodersStopAtTheEndOfTheirStream(t *testing.T) {
	const after = "BZh, then text"
	for _, threads := range []int{1, 3} {
		k, limits := kitWith(threads) // one for all, as a kit is reused
		for _, s := range slices.Concat(specimens(t, "long"), specimens(t, "short")) {
			wraps := []func(io.Reader) io.Reader{iotest.DataErrReader}
			if len(s.stored) < 2000 || threads == 1 && !testing.Short() {
				wraps = append(wraps, iotest.OneByteReader)
			}
			for _, wrap := range wraps {
				got, err := decodeAll(k, s.name, wrap(strings.NewReader(string(s.stored)+after)))
				rest, _ := io.ReadAll(k.in)
				if err != nil || !bytes.Equal(got, s.plain) || string(rest) != after || limits.loan != 0 {
					t.Errorf("%s on %d threads: %d bytes of %d, %v, leaving %q", s.name, threads, len(got), len(s.plain), err, rest)
				}
			}
		}
	}
}

func TestCutStreamsGiveAPrefixAndAnError(t *testing.T) {
	k, _ := kitWith(1)
	for _, s := range specimens(t, "short") {
		if strings.HasPrefix(s.name, "thrice") {
			continue
		}
		before := 0
		for n := range s.stored {
			got, err := decodeAll(k, s.name, bytes.NewReader(s.stored[:n]))
			if !errors.Is(err, io.ErrUnexpectedEOF) || !bytes.HasPrefix(s.plain, got) || len(got) < before {
				t.Fatalf("%s cut at %d: %d bytes after %d, and %v", s.name, n, len(got), before, err)
			}
			before = len(got)
		}
		if before != len(s.plain) {
			t.Errorf("%s without its last byte gives %d bytes", s.name, before)
		}
	}
}

// sameOnAnyThreads decodes stored in several ways, which must all agree.
func sameOnAnyThreads(t *testing.T, one, several *Kit, name string, stored []byte) ([]byte, error) {
	t.Helper()
	want, wantErr := decodeAll(one, name, bytes.NewReader(stored))
	got, err := decodeAll(several, name, iotest.HalfReader(bytes.NewReader(stored)))
	if !bytes.Equal(got, want) || fmt.Sprint(err) != fmt.Sprint(wantErr) {
		t.Fatalf("%s: %d bytes and %v on one thread, but %d and %v on several", name, len(want), wantErr, len(got), err)
	}
	return want, wantErr
}

func TestDamageIsTheSameOnAnyThreads(t *testing.T) {
	one, _ := kitWith(1)
	several, _ := kitWith(3)
	random := rand.New(rand.NewPCG(1, 2))
	for text, tries := range map[string]int{"short": 300, "long": 6} {
		if testing.Short() {
			tries /= 6
		}
		for _, s := range specimens(t, text) {
			for range tries {
				const signature = 10 // the most that is left to the caller to check
				at := signature + random.IntN(len(s.stored)-signature)
				_, _ = sameOnAnyThreads(t, one, several, s.name, s.stored[:at])
				flipped := bytes.Clone(s.stored)
				flipped[at] ^= 1 << random.IntN(8)
				got, err := sameOnAnyThreads(t, one, several, s.name, flipped)
				// Damage to a later signature only ends the run of streams early.
				if checked := !strings.HasSuffix(s.name, ".lzma"); checked && err == nil && !bytes.HasPrefix(s.plain, got) {
					t.Errorf("%s changed at %d: wrong data and no error", s.name, at)
				}
			}
		}
	}
}

func TestDecodingAheadIsBorrowed(t *testing.T) {
	for _, s := range specimens(t, "long") {
		parallel := slices.Contains([]string{"long.bz2", "thrice long.bz2", "long.blocks.xz", "long.filtered.xz", "thrice long.zst"}, s.name)
		for _, maxLoan := range []int64{0, maxAhead} {
			k, limits := kitWith(2)
			limits.maxLoan = maxLoan
			got, err := decodeAll(k, s.name, bytes.NewReader(s.stored))
			if err != nil || !bytes.Equal(got, s.plain) || (limits.largestLoan > 0) != (parallel && maxLoan > 0) {
				t.Errorf("%s: %d bytes, %v, having borrowed %d of %d", s.name, len(got), err, limits.largestLoan, maxLoan)
			}
		}
	}
}

func TestWindowsAreReserved(t *testing.T) {
	k, limits := kitWith(2)
	limits.maxWindow = minLZMAWindow - 1
	for _, s := range specimens(t, "long") {
		if _, err := decodeAll(k, s.name, bytes.NewReader(s.stored)); !errors.Is(err, errRefused) && !strings.HasSuffix(s.name, ".bz2") {
			t.Errorf("%s: %v", s.name, err)
		}
	}
}

// The bubble fails if a goroutine is left waiting.
func TestAbandonedDecoderLeavesNothingBehind(t *testing.T) {
	for _, s := range specimens(t, "long") {
		synctest.Test(t, func(t *testing.T) {
			k, limits := kitWith(4)
			out, err := decoders[filepath.Ext(s.name)](k, k.Buffer(bytes.NewReader(s.stored)))
			if err == nil {
				_, err = io.CopyN(io.Discard, out, 200_000)
			}
			k.Idle()
			if err != nil || limits.loan != 0 {
				t.Errorf("%s: %v, still borrowing %d", s.name, err, limits.loan)
			}
		})
	}
}

// stall stands for a pipe on which nothing more comes.
type stall struct{ reached *bool }

func (s stall) Read([]byte) (int, error) {
	*s.reached = true
	return 0, io.EOF
}

func TestDataIsDeliveredBeforeAWait(t *testing.T) {
	k, _ := kitWith(1)
	for _, s := range specimens(t, "short") {
		if strings.HasSuffix(s.name, ".lz4") { // only a cut makes it decode part of a block
			continue
		}
		for n := 40; n <= len(s.stored); n += 7 {
			available, _ := decodeAll(k, s.name, bytes.NewReader(s.stored[:n]))
			var waited bool
			out, err := decoders[filepath.Ext(s.name)](k, k.Buffer(io.MultiReader(bytes.NewReader(s.stored[:n]), stall{&waited})))
			if err == nil {
				_, err = io.ReadAtLeast(out, make([]byte, 1<<16), len(available))
			}
			if err != nil || waited {
				t.Fatalf("%s waits with some of %d bytes in hand, after %d: %v", s.name, len(available), n, err)
			}
		}
	}
}

func TestLZMAOfKnownSize(t *testing.T) {
	k, _ := kitWith(1)
	stored := readSpecimen(t, "short.lzma")
	plain, _ := decodeAll(k, ".lzma", bytes.NewReader(stored))
	for size, want := range map[int]error{len(plain): nil, len(plain) - 1: errCorrupt, len(plain) + 1: errCorrupt} {
		binary.LittleEndian.PutUint64(stored[5:], uint64(size))
		got, err := decodeAll(k, ".lzma", bytes.NewReader(stored))
		if !errors.Is(err, want) || !bytes.Equal(got, plain[:min(size, len(plain))]) || err == nil && k.in.Buffered() > 0 {
			t.Errorf("size %d: %d bytes and %v", size, len(got), err)
		}
	}
}

func TestWindowGrowsWithTheData(t *testing.T) {
	k, limits := kitWith(1)
	limits.maxWindow = 1 << 30
	stored := readSpecimen(t, "long.lzma")
	want, _ := decodeAll(k, ".lzma", bytes.NewReader(stored))
	binary.LittleEndian.PutUint32(stored[1:], 1<<30)
	got, err := decodeAll(k, ".lzma", bytes.NewReader(stored))
	if err != nil || !bytes.Equal(got, want) || k.lzma == nil || cap(k.lzma.ring) > windowGrowth*len(want) {
		t.Errorf("got %d bytes and %v, or the window is too large", len(got), err)
	}
}

func TestLZMA2Chunks(t *testing.T) {
	const first, more = "\x01\x00\x01ab", "\x02\x00\x00c"
	k, _ := kitWith(1)
	for stored, want := range map[string]string{
		"\x00":                             " <nil>",
		first + more + first + "\x00":      "abcab <nil>",
		more + "\x00":                      " corrupt data", // no window yet
		first + "\x03":                     "ab corrupt data",
		first + "\x80\x00\x00\x00\x04":     "ab corrupt data", // no properties yet
		first + "\xc0\x00\x00\x00\x04\x05": "ab bad LZMA properties",
		first + first + first + first:      "ababab corrupt data", // more than its size
		first + more[:3]:                   "ab unexpected EOF",
	} {
		out, err := k.LZMA2(k.Buffer(strings.NewReader(stored)), []byte{0}, 7)
		if err != nil {
			t.Fatal(err)
		}
		if got, err := io.ReadAll(out); fmt.Sprintf("%s %v", got, err) != want {
			t.Errorf("%q gives %q and %v, want %s", stored, got, err, want)
		}
	}
}

// The LZMA2 streams of xz blocks, joined, are what 7-Zip writes on several threads.
func TestLZMA2Segments(t *testing.T) {
	const times, window = 5, 0 // 4 KiB, as in the fixture
	one, _ := kitWith(1)
	several, limits := kitWith(3)
	xz := readSpecimen(t, "long.xz")
	plain, _ := decodeAll(one, ".xz", bytes.NewReader(xz))
	segment := xz[24:24]
	for xz[24+len(segment)] != chunkEnd {
		header := [maxChunkHeader]byte(xz[24+len(segment):])
		stored, _ := chunkSizes(header)
		segment = segment[:len(segment)+chunkHeaderSize(header[0])+int(stored)]
	}
	decode := func(k *Kit, stored []byte) (string, error) {
		defer k.Idle()
		out, err := k.LZMA2(k.Buffer(bytes.NewReader(stored)), []byte{window}, int64(times*len(plain)))
		if err != nil {
			t.Fatal(err)
		}
		got, err := io.ReadAll(out)
		return string(got), err
	}
	whole := append(bytes.Repeat(segment, times), chunkEnd)
	if got, err := decode(several, whole); err != nil || got != strings.Repeat(string(plain), times) || limits.largestLoan == 0 {
		t.Errorf("got %d bytes and %v, having borrowed %d", len(got), err, limits.largestLoan)
	}
	tooLong := slices.Concat(segment, bytes.Repeat([]byte("\x02\xff\xff"+strings.Repeat("x", 1<<16)), 8), segment, []byte{chunkEnd})
	damaged := [][]byte{tooLong, slices.Concat(segment, whole), whole[:len(whole)-1], whole[:2*len(segment)+3], whole[:3*len(segment)-9]}
	for _, at := range []int{len(segment), 2*len(segment) + 1, 3*len(segment) + 4, 3*len(segment) + 999} {
		damaged = append(damaged, bytes.Clone(whole))
		damaged[len(damaged)-1][at] ^= 0x40
	}
	for i, stored := range damaged {
		want, wantErr := decode(one, stored)
		if got, err := decode(several, stored); got != want || !errors.Is(err, wantErr) {
			t.Errorf("case %d: %d bytes and %v, but on one thread %d and %v", i, len(got), err, len(want), wantErr)
		}
	}
}

func TestXzIndexMustListBlocksInOrder(t *testing.T) {
	stored := readSpecimen(t, "short.xz")
	footer := len(stored) - 12
	index := stored[footer-4*int(binary.LittleEndian.Uint32(stored[footer+4:])+1) : footer]
	records := index[2:] // each has two sizes of two bytes
	copy(records, slices.Concat(records[4:8], records[:4]))
	binary.LittleEndian.PutUint32(index[len(index)-4:], crc32.ChecksumIEEE(index[:len(index)-4]))
	k, _ := kitWith(1)
	if got, err := decodeAll(k, ".xz", bytes.NewReader(stored)); len(got) != 1500 || !errors.Is(err, errXzIndex) {
		t.Errorf("got %d bytes and %v", len(got), err)
	}
}

func TestXXH32InPieces(t *testing.T) {
	data := readSpecimen(t, "short.xz")
	for size := 1; size < 3*xxhStripe; size++ {
		var x xxh32
		for chunk := range slices.Chunk(data, size) {
			x.write(chunk)
		}
		if x.sum() != sumXXH32(data) {
			t.Errorf("pieces of %d bytes", size)
		}
	}
}

// fuzzDecoder checks that nothing panics, and that threads change nothing.
func fuzzDecoder(f *testing.F, suffix string, check func(t *testing.T, stored, got []byte, err error)) {
	for _, s := range specimens(f, "short") {
		if strings.HasSuffix(s.name, suffix) {
			f.Add(s.stored)
		}
	}
	one, _ := kitWith(1)
	several, _ := kitWith(3)
	f.Fuzz(func(t *testing.T, stored []byte) {
		got, err := sameOnAnyThreads(t, one, several, suffix, stored)
		if check != nil {
			check(t, stored, got, err)
		}
	})
}

func FuzzXz(f *testing.F)   { fuzzDecoder(f, ".xz", nil) }
func FuzzLZMA(f *testing.F) { fuzzDecoder(f, ".lzma", nil) }
func FuzzLzip(f *testing.F) { fuzzDecoder(f, ".lz", nil) }
func FuzzZstd(f *testing.F) { fuzzDecoder(f, ".zst", nil) }
func FuzzLz4(f *testing.F)  { fuzzDecoder(f, ".lz4", nil) }

func FuzzBzip2(f *testing.F) {
	fuzzDecoder(f, ".bz2", func(t *testing.T, stored, got []byte, err error) {
		want, stdErr := io.ReadAll(io.LimitReader(bzip2.NewReader(bytes.NewReader(stored)), 4<<20))
		if err == nil && stdErr == nil && !bytes.Equal(got, want) {
			t.Errorf("got %d bytes, and compress/bzip2 %d others", len(got), len(want))
		}
	})
}

func BenchmarkDecoders(b *testing.B) {
	k, _ := kitWith(1)
	for _, s := range specimens(b, "long") {
		b.Run(s.name, func(b *testing.B) {
			b.SetBytes(int64(len(s.plain)))
			for b.Loop() {
				if _, err := decodeAll(k, s.name, bytes.NewReader(s.stored)); err != nil {
					b.Fatal(err)
				}
			}
		})
	}
}
