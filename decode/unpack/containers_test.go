package unpack

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
	"io/fs"
	"slices"
	"strings"
	"sync"
	"testing"
)

const script = "#!/bin/sh\nexec java -jar \"$0\"\n"

func mixed() string { return code() + aLog + longLog[:40000] + code() + longLog + code() }

func failed(name, cause string) file { return file{name: name, err: errors.New(cause)} }

// oldLzip returns a.lz in version 0, whose trailer lacks the member's size.
func oldLzip() string {
	packed := fixture("a.lz")
	return "LZIP\x00" + packed[5:len(packed)-8]
}

// sealed returns a short input of each further format that marks its own end.
func sealed() []sample {
	samples := []sample{
		stream("lzip", fixture("a.lz"), "lzip", aLog),
		stream("lzip version 0", oldLzip(), "lzip", aLog),
		stream("lzma", fixture("a.lzma"), "lzma", aLog),
		stored("Deflate64.zip", "zip", tree[:2]...),
		stored("Deflate64.7z", "7z", tree[2], tree[0], tree[1]),
		stored("v5.rar", "rar", tree...),
		stored("solid.rar", "rar", tree[0], tree[1], file{name: "copy", data: tree[1].data}),
	}
	for _, name := range []string{"stored.cab", "mszip.cab", "folders.cab"} {
		samples = append(samples, stored(name, "cab", tree...))
	}
	for _, form := range []string{"bin", "odc", "newc", "crc"} {
		samples = append(samples, stored(form+".cpio", "cpio", tree...))
	}
	return samples
}

// unsealed returns one of each format that can be cut between two records unnoticed.
func unsealed() []sample {
	long := file{name: "a-name-of-more-than-16-bytes", data: tree[1].data}
	return []sample{
		stream("compress", fixture("a.Z"), "compress", aLog),
		stored("gnu.a", "ar", tree[0], long, tree[2]),
		stored("bsd.a", "ar", tree[0], long, tree[2]),
		stored("v4.rar", "rar", tree...),
	}
}

func gzipWith(header gzip.Header, data string) string {
	var b bytes.Buffer
	w := gzip.NewWriter(&b)
	w.Header = header
	must(io.WriteString(w, data))
	return finish(w, &b)
}

// forgedTar starts a sound archive with a header that no library would write.
func forgedTar(name string, kind byte, size, data string) string {
	h := []byte(tarred(tar.FormatUSTAR, file{name: "x"}))[1024:1536]
	copy(h, name)
	copy(h[124:], size)
	h[156] = kind
	repairTarHeader(h)
	return string(h) + data + strings.Repeat("\x00", -len(data)&511) + tarred(tar.FormatUSTAR, tree[1])
}

// withoutCoderID stores a.log in a 7z whose one coder has an ID of no bytes.
func withoutCoderID() string {
	size := string([]byte{0x80 | byte(len(aLog)>>8), byte(len(aLog))})
	header := "\x01\x04\x06\x00\x01\x09" + size + "\x00\x07\x0b\x01\x00\x01\x00\x0c" + size + "\x00\x00\x05\x01\x11\x05\x00a\x00\x00\x00\x00\x00"
	le := binary.LittleEndian
	start := le.AppendUint64(le.AppendUint64(nil, uint64(len(aLog))), uint64(len(header)))
	start = le.AppendUint32(start, crc32.ChecksumIEEE([]byte(header)))
	return string(le.AppendUint32([]byte("7z\xbc\xaf\x27\x1c\x00\x04"), crc32.ChecksumIEEE(start))) + string(start) + aLog + header
}

