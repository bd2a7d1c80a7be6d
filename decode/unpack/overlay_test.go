package unpack

import (
	"archive/tar"
	"archive/zip"
	"encoding/binary"
	"io"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
)

func noise(n int) string {
	b := make([]byte, n)
	must(rand.NewChaCha8([32]byte{}).Read(b))
	return string(b)
}

func machOProgram() string {
	le := binary.LittleEndian
	b := make([]byte, 128)
	copy(b, "\xcf\xfa\xed\xfe")
	le.PutUint32(b[20:], 72) // one segment, which ends the file
	le.PutUint32(b[32:], 0x19)
	le.PutUint32(b[36:], 72)
	le.PutUint64(b[32+48:], uint64(len(b)+len(constants())))
	return string(b) + constants()
}

// appended maps what may follow a program to the members that it gives.
func appended() map[string][]file {
	all := map[string][]file{}
	for _, packed := range []string{
		gzipped(tarred(tar.FormatGNU, tree...)), tarred(tar.FormatUSTAR, tree...), fixture("newc.cpio"),
	} {
		all[packed] = members("{}", tree...)
	}
	for _, packed := range []string{
		gzipped(aLog), zlibbed(aLog), zstdStream(aLog), fixture("a.xz"), fixture("a.bz2"), fixture("a.lz4"), fixture("a.lz"), fixture("a.lzma"),
	} {
		all[packed] = members("", file{name: "payload", data: aLog})
	}
	return all
}

func TestAnythingAfterAProgram(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, prefix := range []string{elfProgram(), peProgram(), machOProgram(), peProgram() + noise(100_001)} {
		for packed, want := range appended() {
			if !recognized(prefix + packed) {
				t.Errorf("%.4q behind %.4q is not recognised", packed, prefix)
			}
			for _, arrive := range []func(string) Source{regular, piped} {
				expect(t, readAll(u, arrive(prefix+packed)), append(members("", file{data: prefix}), want...)...)
			}
		}
	}
}

func TestSeveralPartsAfterAProgram(t *testing.T) {
	u, gap := newUnpacker(t, Options{}), file{data: "\x01between\x02"}
	whole := peProgram() + gzipped(aLog) + gap.data + zipped(zip.Deflate, tree...) + gap.data + fixture("a.xz") + fixture("mszip.cab") + gap.data
	want := slices.Concat(
		members("", file{data: peProgram()}, file{name: "payload", data: aLog}, gap), members("{}", tree...),
		members("", gap, file{name: "payload2", data: aLog}), members("{}", tree...), members("", gap))
	expect(t, readAll(u, regular(whole)), want...)
	expect(t, readAll(u, piped(whole)), want...)
}

func TestArchiveBeyondWhatAPipeHoldsInMemory(t *testing.T) {
	prefix := elfProgram() + strings.Repeat("\x01", lookAhead)
	whole := prefix + zipped(zip.Deflate, tree[0])
	expect(t, readAll(newUnpacker(t, Options{}), piped(whole)), members("", file{data: prefix}, tree[0])...)
	// Where it cannot be spooled, the bytes are still searched.
	expect(t, readAll(newUnpacker(t, Options{MaxSpool: 1000}), piped(whole)), file{data: whole, err: ErrMaxSpool})
}

func TestCutStreamAfterAProgram(t *testing.T) {
	u, packed := newUnpacker(t, Options{}), gzipped(aLog)
	for _, prefix := range []string{elfProgram(), elfProgram() + noise(999)} {
		expect(t, readAll(u, regular(prefix+packed[:len(packed)-1])),
			members("", file{data: prefix}, file{name: "payload", data: aLog, err: io.ErrUnexpectedEOF})...)
	}
}

func TestSignaturesByChanceAreNoDamage(t *testing.T) {
	u, data := newUnpacker(t, Options{}), peProgram()+noise(1<<20)
	for i, signature := range []string{
		"PK\x03\x04\x14\x00\x00\x00\x00\x00", "\x1f\x8b\x08\x00", "\x28\xb5\x2f\xfd", "\xfd7zXZ\x00", "7z\xbc\xaf\x27\x1c", "MSCF\x00\x00\x00\x00",
		"Rar!\x1a\x07\x00", "\xed\xab\xee\xdb\x03", "\x04\x22\x4d\x18", "LZIP\x01\x14", "x\x9c", "ustar\x0000", "!<arch>\n",
	} {
		data += signature + data[1000*(i+1):1000*(i+2)]
	}
	var whole strings.Builder
	for _, f := range readAll(u, regular(data)) {
		if whole.WriteString(f.data); f.err != nil {
			t.Errorf("got %v", f)
		}
	}
	if whole.String() != data {
		t.Errorf("%d of %d bytes came back", whole.Len(), len(data))
	}
}

type countingAt struct {
	io.ReaderAt
	read int
}

func (c *countingAt) ReadAt(p []byte, offset int64) (int, error) {
	c.read += len(p)
	return c.ReaderAt.ReadAt(p, offset)
}

func TestNestedStreamsAreNotEachReadToTheEnd(t *testing.T) {
	// Each stored block ends with the start of a stream that the next blocks continue.
	const count, size = 400, 20000
	block := "\x00\x20\x4e\xdf\xb1" + strings.Repeat("a", size-2) + "x\x9c"
	data := peProgram() + "\x01\x00\x01x\x9c" + strings.Repeat(block, count)
	src := regular(data)
	at := &countingAt{ReaderAt: src.At}
	src.At = at
	expect(t, readAll(newUnpacker(t, Options{}), src), members("", file{data: data})...)
	if at.read > 10*len(data) {
		t.Errorf("%d bytes were read of %d", at.read, len(data))
	}
}
