package search

import (
	"bufio"
	"io"
	"iter"
	"sync/atomic"

	"github.com/u16find/u16find/decode/unpack"
	"github.com/u16find/u16find/internal/render/office"
)

// A document watches the members of an archive, which may be an Office document.
type document struct {
	office  *office.Package // nil unless its members may be rendered
	strings *unpack.Member  // its shared strings, which wait for its sheets

	// Markup that is not rendered breaks text up, so a needle can be there and not match.
	unrendered, mimetype, content, matched atomic.Bool
}

func (r *run) newDocument(archive *unpack.Content) *document {
	if formats := archive.Formats(); formats[len(formats)-1] != "zip" || !r.Searcher.Renders() {
		return new(document)
	}
	return &document{office: &office.Package{Open: func(path string) (io.ReadCloser, error) {
		m, err := archive.Find(path)
		if err != nil {
			return nil, err
		}
		return m.Open()
	}}}
}

// members lists an archive, but for the member that searchSharedStrings is for.
func (d *document) members(archive *unpack.Content) iter.Seq[member] {
	return func(yield func(member) bool) {
		for m, err := range archive.Members() {
			if err == nil && d.office != nil && d.strings == nil && office.IsSharedStrings(m.Path()) {
				d.strings = m
			} else if !yield(member{Member: m, err: err}) {
				return
			}
		}
	}
}

// searchSharedStrings searches what the rows of a workbook have not shown of its strings.
func (w *worker) searchSharedStrings(archive *subject) error {
	if m := archive.document.strings; m != nil {
		return w.searchMember(*archive, member{Member: m, isStrings: true}, archive.out)
	}
	return nil
}

// chooseFormat sets the format of a member, and returns what is to be read in place of data.
func (w *worker) chooseFormat(in *subject, data io.Reader) io.Reader {
	d := in.document
	switch {
	case d == nil:
		return data
	case in.isStrings:
		// How far a search that stops at a match has read ahead depends on threads.
		stops := w.MaxCount >= 0 || w.Report == NameIfAny || w.Report == NameIfNone || w.Report == Quiet
		var err error
		if in.format, err = d.office.SharedStrings(!stops || !d.matched.Load()); err != nil {
			w.fail(in, err)
		}
	case d.office != nil && office.MayRender(in.path):
		buffered := bufio.NewReaderSize(data, office.HeadLen)
		head, _ := buffered.Peek(office.HeadLen) // the search meets any error again
		in.format, data = d.office.Format(in.path, head), buffered
	}
	d.noteMember(in.path, in.format != nil)
	return data
}

func (d *document) noteMember(path string, rendered bool) {
	var hides bool
	switch path {
	case "word/document.xml", "xl/workbook.bin", "visio/document.xml":
		hides = !rendered
	case "xl/workbook.xml", "ppt/presentation.xml": // their text is in other members
		hides = d.office == nil
	case "mimetype": // OpenDocument has these two
		d.mimetype.Store(true)
	case "content.xml":
		d.content.Store(!rendered)
	}
	if hides {
		d.unrendered.Store(true)
	}
}

// noteResult records whether the search of in has found anything.
func (in *subject) noteResult(found bool) {
	in.found = found
	if in.document != nil && found {
		in.document.matched.Store(true)
	}
}

func (d *document) kind() opaqueKind {
	if !d.matched.Load() && (d.unrendered.Load() || d.mimetype.Load() && d.content.Load()) {
		return officeDocument
	}
	return searchable
}