func further() []sample {
	whole, second := file{name: "mixed", data: mixed()}, tree[1].data
	longText := strings.Repeat("x", 70000)
	initramfs := fixture("newc.cpio") + "\x00\x00\x00\x00" + fixture("odc.cpio") + gzipped(fixture("bin.cpio"))
	return slices.Concat(sealed(), unsealed(), []sample{
		stream("compress, table cleared", fixture("cleared.Z"), "compress", lines(6000)),
		stream("compress, wide codes", fixture("mixed.Z"), "compress", mixed()),
		stream("lzip members", fixture("a.lz")+fixture("a.lz")+fixture("a.Z"), "lzip", aLog+aLog+aLog),
		stream("gzip with long fields", gzipWith(gzip.Header{Name: longText, Comment: longText[:512], Extra: []byte("ab")}, aLog), "gzip", aLog),
		stream("zlib", zlibbed(mixed()), "zlib", mixed()),
		stream("zlib, short", zlibbed("hi\n"), "zlib", "hi\n"),
		stream("zlib streams and more", zlibbed(aLog)+zlibbed("")+zlibbed(second)+"after", "zlib", aLog+second+"after"),
		{"tar in zlib", zlibbed(tarred(tar.FormatGNU, tree...)), "zlib tar", members("", tree...)},
		stored("symlinks.rar", "rar", tree[0], tree[1]),
		stored("mixed.zip", "zip", whole),
		stored("mixed.cab", "cab", whole),
		stored("lzx.cab", "cab", whole),
		stored("quantum.cab", "cab", failed("a.log", "cab: unsupported compression method Quantum"), tree[1], tree[2]),
		stored("cp866.cab", "cab", file{name: "отчёты/отчёт за январь.txt", data: second}),
		stored("sjis.rar", "rar", file{name: "資料/予定表と報告書.txt", data: second}),
		stored("locked.rar", "rar", file{name: "a.log", err: ErrEncrypted}, tree[1]),
		stored("linked.rar", "rar", tree[0], file{name: "hard", err: ErrHardLink}),
		{"hidden.rar", fixture("hidden.rar"), "rar", []file{{err: ErrEncrypted}}},
		{"after rar", fixture("v5.rar") + "after", "rar", members("", append(tree[:3:3], file{data: "after"})...)},
		{"after cab", fixture("mszip.cab") + "after", "cab", members("", append(tree[:3:3], file{data: "after"})...)},
		{"initramfs", initramfs, "cpio", slices.Concat(members("", tree...), members("", tree...), members("{}", tree...))},
		{"backslashes", zipped(zip.Store, file{name: `d\`}, file{name: `d\b`, data: second}), "zip", members("", file{name: `d\b`, data: second})},
		{"zip names in a code page", zipped(zip.Store, file{name: "\xae\xe2\xe7\xf1\xe2 \xa7\xa0 \xef\xad\xa2\xa0\xe0\xec"}, file{name: "\xef"}),
			"zip", members("", file{name: "отчёт за январь"}, file{name: "я"})},
		{"7z coder with no ID", withoutCoderID(), "7z", members("", file{name: "a", data: aLog})},
		{"Solaris ACL", forgedTar("acl", 'A', "00000000003", "acl"), "tar", members("", tree[1])},
		{"directory with a size", forgedTar("dir/", '0', "00000010000", ""), "tar", members("", tree[1])},
		{"typed directory with a size", forgedTar("dir", '5', "00000010000", ""), "tar", members("", tree[1])},
	})
}

func TestPackages(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, arrive := range arrivals {
		deb := readAll(u, arrive(fixture("a.deb")))
		expect(t, []file{deb[0], deb[len(deb)-1]}, file{name: "{debian-binary}", data: "2.0\n"}, file{name: "{data.tar.xz}{./a.log}", data: aLog})
		rpm := readAll(u, arrive(fixture("a.rpm")))
		if !strings.Contains(rpm[0].data, "in the header") || !strings.HasPrefix(fixture("a.rpm"), rpm[0].data) {
			t.Errorf("the header is %v", rpm[0])
		}
		expect(t, rpm[1:], file{name: "{}{./a.log}", data: aLog})
	}
	for _, n := range positions(sample{packed: fixture("a.rpm")}, signatureLen) {
		if got := readAll(u, regular(fixture("a.rpm")[:n])); !anyError(got) {
			t.Fatalf("cut at %d: no error in %v", n, got)
		}
	}
}

func TestDamagedZlib(t *testing.T) {
	u, packed := newUnpacker(t, Options{}), zlibbed(lines(400))
	for _, n := range positions(sample{packed: packed}, 70) {
		if got := readAll(u, regular(packed[:n]))[0]; !errors.Is(got.err, io.ErrUnexpectedEOF) || !strings.HasPrefix(lines(400), got.data) {
			t.Fatalf("cut at %d: got %v", n, got)
		}
	}
	expect(t, readAll(u, piped(packed[:len(packed)-4]+"sum?")), file{data: lines(400), err: errors.New("zlib: checksum mismatch")})
}

func TestBrotliGoesByItsName(t *testing.T) {
	u := newUnpacker(t, Options{})
	named := func(name, data string) []file {
		src := regular(data)
		src.Name = name
		return readAll(u, src)
	}
	packed := fixture("a.br")
	expect(t, named("a.log.BR", packed), file{data: aLog})
	expect(t, named("a.br.gz", gzipped(packed+"after")), file{data: aLog + "after"})
	expect(t, named("", zipped(zip.Store, file{name: "a.br", data: packed})), file{name: "{a.br}", data: aLog})
	expect(t, named("a.log", packed), file{data: packed})
	expect(t, named("example.com.br", "conex\xe3o\r\n"), file{data: "conex\xe3o\r\n"})
	for n := 4; n < len(packed); n++ {
		if got := named("a.br", packed[:n])[0]; got.err == nil || !strings.HasPrefix(aLog, got.data) {
			t.Fatalf("cut at %d: got %v", n, got)
		}
	}
}

func TestFurtherFormatsCutEverywhere(t *testing.T) {
	u := newUnpacker(t, Options{})
	for i, s := range append(sealed(), unsealed()...) {
		unnoticed := 0
		for _, n := range positions(s, signatureLen) {
			got := readAll(u, regular(s.packed[:n]))
			if !recognized(s.packed[:n]) && s.formats == "cpio" {
				continue // its first header could be a line of digits
			}
			for _, g := range got {
				isPrefix := func(w file) bool { return w.name == g.name && strings.HasPrefix(w.data, g.data) }
				isRest := g.name == "{}" && strings.HasSuffix(s.packed[:n], g.data)
				if g.data != "" && !isRest && !slices.ContainsFunc(s.want, isPrefix) {
					t.Fatalf("%s cut at %d: invented %v", s.name, n, g)
				}
			}
			if !anyError(got) && !slices.Equal(got, s.want) {
				unnoticed++
			}
		}
		const records = 6
		if i < len(sealed()) && unnoticed > 0 || s.formats != "compress" && unnoticed > records {
			t.Errorf("%s: %d cuts lose data in silence", s.name, unnoticed)
		}
	}
}

func TestWhatPrecedesACutIsKept(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, name := range []string{"lzx.cab", "mixed.cab", "mixed.zip"} {
		got := readAll(u, regular(fixture(name)[:len(fixture(name))*9/10]))[0]
		if len(got.data) < 40000 || !strings.HasPrefix(mixed(), got.data) || !errors.Is(got.err, io.ErrUnexpectedEOF) {
			t.Errorf("%s: got %v", name, got)
		}
	}
	for n := len("BZh9"); n < signatureLen; n++ {
		expect(t, readAll(u, regular(fixture("a.bz2")[:n])), file{err: errors.New("bzip2: truncated")})
	}
}

func TestChecksumsOfFurtherFormats(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, name := range []string{"stored.cab", "crc.cpio", "v4.rar"} {
		got := readAll(u, regular(strings.Replace(fixture(name), "line 7", "line 8", 1)))[0]
		if got.err == nil || !strings.Contains(got.err.Error(), "checksum mismatch") {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

func TestLimitsOfFurtherFormats(t *testing.T) {
	narrow := newUnpacker(t, Options{MaxWindow: 1 << 14})
	expect(t, readAll(narrow, regular(fixture("lzx.cab"))), refused("{mixed}", ErrMaxWindow))
	expect(t, readAll(narrow, regular(fixture("solid.rar"))), refused("", ErrMaxWindow))
	shallow, small := newUnpacker(t, Options{MaxDepth: 1}), newUnpacker(t, Options{MaxSpool: 100})
	for _, packed := range []string{fixture("mszip.cab"), fixture("v5.rar"), script + fixture("Deflate64.zip")} {
		expect(t, readAll(shallow, regular(zipped(zip.Store, file{name: "z", data: packed}))), refused("{z}", ErrMaxDepth))
		expect(t, readAll(small, piped(packed)), refused("", ErrMaxSpool))
	}
}

func TestHardLinks(t *testing.T) {
	var b bytes.Buffer
	w := tar.NewWriter(&b)
	long := strings.Repeat("n", 150)
	for _, h := range [][3]string{{long, "", longLog}, {"b", "", "old"}, {"c", "./" + long}, {"d", "b"}, {"b", "", "new"}, {"e", "c"}, {"f", "b"}, {"g", "lost"}} {
		header := &tar.Header{Name: h[0], Linkname: h[1], Size: int64(len(h[2]))}
		if h[1] != "" {
			header.Typeflag = tar.TypeLink
		}
		must(0, w.WriteHeader(header))
		must(io.WriteString(w, h[2]))
	}
	packed, u := finish(w, &b), newUnpacker(t, Options{})
	first, old, replaced := file{name: long, data: longLog}, file{name: "b", data: "old"}, file{name: "b", data: "new"}
	gone := func(name string) file { return file{name: name, err: ErrHardLink} }
	expect(t, readAll(u, regular(packed)), members("", first, old, file{name: "c", data: longLog}, file{name: "d", data: "old"},
		replaced, file{name: "e", data: longLog}, file{name: "f", data: "new"}, gone("g"))...)
	expect(t, readAll(u, piped(packed)), members("", first, old, gone("c"), gone("d"), replaced, gone("e"), gone("f"), gone("g"))...)

	hard := file{name: "hard", data: aLog}
	expect(t, readAll(u, regular(fixture("linked.cpio"))), members("", hard, tree[0], tree[1])...)
	expect(t, readAll(u, piped(fixture("linked.cpio"))), members("", hard, gone("a.log"), tree[1])...)
}

func TestPartsInParallel(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, packed := range []string{fixture("loose.7z"), script + fixture("folders.cab") + "after", fixture("locked.7z"), fixture("folders.cab")[:290]} {
		c := must(u.Open(regular(packed)))
		parts := slices.Collect(c.Parts())
		results := make([][]file, len(parts))
		var readers sync.WaitGroup
		for i, part := range parts {
			readers.Go(func() { results[i] = readContent("", part, nil) })
		}
		readers.Wait()
		closeContent(c)
		if len(parts) != 2 {
			t.Errorf("%d parts", len(parts))
		}
		want := readAll(u, regular(packed))
		expect(t, slices.Concat(results...), want...)
	}
	for _, packed := range []string{aLog, fixture("LZMA2.7z"), fixture("v5.rar"), fixture("hidden.7z"), zipped(zip.Store, tree...)} {
		c := must(u.Open(regular(packed)))
		if c.Parts() != nil {
			t.Errorf("%.10q has parts", packed)
		}
		expect(t, readContent("", c, nil), readAll(u, regular(packed))...)
	}
}

func TestDamageInAStreamIsOneError(t *testing.T) {
	packed := gzipped(tarred(tar.FormatGNU, file{name: "a", data: lines(3000)}))
	for _, cut := range []string{packed[:len(packed)/2], fixture("newc.cpio")[:400], fixture("gnu.a")[:400]} {
		got := readAll(newUnpacker(t, Options{}), piped(cut))
		if len(got) != 2 || got[1].err == nil || !errors.Is(got[0].err, got[1].err) {
			t.Errorf("got %v", got)
		}
	}
}

func TestFind(t *testing.T) {
	u := newUnpacker(t, Options{})
	c := must(u.Open(piped(zipped(zip.Deflate, tree...))))
	inner, err := must(c.Find("D/B.log")).Open()
	expect(t, readContent("", inner, err), file{data: tree[1].data})
	if _, err := c.Find("b.log"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a missing member gives %v", err)
	}
	expect(t, readContent("", c, nil), members("", tree...)...)

	c = must(u.Open(regular(tarred(tar.FormatGNU, tree...))))
	defer closeContent(c)
	if _, err := c.Find("a.log"); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a tar gives %v", err)
	}
}
