package search

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/u16find/u16find/internal/print"
	"github.com/u16find/u16find/internal/print/output"
)

// Unopened says what is told of inputs that are known to hide text.
type Unopened struct {
	Silent bool // there is no closing notice
	Strict bool // each is an error instead
}

// An opaqueKind is a kind of input whose text a search of its bytes does not see.
type opaqueKind uint8

const (
	searchable opaqueKind = iota
	pdf
	officeDocument
	e01
	wim
	iso
	otherPacking
	hardLink
	staleHive
	kindCount
)

var opaqueKinds = [kindCount]struct {
	one, many  string
	signatures []string
}{
	pdf:            {"PDF", "PDFs", nil},
	officeDocument: {"Office document whose XML gave no match", "Office documents whose XML gave no match", nil},
	e01:            {"E01 image", "E01 images", []string{"EVF\t\r\n\xff\x00", "LVF\t\r\n\xff\x00", "EVF2\r\n\x81\x00"}},
	wim:            {"WIM image", "WIM images", []string{"MSWIM\x00\x00\x00", "WLPWM\x00\x00\x00"}},
	iso:            {"ISO image", "ISO images", nil},
	otherPacking:   {"file packed in another format", "files packed in other formats", otherPackings},
	hardLink:       {"hard link whose target had gone by", "hard links whose targets had gone by", nil},
	staleHive:      {"hive with changes still in its transaction logs", "hives with changes still in their transaction logs", nil},
}

// otherPackings are the signatures of compressed formats that we have no decoder for.
var otherPackings = []string{
	"xar!\x00\x1c",           // xar, as in macOS packages
	"SZDD\x88\xf0\x27\x33",   // Microsoft's compress.exe, as in setup.ex_
	"KWAJ\x88\xf0\x27\xd1",   // its later format
	"MAM\x04",                // Windows prefetch
	"ITSF\x03\x00\x00\x00",   // compiled HTML help
	"\x89LZO\x00\r\n\x1a\n",  // lzop
	"\xff\x06\x00\x00sNaPpY", // framed Snappy
	"mozLz40\x00",            // Firefox's sessions and bookmarks
}

const (
	sectorLen = 512
	// An ISO image starts with zeros or a boot sector, and has its signature here.
	isoSignatureAt, isoSignatureLen = 32769, 5
)

// opaqueKindOf judges an input by its first sector, and by what readFurther finds at
// isoSignatureAt.
func opaqueKindOf(head []byte, readFurther func([]byte)) opaqueKind {
	// Web applications often send a BOM or blank lines before a PDF, and readers allow it.
	if bytes.HasPrefix(bytes.TrimLeft(bytes.TrimPrefix(head, []byte("\uFEFF")), " \t\r\n"), []byte("%PDF-")) {
		return pdf
	}
	for kind := range kindCount {
		for _, signature := range opaqueKinds[kind].signatures {
			if len(head) >= len(signature) && head[0] == signature[0] && string(head[:len(signature)]) == signature {
				return kind
			}
		}
	}
	if len(head) < sectorLen || !bytes.HasPrefix(head, make([]byte, 8)) && string(head[sectorLen-2:sectorLen]) != "\x55\xaa" {
		return searchable
	}
	signature := make([]byte, isoSignatureLen)
	readFurther(signature)
	if string(signature) == "CD001" || string(signature) == "BEA01" { // ISO 9660, UDF
		return iso
	}
	return searchable
}

// A sampler keeps what opaqueKindOf needs of a stream, as it is searched.
type sampler struct {
	r       io.Reader
	pos     int64
	head    [sectorLen]byte
	further [isoSignatureLen]byte
	mu      sync.Mutex // a search that stops early may leave a read under way
}

func (s *sampler) Read(p []byte) (int, error) {
	n, err := s.r.Read(p)
	s.mu.Lock()
	defer s.mu.Unlock()
	s.keep(s.head[:], 0, p[:n])
	s.keep(s.further[:], isoSignatureAt, p[:n])
	s.pos += int64(n)
	return n, err
}

// keep copies to part, which stands for the bytes from offset, what data has of them.
func (s *sampler) keep(part []byte, offset int64, data []byte) {
	if skip := offset - s.pos; skip >= 0 && skip < int64(len(data)) {
		copy(part, data[skip:])
	} else if skip < 0 && -skip < int64(len(part)) {
		copy(part[-skip:], data)
	}
}

func (s *sampler) kind() opaqueKind {
	s.mu.Lock()
	defer s.mu.Unlock()
	return opaqueKindOf(s.head[:min(s.pos, sectorLen)], func(p []byte) { copy(p, s.further[:]) })
}

// A document watches the members of an archive, which may be an Office document.
// Its XML breaks text up with markup, so a needle can be there and not match.
type document struct{ main, mimetype, content, matched atomic.Bool }

func (d *document) noteMember(path string) {
	switch path {
	case "word/document.xml", "xl/workbook.xml", "xl/workbook.bin", "ppt/presentation.xml", "visio/document.xml":
		d.main.Store(true)
	case "mimetype": // OpenDocument has these two
		d.mimetype.Store(true)
	case "content.xml":
		d.content.Store(true)
	}
}

// noteResult may be called on nil, for an input that is in no archive.
func (d *document) noteResult(found bool) {
	if d != nil && found {
		d.matched.Store(true)
	}
}

func (d *document) kind() opaqueKind {
	if !d.matched.Load() && (d.main.Load() || d.mimetype.Load() && d.content.Load()) {
		return officeDocument
	}
	return searchable
}

// unopenedTally counts the inputs for the closing notice.
type unopenedTally struct {
	mu     sync.Mutex
	counts [kindCount]int
	first  string
}

// noteUnopened records that in is of a kind that hides text, if it is.
func (r *run) noteUnopened(in *subject, kind opaqueKind) {
	switch {
	case kind == searchable:
		return
	case r.Unopened.Strict:
		r.fail(in, fmt.Errorf("not looked inside: %s%s", opaqueKinds[kind].one, preAdvice(kind != hardLink)))
		return
	case r.Unopened.Silent || r.NoMessages || r.Report == Quiet:
		return
	}
	t := &r.unopened
	t.mu.Lock()
	isFirst := t.first == ""
	t.mu.Unlock()
	// Only its turn tells whether it is the first, or whether an earlier member
	// has answered for the archive, so that one thread would not have come here.
	if (isFirst || in.total != nil) && in.out.Lead() != nil {
		return
	}
	t.mu.Lock()
	defer t.mu.Unlock()
	t.counts[kind]++
	if t.first == "" {
		t.first = in.name
	}
}

func preAdvice(helps bool) string {
	if helps {
		return "; try --pre"
	}
	return ""
}

// tellUnopened sends the closing notice, if there is anything to tell.
func (r *run) tellUnopened(out output.Writer) {
	t := &r.unopened
	t.mu.Lock()
	defer t.mu.Unlock()
	var kinds []string
	for kind, count := range t.counts {
		switch {
		case count == 1:
			kinds = append(kinds, "1 "+opaqueKinds[kind].one)
		case count > 1:
			kinds = append(kinds, fmt.Sprintf("%d %s", count, opaqueKinds[kind].many))
		}
	}
	if len(kinds) > 0 {
		out.Message(fmt.Sprintf("%s: not looked inside: %s (the first is %s); try --pre, or list them with --strict",
			r.Program, strings.Join(kinds, ", "), print.Escape(t.first)))
	}
}
