package search

import (
	"io"

	"github.com/u16find/u16find/internal/input"
	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/walk"
)

// peeker reads the worker's open file at any offset. It sets nothing up until
// it is asked, which for ordinary text is never.
type peeker worker

func (p *peeker) ReadAt(b []byte, offset int64) (int, error) {
	if p.loaded != nil {
		if n := copy(b, p.loaded[min(offset, int64(len(p.loaded))):]); n < len(b) {
			return n, io.EOF
		}
		return len(b), nil
	}
	_, at, _ := p.file.Packed(input.MapNever)
	return at.ReadAt(b, offset)
}

// needsUnpacking reports whether the open file is for searchPacked. If not,
// and it is of a kind that hides text, that is noted.
func (w *worker) needsUnpacking(in *subject, data input.Data, head []byte) bool {
	if w.Unpacker == nil {
		return false
	}
	if data.Live || in.onDisk && w.volumes.has(in.name) {
		return true
	}
	if w.Searcher.FormatOf(head) != nil { // an archive among its values is not what it is
		return false
	}
	// The head is in the worker's buffer. If the data is too, it is not a mapping.
	w.loaded = nil
	if data.Reader == nil && len(data.Bytes) > 0 && len(head) > 0 && &data.Bytes[0] == &head[0] {
		w.loaded = data.Bytes
	}
	at := (*peeker)(w)
	if packed.Recognize(at, w.file.Size(), head, in.name, in.onDisk) {
		return true
	}
	if in.choice == walk.Search {
		// The search reports any error.
		w.noteUnopened(in, opaqueKindOf(head, func(p []byte) { _, _ = at.ReadAt(p, isoSignatureAt) }))
	}
	return false
}
