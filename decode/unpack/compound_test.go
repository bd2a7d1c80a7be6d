package unpack

import (
	"archive/zip"
	"encoding/binary"
	"errors"
	"io"
	"slices"
	"strings"
	"testing"
	"unicode/utf16"
)

const chainEnd, noSector = 0xfffffffe, 0xffffffff

// A compoundWriter lays out a compound file, with its table and directory first.
type compoundWriter struct {
	size        int // of a sector
	data, mini  []byte
	links       []uint32
	miniLinks   []uint32
	directory   []byte
	directoryAt int
}

// place adds data to a space of sectors as one chain, which it lays out backwards.
func place(space *[]byte, links *[]uint32, size int, data []byte) (start uint32) {
	start = chainEnd
	for _, sector := range slices.Backward(slices.Collect(slices.Chunk(data, size))) {
		*space = append(append(*space, sector...), make([]byte, size-len(sector))...)
		*links, start = append(*links, start), uint32(len(*links))
	}
	return start
}

func (w *compoundWriter) entry(name string, kind byte, right, child, start uint32, size int) {
	e := make([]byte, 128)
	must(binary.Encode(e, binary.LittleEndian, utf16.Encode([]rune(name))))
	e[64], e[66] = byte(2*len([]rune(name))+2), kind
	must(binary.Encode(e[68:], binary.LittleEndian, []uint32{noSector, right, child}))
	must(binary.Encode(e[116:], binary.LittleEndian, []uint32{start, uint32(size)}))
	w.directory = append(w.directory, e...)
}

func linkBytes(links []uint32, size int) []byte {
	b := must(binary.Append(nil, binary.LittleEndian, links))
	return append(b, strings.Repeat("\xff", size-len(b))...)
}

