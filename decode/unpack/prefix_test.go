package unpack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/u16find/u16find/internal/input/packed"
)

// Both programs hold a signature among their constants, as archivers do.
func constants() string { return fixture("empty.7z") + "PK\x03\x04\x14\x00\x00\x00\x00\x00" }

func elfProgram() string {
	le := binary.LittleEndian
	b := make([]byte, 128)
	copy(b, "\x7fELF\x02\x01")
	le.PutUint64(b[40:], 64) // one section, which ends the file
	le.PutUint16(b[58:], 64)
	le.PutUint16(b[60:], 1)
	le.PutUint64(b[64+24:], 128)
	le.PutUint64(b[64+32:], uint64(len(constants())))
	return string(b) + constants()
}

func peProgram() string {
	le := binary.LittleEndian
	b := make([]byte, 128)
	copy(b, "MZ")
	le.PutUint32(b[60:], 64)
	copy(b[64:], "PE\x00\x00\x00\x00\x01")
	le.PutUint32(b[88+16:], uint32(len(constants())))
	le.PutUint32(b[88+20:], 128)
	return string(b) + constants()
}

// zippedAt writes an archive whose offsets count a prefix of the given length.
func zippedAt(offset int) string {
	var b bytes.Buffer
	w := zip.NewWriter(&b)
	w.SetOffset(int64(offset))
	must(io.WriteString(must(w.Create(tree[0].name)), tree[0].data))
	return finish(w, &b)
}

func TestArchivesBehindAPrefix(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, prefix := range []string{script, script + longLog, elfProgram(), peProgram(), peProgram() + ";!@Install@!\n", strings.Repeat("\x00", 5000)} {
		for packed, want := range map[string][]file{
			zipped(zip.Deflate, tree...): tree, zippedAt(len(prefix)): tree[:1], fixture("zip64.zip"): tree,
			fixture("LZMA2.7z"): {tree[2], tree[0], tree[1]}, fixture("mszip.cab"): tree, fixture("v5.rar"): tree,
		} {
			if prefix[0] != 0 {
				want = append([]file{{data: prefix}}, want...)
			}
			whole := prefix + packed
			if !recognized(whole) {
				t.Errorf("%.4q behind %.4q is not recognised", packed, prefix)
			}
			for how, arrive := range arrivals {
				if how != "bytes" || len(prefix) < 1000 {
					expect(t, readAll(u, arrive(whole)), members("", want...)...)
				}
			}
			inner := tarred(tar.FormatGNU, file{name: "in", data: whole})
			expect(t, readAll(u, piped(inner)), members("{in}", want...)...)
		}
	}
}

func TestOtherPrefixes(t *testing.T) {
	u := newUnpacker(t, Options{})
	packed := zipped(zip.Deflate, tree[0])
	for _, prefix := range []string{"a note\n", "Cr24\x03\x00\x00\x00", "\x01" + aLog, elfProgram() + "\x01\x00\x01" + longLog} {
		expect(t, readAll(u, regular(prefix+packed)), members("", file{data: prefix}, tree[0])...)
	}
	junk := peProgram() + "\x01\x00\x01" + longLog
	expect(t, readAll(u, regular(junk+fixture("code-BCJ.7z"))), members("", file{data: junk}, file{name: "code", data: code()})...)
	named := regular(aLog + packed)
	named.Name = "a.zip"
	expect(t, readAll(u, named), members("", file{data: aLog}, tree[0])...)
	expect(t, readAll(u, regular(zippedAt(100))), members("", tree[0])...)
	expect(t, readAll(u, regular(script+packed[:len(packed)-30])),
		append(members("", file{data: script}, tree[0]), file{err: errors.New("no central directory")})...)
}

func TestStreamBehindAScript(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, prefix := range []string{script, script + longLog} {
		for _, arrive := range []func(string) Source{regular, piped} {
			installer := prefix + gzipped(tarred(tar.FormatGNU, tree...))
			expect(t, readAll(u, arrive(installer)), append(members("", file{data: prefix}), members("{}", tree...)...)...)
			for _, packed := range []string{gzipped(aLog), zstdStream(aLog), fixture("a.bz2"), fixture("a.xz"), fixture("a.Z")} {
				expect(t, readAll(u, arrive(prefix+packed)), members("", file{data: prefix}, file{name: "payload", data: aLog})...)
			}
		}
	}
	packed := gzipped(aLog)
	expect(t, readAll(u, regular(script+packed[:len(packed)-1])),
		members("", file{data: script}, file{name: "payload", data: aLog, err: io.ErrUnexpectedEOF})...)
	quoted := script + "magic='" + packed[:10] + "'\n"
	expect(t, readAll(u, regular(quoted)), file{data: quoted})
}

func TestCutZipThatEndsWithoutAZero(t *testing.T) {
	data := strings.Repeat("\xaa", 10000)
	packed := zipped(zip.Store, file{name: "a", data: data})
	cut := packed[:strings.Index(packed, data)+len(data)/2]
	got := readAll(newUnpacker(t, Options{}), regular(script+cut))
	expect(t, got[len(got)-1:], file{err: errors.New("no central directory")})
}

func TestPrefixAloneIsPlain(t *testing.T) {
	u := newUnpacker(t, Options{})
	fragment := "POST /upload\n" + zipped(zip.Store, tree...)[:100] + aLog
	for _, text := range []string{script, "#", "MZ", elfProgram(), peProgram() + "\x00signature", "\x00\x00\x00\x00" + aLog, fragment, script + strings.Repeat(longLog, 14)} {
		if recognized(text) {
			t.Errorf("%.20q is recognised", text)
		}
		expect(t, readAll(u, regular(text)), file{data: text})
		expect(t, readAll(u, piped(text)), file{data: text})
	}
}

type untouchable struct{ t *testing.T }

func (u untouchable) ReadAt([]byte, int64) (int, error) {
	u.t.Error("ordinary text was read a second time")
	return 0, io.EOF
}

func TestOrdinaryTextIsNotProbed(t *testing.T) {
	for _, head := range []string{aLog[:packed.HeadLen], "\xff\xfe\x2f\x04\n\x00", "\x00a\x00\n", "# a comment\n"} {
		if packed.Recognize(untouchable{t}, 1<<30, []byte(head), "a.log", true) {
			t.Errorf("%q is recognised", head)
		}
	}
}

func TestScriptOnAStalledPipe(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		start := time.Now()
		c := must(newUnpacker(t, Options{}).Open(stalled(t, script)))
		defer closeContent(c)
		readExactly(t, c, script)
		if waited := time.Since(start); waited > sniffPatience {
			t.Errorf("held back for %v", waited)
		}
	})
}
