package archive

import (
	"bytes"
	"io"
	"slices"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// payloadFormat is a compressed stream that follows a script, as in a makeself
// installer. It is read as one entry. It has no signature of its own, and so no
// row in [Formats].
var payloadFormat = Format{
	Kind:   magic.Kind{Name: "script"},
	Access: Independent,
	Open:   func(src *Source) (Reader, error) { return &payloadReader{src: src}, nil },
}

type payloadReader struct {
	src    *Source
	listed bool
}

func (r *payloadReader) Next() (Entry, error) {
	if r.listed {
		return Entry{}, io.EOF
	}
	r.listed = true
	entry := Entry{Open: func(*Decoder) (io.Reader, error) { return r.stream(), nil }}
	// An archive's members have names; other data needs one to be told from the script.
	if !r.holdsArchive() {
		entry.Name = "payload"
	}
	return entry, nil
}

func (r *payloadReader) stream() io.Reader { return io.NewSectionReader(r.src.At, 0, r.src.Size) }

func (r *payloadReader) holdsArchive() bool {
	defer r.src.Decoder.Idle()
	head := make([]byte, magic.Len)
	n, _ := io.ReadFull(r.src.Decoder.kit().Streams(r.stream(), nil), head) // whoever opens the entry meets the error again
	return slices.ContainsFunc(Formats[:], func(format *Format) bool { return format.Sniff(head[:n]) == magic.Yes })
}

// locatePayload returns the first line of a script that starts a compressed
// stream. The script has ended by the first zero byte.
func locatePayload(at io.ReaderAt, size int64) (start int64, ok bool) {
	data := readSome(at, 0, min(prefixReach+magic.Len, size))
	script, _, _ := bytes.Cut(data[:min(len(data), prefixReach)], []byte{0})
	for line := range bytes.Lines(script) {
		start += int64(len(line))
		if line[len(line)-1] != '\n' {
			break
		}
		if _, verdict := codec.Detect(data[start:]); verdict == magic.Yes {
			return start, true
		}
	}
	return 0, false
}
