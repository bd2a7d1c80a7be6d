package unpack

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
)

type sample struct {
	name, packed, formats string
	want                  []file
}

func stream(name, packed, formats, data string) sample {
	return sample{name, packed, formats, []file{{data: data}}}
}

func stored(name, formats string, files ...file) sample {
	return sample{name, fixture(name), formats, members("", files...)}
}

// small returns a sound input of each kind, short enough to damage everywhere.
func small() []sample {
	samples := []sample{
		stream("gzip", gzipped(aLog), "gzip", aLog),
		stream("zstd", fixture("a.zst"), "zstd", aLog),
		stream("xz", fixture("a.xz"), "xz", aLog),
		stream("xz blocks", fixture("blocks.xz"), "xz", aLog),
		stream("bzip2", fixture("a.bz2"), "bzip2", aLog),
		stream("lz4", fixture("a.lz4"), "lz4", aLog),
		stream("stacked", gzipped(fixture("a.xz")), "gzip xz", aLog),
		{"tar.gz", gzipped(tarred(tar.FormatPAX, tree...)), "gzip tar", members("", tree...)},
		{"zip", zipped(zip.Deflate, tree...), "zip", members("", tree...)},
		{"zip stored", zipped(zip.Store, tree...), "zip", members("", tree...)},
		{"zip zstd", zipped(zstd.ZipMethodWinZip, tree...), "zip", members("", tree...)},
		stored("zip64.zip", "zip", tree...),
		stored("v7.tgz", "gzip tar", tree...),
	}
	for _, name := range []string{"LZMA.zip", "BZip2.zip", "XZ.zip"} {
		samples = append(samples, stored(name, "zip", tree[:2]...))
	}
	for _, name := range []string{"LZMA", "LZMA2", "PPMd", "BZip2", "Deflate", "Copy", "loose"} {
		samples = append(samples, stored(name+".7z", "7z", tree[2], tree[0], tree[1]))
	}
	return samples
}

func varied() []sample {
	long := file{name: strings.Repeat("dir/", 30) + "name", data: "x"}
	wide := file{name: strings.Repeat("é", 200), data: "y"}
	after := file{data: "after\n"}
	plainTar, plainZip := tarred(tar.FormatUSTAR, tree...), zipped(zip.Deflate, tree...)
	inner := members("{in.zip}", file{name: "a.gz", data: aLog})
	samples := []sample{
		stream("gzip members", gzipped("ab")+gzipped("")+gzipped("c"), "gzip", "abc"),
		stream("zstd frames", skippable+zstdStream("ab")+skippable+zstdStream("c")+skippable+rawFrame(10, "d"), "zstd", "abcd"),
		stream("lz4 legacy", fixture("legacy.lz4"), "lz4", aLog),
		stream("lz4 linked", fixture("linked.lz4"), "lz4", longLog),
		stream("xz long", fixture("long.xz"), "xz", longLog),
		stream("empty streams", fixture("empty.bz2")+fixture("empty.xz")+gzipped(""), "bzip2", ""),
		stream("mixed", fixture("a.bz2")+fixture("a.bz2")+fixture("a.xz")+"\x00\x00\x00\x00"+fixture("legacy.lz4")+gzipped(aLog),
			"bzip2", strings.Repeat(aLog, 5)),
		{"ustar", tarred(tar.FormatUSTAR, long), "tar", members("", long)},
		{"gnu", tarred(tar.FormatGNU, long, wide), "tar", members("", long, wide)},
		{"pax", tarred(tar.FormatPAX, wide, long), "tar", members("", wide, long)},
		{"tar without end mark", plainTar[:len(plainTar)-1024], "tar", append(members("", tree...), failed("", "tar: truncated"))},
		{"tar with half an end mark", plainTar[:len(plainTar)-512], "tar", members("", tree...)},
		{"whole gzip of a tar without end mark", gzipped(plainTar[:len(plainTar)-1024]), "gzip tar", members("", tree...)},
		{"joined tars", plainTar + plainTar, "tar", members("", slices.Concat(tree, tree)...)},
		{"after tar", plainTar + after.data, "tar", members("", append(tree[:3:3], after)...)},
		{"after tar.gz", gzipped(plainTar) + after.data, "gzip tar", members("", append(tree[:3:3], after)...)},
		{"after zip", plainZip + longLog, "zip", members("", append(tree[:3:3], file{data: longLog})...)},
		{"padded zip", plainZip + strings.Repeat("\x00", 70000), "zip", members("", tree...)},
		{"joined zips", plainZip + plainZip, "zip", append(members("", tree...), members("{}", tree...)...)},
		{"joined zip64s", fixture("zip64.zip") + fixture("zip64.zip"), "zip", append(members("", tree...), members("{}", tree...)...)},
		{"after 7z", fixture("empty.7z") + after.data, "7z", members("", after)},
		{"empty zip", zipped(zip.Store), "zip", nil},
		{"empty tar", tarred(tar.FormatGNU), "tar", nil},
		{"CP437 name", zipped(zip.Store, file{name: "\x81ber\xff"}), "zip", members("", file{name: "über\u00a0"})},
		{"nested", zstdStream(tarred(tar.FormatGNU, file{name: "in.zip", data: zipped(zip.Deflate, file{name: "a.gz", data: gzipped(aLog)})})),
			"zstd tar", inner},
		{"7z in zip", zipped(zip.Store, file{name: "in", data: fixture("LZMA2.7z")}), "zip", members("{in}", tree[2], tree[0], tree[1])},
		stored("empty.7z", "7z"),
		stored("code-BCJ.7z", "7z", file{name: "code", data: code()}),
		stored("code-BCJ2.7z", "7z", file{name: "code", data: code()}),
		stored("locked.zip", "zip", failed("a.log", "zip: encrypted"), tree[1]),
		stored("locked.7z", "7z", tree[1], failed("a.log", "7z: encrypted")),
		stored("PPMd.zip", "zip", failed("a.log", "zip: unsupported compression method 98 (PPMd)"), tree[1]),
		{"hidden.7z", fixture("hidden.7z"), "7z", []file{failed("", "7z: header: encrypted")}},
	}
	for _, filter := range []string{"x86", "powerpc", "arm", "armthumb", "sparc", "arm64", "delta"} {
		samples = append(samples, stream(filter, fixture("code-"+filter+".xz"), "xz", code()))
	}
	for _, form := range []string{"gnu", "0.0", "0.1", "1.0"} {
		samples = append(samples, stored("sparse-"+form+".tgz", "gzip tar", file{name: "sparse", data: sparse()}, tree[0]))
	}
	for _, s := range small()[:6] {
		for _, tail := range []string{"B", "BZ", "after\n", "\x00a\x00\n"} {
			samples = append(samples, stream(s.name+" and more", s.packed+tail, s.formats, aLog+tail))
		}
		samples = append(samples, stream(s.name+" padded", s.packed+"\x00\x00\x00\x00\x00", s.formats, aLog))
	}
	return samples
}