// compound writes the first file at the top, and the others in a storage named d.
func compound(shift int, files ...file) (packed []byte, w *compoundWriter) {
	w = &compoundWriter{size: 1 << shift}
	total := 0
	for _, f := range files {
		total += len(f.data)
	}
	perSector := w.size / 4
	tables := (total/w.size+30)/(perSector-2) + 1
	w.data, w.links = make([]byte, (tables+1)*w.size), slices.Repeat([]uint32{0xfffffffd}, tables+1) // and one further list
	for i, f := range files {
		space, links, size := &w.data, &w.links, w.size
		if len(f.data) < 4096 {
			space, links, size = &w.mini, &w.miniLinks, 64
		}
		right := uint32(i + 2)
		if i == 0 {
			right = uint32(len(files) + 1)
		} else if i == len(files)-1 {
			right = noSector
		}
		w.entry(strings.TrimPrefix(f.name, "d/"), 2, right, noSector, place(space, links, size, []byte(f.data)), len(f.data))
	}
	w.entry("d", 1, noSector, 2, 0, 0)
	streams := w.directory
	w.directory = nil
	w.entry("Root Entry", 5, noSector, 1, place(&w.data, &w.links, w.size, w.mini), len(w.mini))
	miniTable := place(&w.data, &w.links, w.size, linkBytes(w.miniLinks, w.size))
	directory := place(&w.data, &w.links, w.size, append(w.directory, streams...))
	w.directoryAt = int(directory+1) * w.size

	const listed = 109
	list := slices.Repeat([]uint32{noSector}, listed+perSector)
	for i := range tables {
		list[i] = uint32(i)
	}
	copy(w.data, linkBytes(w.links, tables*w.size))
	copy(w.data[tables*w.size:], linkBytes(list[listed:], w.size))
	header := make([]byte, w.size)
	copy(header, "\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
	must(binary.Encode(header[24:], binary.LittleEndian, []uint16{0x3e, uint16(shift / 3), 0xfffe, uint16(shift), 6}))
	must(binary.Encode(header[44:], binary.LittleEndian, append([]uint32{uint32(tables), directory, 0, 4096, miniTable, 1, uint32(tables), 1}, list[:listed]...)))
	return append(header, w.data...), w
}

// streamsOf reads a compound file, and sets apart the bytes that are in no stream.
func streamsOf(t *testing.T, src Source) (streams []file, rest string) {
	t.Helper()
	for _, f := range readAll(newUnpacker(t, Options{}), src) {
		if f.name == "{}" {
			rest += f.data
		} else {
			streams = append(streams, f)
		}
	}
	return streams, rest
}

func TestCompoundFile(t *testing.T) {
	files := []file{{name: "\x05Отчёт䅀", data: lines(600)}, {name: "d/a.log", data: aLog}, {name: "d/empty"}, {name: "d/edge", data: longLog[:4096]}}
	for _, shift := range []int{9, 12} {
		packed, w := compound(shift, files...)
		const deleted = "a sector that is free"
		whole := string(packed) + deleted
		for _, arrive := range arrivals {
			streams, rest := streamsOf(t, arrive(whole))
			expect(t, streams, members("", files...)...)
			if len(rest) != len(whole) || !strings.HasSuffix(rest, deleted) || strings.Contains(rest, "line") || rest[w.directoryAt:][:4] != "R\x00o\x00" {
				t.Errorf("with sectors of %d bytes, the rest is %q", w.size, strings.ReplaceAll(rest, "\x00", ""))
			}
		}
	}
}

func TestCompoundFileWithALongTable(t *testing.T) {
	files := []file{{name: "long", data: strings.Repeat(longLog, 44)}, tree[1]}
	packed, _ := compound(9, files...)
	streams, _ := streamsOf(t, regular(string(packed)))
	expect(t, streams, members("", files...)...)
}

func TestInstaller(t *testing.T) {
	u, msi := newUnpacker(t, Options{}), fixture("a.msi")
	for prefix, packed := range map[string]string{"": msi, "{in}": zipped(zip.Deflate, file{name: "in", data: msi}), "{}": peProgram() + noise(99) + msi + gzipped("x")} {
		for _, arrive := range []func(string) Source{regular, piped} {
			got := readAll(u, arrive(packed))
			named := func(name string) bool {
				return slices.ContainsFunc(got, func(f file) bool { return f.name == prefix+name })
			}
			if anyError(got) || !slices.Contains(got, file{name: prefix + "{data.cab}{a.log}", data: aLog}) || !named("{!_StringData}") || !named("{\x05SummaryInformation}") {
				t.Errorf("got %v", got)
			}
		}
	}
}

func TestDocumentWithAPassword(t *testing.T) {
	packed, _ := compound(9, file{name: "EncryptedPackage", data: aLog}, tree[1])
	streams, _ := streamsOf(t, regular(string(packed)))
	expect(t, streams, members("", file{name: "EncryptedPackage", err: ErrEncrypted}, tree[1])...)
}

func TestCompoundFileThatLies(t *testing.T) {
	long := file{name: "long", data: lines(600)}
	sound, w := compound(9, long, tree[1])
	start := binary.LittleEndian.Uint32(sound[w.directoryAt+128+116:])
	firstLink, padded := 512+4*int(start), long.data+strings.Repeat("\x00", -len(long.data)&511)
	badChain, badDirectory := errors.New("corrupt chain"), file{err: errors.New("corrupt directory")}
	for name, c := range map[string]struct {
		at    int
		value uint32
		want  []file
	}{
		"cycle of sectors":    {firstLink, start, members("", file{"long", long.data[:512], badChain}, tree[1])},
		"sector past the end": {firstLink, 1 << 30, members("", file{"long", long.data[:512], io.ErrUnexpectedEOF}, tree[1])},
		"huge stream":         {w.directoryAt + 128 + 120, 1<<32 - 1, members("", file{"long", padded, badChain}, tree[1])},
		"huge table":          {44, 1<<32 - 1, members("", long, tree[1])},
		"cycle of storages":   {w.directoryAt + 3*128 + 76, 3, append(members("", long, file{name: "b.log", data: tree[1].data}), badDirectory)},
		"no directory":        {48, chainEnd, []file{badDirectory}},
	} {
		t.Run(name, func(t *testing.T) {
			packed := slices.Clone(sound)
			binary.LittleEndian.PutUint32(packed[c.at:], c.value)
			streams, rest := streamsOf(t, regular(string(packed)))
			expect(t, streams, c.want...)
			const last = "line 600: error\n"
			if !strings.Contains(streams[0].data+rest, last) {
				t.Error("the end of the stream is lost")
			}
		})
	}
}

func TestCompoundFileCutOrChangedEverywhere(t *testing.T) {
	msi := fixture("a.msi")
	for _, n := range positions(sample{packed: msi}, 32) {
		if n%7 != 0 { // a sample keeps the test quick
			continue
		}
		if got, _ := streamsOf(t, regular(msi[:n])); !anyError(got) {
			t.Fatalf("cut at %d: no error in %v", n, got)
		}
		got, _ := streamsOf(t, regular(msi[:n]+string([]byte{msi[n] ^ 1<<(n%8)})+msi[n+1:]))
		if slices.ContainsFunc(got, func(f file) bool { return f.err != nil && strings.Contains(f.err.Error(), "runtime error") }) {
			t.Fatalf("changed at %d: got %v", n, got)
		}
	}
}
