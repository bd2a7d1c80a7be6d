package unpack

import (
	"archive/tar"
	"archive/zip"
	"slices"
	"strings"
	"testing"

	"github.com/u16find/u16find/internal/input/packed"
)

func BenchmarkRead(b *testing.B) {
	text := lines(1 << 20)
	const frame = 1 << 20
	buf := make([]byte, 256<<10)
	for _, s := range []sample{
		stream("gzip", gzipped(text), "", text),
		stream("zstd", zstdStream(text), "", text),
		stream("zstd frames", strings.Repeat(zstdStream(text[:frame]), 16), "", text[:16*frame]),
	} {
		b.Run(s.name, func(b *testing.B) {
			u := newUnpacker(b, Options{})
			b.SetBytes(int64(len(s.want[0].data)))
			b.ReportAllocs()
			for b.Loop() {
				c := must(u.Open(regular(s.packed)))
				for err := error(nil); err == nil; {
					_, err = c.Read(buf)
				}
				closeContent(c)
			}
		})
	}
}

func BenchmarkThousandMembers(b *testing.B) {
	files := slices.Repeat(tree[:1], 1000)
	for name, packed := range map[string]string{"tar": tarred(tar.FormatUSTAR, files...), "zip": zipped(zip.Deflate, files...)} {
		b.Run(name, func(b *testing.B) {
			u := newUnpacker(b, Options{})
			b.ReportAllocs()
			for b.Loop() {
				readAll(u, regular(packed))
			}
		})
	}
}

// BenchmarkRecognize is what every plain file pays.
func BenchmarkRecognize(b *testing.B) {
	src, head := regular(aLog), []byte(aLog[:packed.HeadLen])
	src.Name, src.Volumes = "logs/2024/server.log", true
	for b.Loop() {
		packed.Recognize(src.At, src.Size, head, "a.log", true)
	}
}
