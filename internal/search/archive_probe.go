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
	_, at, size := p.file.Packed(input.MapNever)
	// The end of a binary file is asked for a zip's last record and for a dmg's.
	if start := max(size-sectorLen, 0); offset >= start && offset+int64(len(b)) <= size {
		if p.tail == nil {
			p.tail = peek(at, start, size-start)
		}
		if int64(len(p.tail)) == size-start {
			return copy(b, p.tail[offset-start:]), nil
		}
	}
	return at.ReadAt(b, offset)
}

// needsUnpacking reports whether the open file is for searchPacked. It also
// sets in.opaque.
func (w *worker) needsUnpacking(in *subject, data input.Data, head []byte) bool {
	if w.Unpacker == nil {
		return false
	}
	if w.UnpacksBySuffix {
		return hasCompressedSuffix(in.name)
	}
	if data.Live || in.onDisk && w.volumes.has(in.name) {
		return true
	}
	if w.Searcher.FormatOf(head) != nil { // an archive among its values is not what it is
		return false
	}
	// The head is in the worker's buffer. If the data is too, it is not a mapping.
	w.loaded, w.tail = nil, nil
	if data.Reader == nil && len(data.Bytes) > 0 && len(head) > 0 && &data.Bytes[0] == &head[0] {
		w.loaded = data.Bytes
	}
	at := (*peeker)(w)
	isPacked := packed.Recognize(at, w.file.Size(), head, in.name, in.onDisk)
	switch {
	case in.choice != walk.Search:
	case isPacked: // a dmg starts with its first compressed block
		in.opaque = kindByEnd(at, w.file.Size())
	default:
		in.opaque = opaqueKindOf(head, at, w.file.Size())
	}
	return isPacked
}

// noteUnopenedFile is noteUnopened for the open file, once it has been searched.
func (w *worker) noteUnopenedFile(in *subject) {
	if in.opaque != mail || w.Unopened.tells(mail, in.found) && hasEncodedParts(io.NewSectionReader((*peeker)(w), 0, w.file.Size())) {
		w.noteUnopened(in, in.opaque)
	}
}
