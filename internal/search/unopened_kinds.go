package search

import (
	"bytes"
	"encoding/binary"
	"io"
	"strings"

	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/input/packed/archive"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// An opaqueKind is a kind of input whose text a search of its bytes does not see.
type opaqueKind uint8

// The kinds, in the order of the notice.
const (
	searchable opaqueKind = iota
	pdf
	officeDocument
	rtf
	mail
	messageBody
	macros
	e01
	wim
	iso
	dmg
	squashfs
	appImage
	qcow2
	vmdk
	vhdx
	nsis
	parquet
	avro
	journal
	androidBackup
	lzh
	arj
	otherPacking
	hardLink
	staleHive
	damagedArchive
	kindCount
)

// The options that reach an input's text.
const (
	usePre  = "--pre"
	useAlso = "--also all"
)

// opaqueKinds describes each kind. Those that need --pre are binary.
var opaqueKinds = [kindCount]struct{ one, many, advice string }{
	pdf:            {"PDF", "PDFs", usePre},
	officeDocument: {"Office document whose XML gave no match", "Office documents whose XML gave no match", usePre},
	rtf:            {"RTF document that gave no match", "RTF documents that gave no match", useAlso},
	mail:           {"mail file with encoded parts", "mail files with encoded parts", useAlso},
	messageBody:    {"Outlook message's compressed body", "Outlook messages' compressed bodies", usePre},
	macros:         {"VBA project", "VBA projects", usePre},
	e01:            {"E01 image", "E01 images", usePre},
	wim:            {"WIM image", "WIM images", usePre},
	iso:            {"ISO image", "ISO images", usePre},
	dmg:            {"dmg image", "dmg images", usePre},
	squashfs:       {"squashfs image", "squashfs images", usePre},
	appImage:       {"AppImage", "AppImages", usePre},
	qcow2:          {"qcow2 image", "qcow2 images", usePre},
	vmdk:           {"VMDK image", "VMDK images", usePre},
	vhdx:           {"VHDX image", "VHDX images", usePre},
	nsis:           {"NSIS installer", "NSIS installers", usePre},
	parquet:        {"Parquet file", "Parquet files", usePre},
	avro:           {"Avro file", "Avro files", usePre},
	journal:        {"systemd journal", "systemd journals", usePre},
	androidBackup:  {"Android backup", "Android backups", usePre},
	lzh:            {"LZH archive", "LZH archives", usePre},
	arj:            {"ARJ archive", "ARJ archives", usePre},
	otherPacking:   {"file packed in another format", "files packed in other formats", usePre},
	hardLink:       {"hard link whose target had gone by", "hard links whose targets had gone by", ""},
	staleHive:      {"hive with changes still in its transaction logs", "hives with changes still in their transaction logs", ""},
	damagedArchive: {"damaged or encrypted archive", "damaged or encrypted archives", ""},
}

// signatures lists the kinds that are known by their first bytes. Where text
// could start so too, confirm must accept the head.
var signatures = [...]struct {
	start   string
	kind    opaqueKind
	confirm func(head []byte) bool
}{
	{`{\rtf`, rtf, nil},
	{"EVF\t\r\n\xff\x00", e01, nil},
	{"LVF\t\r\n\xff\x00", e01, nil},
	{"EVF2\r\n\x81\x00", e01, nil},
	{"MSWIM\x00\x00\x00", wim, nil},
	{"WLPWM\x00\x00\x00", wim, nil},
	{"QFI\xfb", qcow2, hasZero},
	{"KDMV", vmdk, hasZero},
	{"COWD", vmdk, hasZero},
	{"vhdxfile", vhdx, hasZero},
	{"PAR1", parquet, hasZero},
	{"PARE", parquet, func(head []byte) bool { return hasZero(head) && packed.LooksBinary(head) }},
	{"Obj\x01", avro, nil},
	{"LPKSHHRH", journal, hasZero},
	{"ANDROID BACKUP\n", androidBackup, nil},
	{"\x60\xea", arj, isArj},
	{"xar!\x00\x1c", otherPacking, nil},           // xar, as in macOS packages
	{"SZDD\x88\xf0\x27\x33", otherPacking, nil},   // Microsoft's compress.exe, as in setup.ex_
	{"KWAJ\x88\xf0\x27\xd1", otherPacking, nil},   // its later format
	{"MAM\x04", otherPacking, nil},                // Windows prefetch
	{"ITSF\x03\x00\x00\x00", otherPacking, nil},   // compiled HTML help
	{"\x89LZO\x00\r\n\x1a\n", otherPacking, nil},  // lzop
	{"\xff\x06\x00\x00sNaPpY", otherPacking, nil}, // framed Snappy
	{"mozLz40\x00", otherPacking, nil},            // Firefox's sessions and bookmarks
	{"zlb\x1a", otherPacking, nil},                // Inno Setup, after its program
	{"idska32\x1a", otherPacking, nil},            // its further disks
}

const (
	sectorLen = 512
	// An ISO image starts with zeros or a boot sector, and has its signature here.
	isoSignatureAt, isoSignatureLen = 32769, 5
)

// opaqueKindOf judges an input by its first sector. It reads on only in binary
// data. For mail it does not look for encoded parts.
func opaqueKindOf(head []byte, at io.ReaderAt, size int64) opaqueKind {
	if kind := kindByHead(head); kind != searchable {
		return kind
	}
	if image := archive.ImageSize(at, head); image > 0 {
		return kindAfterProgram(peek(at, image, min(size-image, sectorLen)))
	}
	startsDisk := len(head) >= sectorLen && (hasPrefix(head, "\x00\x00\x00\x00\x00\x00\x00\x00") || hasPrefix(head[sectorLen-2:], "\x55\xaa"))
	if startsDisk {
		if signature := string(peek(at, isoSignatureAt, isoSignatureLen)); signature == "CD001" || signature == "BEA01" { // ISO 9660, UDF
			return iso
		}
	}
	if startsDisk || packed.LooksBinary(head) {
		return kindByEnd(at, size)
	}
	return searchable
}

func kindByHead(head []byte) opaqueKind {
	if len(head) == 0 {
		return searchable
	}
	for i := range signatures {
		if s := &signatures[i]; head[0] == s.start[0] && hasPrefix(head, s.start) && (s.confirm == nil || s.confirm(head)) {
			return s.kind
		}
	}
	// Web applications often send a BOM or blank lines before a PDF, and readers allow it.
	switch text := bytes.TrimPrefix(head, []byte("\uFEFF")); {
	case hasPrefix(bytes.TrimLeft(text, " \t\r\n"), "%PDF-"):
		return pdf
	case magic.Squashfs(head):
		return squashfs
	case isLzh(head):
		return lzh
	case startsMail(text):
		return mail
	}
	return searchable
}

// kindOfStream judges a member of a compound file, given its first bytes. Of a VBA
// project's streams only the directory counts, since there is one for all its modules.
func kindOfStream(path string, head []byte) opaqueKind {
	const methodAt = 8
	switch path = "/" + strings.ToUpper(path); {
	case strings.HasSuffix(path, "/VBA/DIR"):
		return macros
	case strings.HasSuffix(path, "/__SUBSTG1.0_10090102") && len(head) > methodAt && hasPrefix(head[methodAt:], "LZFu"):
		return messageBody
	}
	return searchable
}

func kindAfterProgram(overlay []byte) opaqueKind {
	switch kind := kindByHead(overlay); {
	case magic.Nsis(overlay):
		return nsis
	case kind == squashfs:
		return appImage
	case opaqueKinds[kind].advice == usePre:
		return kind
	}
	return searchable
}

// kindByEnd knows a dmg, whose header is its last sector.
func kindByEnd(at io.ReaderAt, size int64) opaqueKind {
	const signature = "koly\x00\x00\x00\x04"
	if size >= sectorLen && string(peek(at, size-sectorLen, int64(len(signature)))) == signature {
		return dmg
	}
	return searchable
}

// peek returns up to n bytes. The search reports any error.
func peek(at io.ReaderAt, offset, n int64) []byte {
	if n <= 0 {
		return nil
	}
	b := make([]byte, n)
	got, _ := at.ReadAt(b, offset)
	return b[:got]
}

func hasPrefix(b []byte, prefix string) bool {
	return len(b) >= len(prefix) && string(b[:len(prefix)]) == prefix
}

func hasZero(head []byte) bool { return bytes.IndexByte(head, 0) >= 0 }

// isLzh looks for the method, such as "-lh5-", and the header's level.
func isLzh(head []byte) bool {
	const levelAt, lastLevel = 20, 3
	return len(head) > levelAt && (hasPrefix(head[2:], "-lh") || hasPrefix(head[2:], "-lz")) && head[6] == '-' && head[levelAt] <= lastLevel
}

// isArj checks the size of the first header, and that of its fixed part.
func isArj(head []byte) bool {
	const leastFixed, most = 30, 2600
	if len(head) < leastFixed {
		return false
	}
	size, fixed := int(binary.LittleEndian.Uint16(head[2:])), int(head[4])
	return leastFixed <= fixed && fixed <= size && size <= most && hasZero(head)
}
