package archive

import (
	"bytes"
	"errors"
	"io"
	"strconv"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// Chance can start a stream, and fill one stored block, but it goes no further.
const chanceReach = 64 << 10

// overlayFormat returns a format that lists the parts of an input, and the bytes
// between them. It has no signature of its own, and so no row in [Formats].
func overlayFormat(head []byte, name string) *Format {
	format := &Format{Kind: magic.Kind{Name: "overlay"}, Access: Independent}
	if bytes.HasPrefix(head, []byte("#!")) {
		format.Name = "script"
	}
	format.Open = func(src *Source) (Reader, error) {
		r := &overlayReader{finder: newFinder(src.At, src.Size, src.Volumes[0].Head(), name), decoder: src.Decoder}
		r.ahead, r.found = r.first()
		return r, nil
	}
	return format
}

type overlayReader struct {
	*finder
	decoder  *Decoder
	listed   int64 // where the last entry ended
	ahead    part  // the next one after that, if found
	found    bool
	measured bool // ahead is certain, and has its end
	damaged  bool // its end is only where it cannot be read further
	payloads int
}

func (r *overlayReader) Next() (Entry, error) {
	for r.found && !r.measured {
		if r.measured = r.measure(&r.ahead); !r.measured {
			// What has been decoded far is not tried again, or nested streams would take quadratic time.
			r.ahead, r.found = r.next(max(r.ahead.start+1, r.ahead.end-chanceReach))
		}
	}
	start, end := r.listed, r.size
	if r.found {
		end = r.ahead.start
	}
	r.listed = end
	if between, err := Unnamed(r.at, start, end); !codec.IsEOF(err) || !r.found {
		between.Verbatim = true
		return between, err
	}
	p := r.ahead
	entry := section(r.at, p.start, p.end)
	if r.damaged { // so that its reader finds the same cause
		entry = section(r.at, p.start, r.size)
	}
	// An archive's members have names; other data needs one to be told from the rest.
	if p.stream != nil && !r.holdsArchive(p) {
		entry.Name = "payload"
		if r.payloads++; r.payloads > 1 {
			entry.Name += strconv.Itoa(r.payloads)
		}
	}
	r.listed, r.measured, r.damaged = p.end, false, false
	r.ahead, r.found = r.next(p.end)
	return entry, nil
}

// measure finds the end of a part whose headers do not give it, by reading it.
// It reports whether it is a part at all.
func (r *overlayReader) measure(p *part) bool {
	defer r.decoder.Idle()
	switch {
	case p.stream != nil:
		return r.measureStream(p)
	case p.archive.Access == Streamed && p.archive.extent == nil:
		p.end = p.start + r.measureArchive(p)
	}
	return true
}

func (r *overlayReader) measureStream(p *part) bool {
	// The usual installer has one stream, which need not be decoded twice.
	if p.adjoins {
		if _, more := r.next(p.start + 1); !more {
			return true
		}
	}
	stored, decoded, err := r.decoder.kit().Measure(p.stream, r.rest(p))
	p.end = p.start + max(stored, 1)
	// Pictures hold zlib streams in pieces, so only a whole one counts.
	cut := errors.Is(err, io.ErrUnexpectedEOF) && decoded > 0
	isPart := err == nil || p.adjoins || codec.IsFinal(err) || p.stream.Name != "zlib" && (cut || decoded > chanceReach)
	r.damaged = isPart && err != nil
	return isPart
}

// measureArchive returns the size of a Streamed archive. A damaged one takes all that follows.
func (r *overlayReader) measureArchive(p *part) int64 {
	reader, err := p.archive.Open(&Source{In: r.rest(p), Decoder: r.decoder})
	end := r.size - p.start
	for err == nil {
		var entry Entry
		if entry, err = reader.Next(); err == nil && entry.Name == "" {
			if s, ok := reader.(interface{ offset() int64 }); ok {
				end = s.offset()
			}
		}
	}
	if !codec.IsEOF(err) {
		return r.size - p.start
	}
	return end
}

func (r *overlayReader) rest(p *part) *io.SectionReader {
	return io.NewSectionReader(r.at, p.start, r.size-p.start)
}

func (r *overlayReader) holdsArchive(p part) bool {
	defer r.decoder.Idle()
	head := make([]byte, magic.Len)
	data := r.decoder.kit().Streams(io.NewSectionReader(r.at, p.start, p.end-p.start), nil)
	n, _ := io.ReadFull(data, head) // whoever opens the entry meets the error again
	inner, _ := sniffPart(head[:n], 0)
	return inner.archive != nil
}
