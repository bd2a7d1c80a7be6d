package match

import (
	"bytes"
	"sync"
	"sync/atomic"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
	"github.com/u16find/u16find/internal/simd"
)

// A Head is the start of an input, and what has been concluded from it. The
// input's workers share it.
type Head struct {
	Bytes []byte // the first HeadLen bytes, or as many as had arrived when a pipe stalled

	valid       lazy[bool]
	decisive    lazy[charset.Encoding]
	modal       lazy[charset.Encoding]
	declaration lazy[*codepage.Context]
	judged      lazy[*codepage.Context]
}

// HeadLen is the length of a full Head.
const HeadLen = 32 << 10

// A lazy is computed once. Unlike sync.Once it tries again after a panic, which
// is how a fault in a mapped file shows.
type lazy[T any] struct {
	done  atomic.Bool
	mu    sync.Mutex
	value T
}

func (l *lazy[T]) get(compute func() T) T {
	if !l.done.Load() {
		l.fill(compute)
	}
	return l.value
}

func (l *lazy[T]) fill(compute func() T) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if !l.done.Load() {
		l.value = compute()
		l.done.Store(true)
	}
}

// noHead stands in where nothing is known of the input. All patterns share it.
var noHead Head

func (t Text) head() *Head {
	if t.Origin == nil || t.Origin.Head == nil {
		return &noHead
	}
	return t.Origin.Head
}

// lines returns the head without a last line that its length cuts short.
func (h *Head) lines() []byte {
	if len(h.Bytes) < HeadLen {
		return h.Bytes
	}
	if end := bytes.LastIndexByte(h.Bytes, '\n'); end >= 0 {
		return h.Bytes[:end]
	}
	return h.Bytes[:runeStart(h.Bytes, len(h.Bytes)-1)]
}

func (h *Head) isUTF8() bool {
	return h.valid.get(func() bool {
		lines := h.lines()
		return simd.ValidPrefix(lines) == len(lines)
	})
}

// modalPage returns ISO-2022-JP if the head has a line in it, or else Auto.
func (h *Head) modalPage(p *Pattern) charset.Encoding {
	return h.modal.get(func() charset.Encoding {
		at := indexShift(h.Bytes)
		if at < 0 {
			return charset.Auto
		}
		line, _, _ := bytes.Cut(h.Bytes[at:], []byte{'\n'})
		return p.pages.blank().Shifted(line)
	})
}

// declared returns the context that the head's declaration gives, if it has one.
// That settles the choices, and takes no detection.
func (h *Head) declared(p *Pattern) *codepage.Context {
	if h == &noHead {
		return p.pages.blank()
	}
	return h.declaration.get(func() *codepage.Context { return p.pages.blank().Declared(h.Bytes) })
}

// context returns what the head says about code pages. No two heads share the result.
func (h *Head) context(p *Pattern) *codepage.Context {
	if h == &noHead {
		return p.pages.blank()
	}
	return h.judged.get(func() *codepage.Context {
		c := *h.declared(p).After(h.lines())
		return &c
	})
}

// decisivePage returns the code page that the input starts in beyond doubt, or else
// Auto. In such an input even valid UTF-8 may be in that page.
func (h *Head) decisivePage(p *Pattern) charset.Encoding {
	return h.decisive.get(func() charset.Encoding {
		if p.spec.Pages.Fallback != charset.Auto || h.isUTF8() || !h.context(p).Decisive() {
			return charset.Auto
		}
		return h.context(p).Best()
	})
}
