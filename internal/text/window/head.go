package window

import (
	"bytes"
	"io"
	"math"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/simd"
)

const (
	// HeadLen is the length of a full head, and of a full sample.
	HeadLen = 32 << 10
	// sampleLead is the most of its line that a sample has before its first byte beyond ASCII.
	sampleLead = 128
)

// A Head is how an input starts. Each input has its own, which its workers share.
type Head struct {
	Bytes []byte // the first HeadLen bytes, or as many as had arrived when a pipe stalled

	mu     sync.Mutex
	ascii  int64 // all before this offset is known to be ASCII
	lent   []byte
	lasts  bool
	source io.ReaderAt // see Refer
	sample Sample
}

// A Sample is the first text of an input that is not ASCII, and so the first evidence of
// its code page. Lines of ASCII before it change nothing but its offset.
type Sample struct {
	Bytes  []byte // nil if there is none so far
	Offset int64
}

// Lend gives h the input from its start, which is read only if the sample is asked for.
// Unless it lasts as long as the search, it must until the next call.
func (h *Head) Lend(data []byte, lasts bool) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lent, h.lasts = data, lasts
}

// Refer is Lend for an input that has to be read, and of which the search skips a part.
// What is offered afterwards is ignored.
func (h *Head) Refer(input io.ReaderAt) {
	h.mu.Lock()
	defer h.mu.Unlock()
	h.lent, h.source = nil, input
}

// PassASCII notes that the input between two offsets is ASCII, which spares reading it again.
func (h *Head) PassASCII(from, to int64) {
	h.mu.Lock()
	defer h.mu.Unlock()
	if from <= h.ascii {
		h.ascii = max(h.ascii, to)
	}
}

// Offer shows h the latest window of a stream, which starts at offset base. It reports
// false if more is to come and the sample needs it, so that the window must wait.
func (h *Head) Offer(window []byte, base int64, more bool) bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return h.source != nil || h.seek(window, base, more, false)
}

// Sample returns the input's sample.
func (h *Head) Sample() Sample {
	if h == nil {
		return Sample{}
	}
	h.mu.Lock()
	defer h.mu.Unlock()
	if h.source != nil {
		h.fetch()
	}
	h.seek(h.lent, 0, false, h.lasts)
	return h.sample
}

// fetch reads the source up to the end of the sample, once. An error ends it as the end of
// the input does: it is the search's to report, if it lies in what is searched.
func (h *Head) fetch() {
	for buffer := []byte(nil); h.sample.Bytes == nil && h.ascii < math.MaxInt64; {
		if buffer == nil {
			buffer = make([]byte, 4*HeadLen)
		}
		base := max(h.ascii-sampleLead, 0)
		n, _ := h.source.ReadAt(buffer, base)
		if h.seek(buffer[:n], base, n == len(buffer), false); n < len(buffer) {
			h.ascii = math.MaxInt64
		}
	}
}

// Shrink keeps about n bytes each of the head and of the sample. No search may be under way.
func (h *Head) Shrink(n int) {
	if len(h.Bytes) > n {
		h.Bytes = bytes.Clone(h.Bytes[:n])
	}
	if sample := h.sample.Bytes; len(sample) > n {
		if lines := bytes.LastIndexByte(sample[:n], '\n') + 1; lines > 0 {
			h.sample.Bytes = bytes.Clone(sample[:lines])
		}
	}
}

// seek takes the sample from window if it starts there, and reports false if it is cut short.
func (h *Head) seek(window []byte, base int64, more, lasts bool) bool {
	from := max(h.ascii-base, 0)
	if h.sample.Bytes != nil || from >= int64(len(window)) {
		return true
	}
	first := simd.IndexAbove(window[from:], utf8.RuneSelf-1, utf8.RuneSelf-1)
	if first < 0 {
		h.ascii = base + int64(len(window))
		return true
	}
	first += int(from)
	h.ascii = base + int64(first)
	start := max(first-sampleLead, 0)
	start += bytes.LastIndexByte(window[start:first], '\n') + 1
	if more && len(window) < start+HeadLen {
		return false
	}
	h.sample = Sample{window[start:min(start+HeadLen, len(window))], base + int64(start)}
	if !lasts {
		h.sample.Bytes = bytes.Clone(h.sample.Bytes)
	}
	return true
}