func TestFormats(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, s := range slices.Concat(small(), varied(), further()) {
		for how, arrive := range arrivals {
			t.Run(s.name+"/"+how, func(t *testing.T) {
				if !recognized(s.packed) {
					t.Error("not sniffed")
				}
				c := must(u.Open(arrive(s.packed)))
				if got := strings.Join(c.Formats(), " "); got != s.formats {
					t.Errorf("formats are %q, want %q", got, s.formats)
				}
				closeContent(c)
				expect(t, readAll(u, arrive(s.packed)), s.want...)
			})
		}
	}
}

func TestPlainComesBackWhole(t *testing.T) {
	u := newUnpacker(t, Options{})
	for _, text := range []string{
		"", "B", "\x1f", "\x1f\x8b", "\x1f\x8b\x08 text", "BZh9 error\n", "BZh91AY&SY is how bzip2 starts\n", "PK", "PK\x03\x04 then words",
		"7z a x.7z\n", "P*M\x18 and words", aLog, strings.Repeat("0", 2000), strings.Repeat("\x00", 2000),
		"!<arch>\n", "!<arch>\nis how ar starts\n", "070701" + strings.Repeat("0", 600), "0707070\n", "LZIP is a format\n", "MSCF is how a cabinet starts\n",
		"x^2 + y^2\n", "x^", "HKCU\\Software\\\xcf\xf0\xe8\xec\xe5\xf0\r\n" + aLog, "HKR,,\xb2\xe2\xca\xd4\n", "80,\xe9t\xe9\n" + aLog, "hb\x00" + aLog,
		"Rar!\n", "]\x00\n\x00" + aLog, "]\x00\x00\x00@\x00\x00\x00a\x00\x00\x00b\x00\x00\x00", "\xc7\x71" + aLog, "BZh91AY&SY\n",
		strings.Repeat(" ", 257) + "ustar\x0000" + aLog,
	} {
		if recognized(text) {
			t.Errorf("%.20q is recognized", text)
		}
		for _, arrive := range arrivals {
			expect(t, readAll(u, arrive(text)), file{data: text})
		}
	}
}

func TestZstdDictionaries(t *testing.T) {
	samples := [][]byte{[]byte(lines(300)), []byte(longLog[:999] + aLog)}
	trained := must(zstd.BuildDict(zstd.BuildDictOptions{ID: 77, Contents: samples, History: []byte(aLog), Offsets: [3]int{1, 4, 8}}))
	packed := zstdStream(aLog, zstd.WithEncoderDict(trained))
	raw := zstdStream(aLog, zstd.WithEncoderDictRaw(0, []byte(aLog)))

	u := newUnpacker(t, Options{ZstdDicts: [][]byte{trained, []byte(aLog)}, Threads: 2})
	expect(t, readAll(u, regular(packed+raw+packed)), file{data: aLog + aLog + aLog})
	expect(t, readAll(newUnpacker(t, Options{}), regular(packed)), file{err: errors.New("needs dictionary 77")})
	if _, err := New(Options{ZstdDicts: [][]byte{trained[:20]}}); err == nil || !strings.Contains(err.Error(), "zstd dictionary") {
		t.Errorf("a broken dictionary gives %v", err)
	}
}
