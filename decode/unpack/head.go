package unpack

import (
	"io"
	"time"

	"github.com/u16find/u16find/internal/input/packed"
	"github.com/u16find/u16find/internal/input/packed/magic"
)

// sniffPatience is how long a pipe may stall on bytes that could be text
// before they are taken for text. It is long beside the gap between two
// writes of an archiver, and short for a person who waits for a match.
const sniffPatience = 200 * time.Millisecond

// head reads the start of a stream to learn its format, and then replays it.
type head struct {
	r       io.Reader
	buf     [magic.Len]byte
	unread  []byte
	err     error
	pending chan headRead // a read that outlasted sniffPatience
}

type headRead struct {
	n   int
	err error
}

// sniff returns the format of the stream. Unless the stream is live, it does
// not decide on less than it could have.
func (h *head) sniff(live bool, name string) packed.Format {
	h.unread = h.buf[:0]
	for h.err == nil && len(h.unread) < magic.Len {
		doubt := packed.StrongDoubt
		if live && len(h.unread) > 0 {
			doubt = packed.DoubtOf(h.unread)
		}
		if doubt == packed.NoDoubt {
			break
		}
		if !h.readMore(magic.Len, doubt == packed.StrongDoubt) {
			return packed.Format{}
		}
	}
	return packed.Detect(h.unread, name)
}

// readMore reads once, towards limit bytes. Unless patient, it gives up on a
// stream that stalls, and reports that.
func (h *head) readMore(limit int, patient bool) bool {
	if len(h.unread) == cap(h.unread) {
		const growth = 8
		h.unread = append(make([]byte, 0, min(growth*len(h.unread), limit)), h.unread...)
	}
	free := h.unread[len(h.unread):min(cap(h.unread), limit)]
	if patient {
		h.extend(h.read(free))
		return true
	}
	done := make(chan headRead, 1)
	go func() { done <- h.read(free) }()
	select {
	case result := <-done:
		h.extend(result)
		return true
	case <-time.After(sniffPatience):
		h.pending = done
		return false
	}
}

func (h *head) read(p []byte) headRead {
	n, err := h.r.Read(p)
	return headRead{n, err}
}

func (h *head) extend(result headRead) {
	h.unread, h.err = h.unread[:len(h.unread)+result.n], result.err
}

func (h *head) Read(p []byte) (int, error) {
	if len(h.unread) == 0 && h.pending != nil {
		h.extend(<-h.pending)
		h.pending = nil
	}
	if len(h.unread) == 0 {
		if h.err != nil {
			return 0, h.err
		}
		return h.r.Read(p)
	}
	// Slicing from the front keeps the rest of buf in reach for extend.
	n := copy(p, h.unread)
	h.unread = h.unread[n:]
	return n, nil
}
