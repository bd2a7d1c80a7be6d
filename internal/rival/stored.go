package rival

import (
	"bytes"
	"slices"
	"sync"
	"sync/atomic"
	"unicode"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/match"
	"github.com/u16find/u16find/internal/match/reading"
	"github.com/u16find/u16find/internal/render"
	"github.com/u16find/u16find/internal/text"
	"github.com/u16find/u16find/internal/text/window"
)

// A Ledger lists the needles that a rendered input stores, and those that its lines show.
// Both lists only grow, so the order in which workers add to them does not matter.
type Ledger struct {
	mu       sync.Mutex
	needles  map[string]sighting
	shown    int
	allShown atomic.Bool
}

type sighting uint8

const (
	inStoredBytes sighting = 1 + iota
	inLine
)

func (l *Ledger) note(needle []byte, where sighting, needles int) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.needles[string(needle)] >= where {
		return
	}
	if l.needles == nil {
		l.needles = map[string]sighting{}
	}
	l.needles[string(needle)] = where
	if where == inLine {
		l.shown++
		l.allShown.Store(l.shown >= needles)
	}
}

// Unshown reports whether a needle is stored but in no line, once all pieces have been checked.
func (l *Ledger) Unshown() bool { return len(l.needles) > l.shown }

// A StoredNet is the net for rendered inputs, whose rival reading is their stored bytes.
// It is for one goroutine.
type StoredNet struct {
	pattern  *match.Pattern
	readings *reading.Chooser
	matchers *match.Matchers
	needles  int // that are told apart; regular expressions count as one

	hit, explained, key []byte
}

// NewStoredNet returns a StoredNet for one goroutine's search.
func (p *Plan) NewStoredNet() *StoredNet {
	n := &StoredNet{pattern: p.Pattern, readings: reading.NewChooser(p.Pattern), needles: 1}
	// Telling the code pages of binary data is slow, and of no use to a pattern in ASCII.
	if n.matchers = p.NewMatchers(nil); p.NonASCII {
		n.matchers = p.NewMatchers(n.readings)
	}
	if p.Literal() && !slices.Contains(p.List, "") {
		n.needles = len(p.List)
	}
	return n
}

// Check adds what a piece stores, and what its lines show, to the ledger of its input.
func (n *StoredNet) Check(l *Ledger, piece *render.Piece) {
	stored, lines := piece.Stored, piece.Text
	n.eachHit(l, lines, charset.UTF8, func() bool {
		l.note(n.needle(), inLine, n.needles)
		return true
	})
	n.eachHit(l, piece.Unformatted, charset.UTF8, func() bool {
		if len(n.hit) > len("000") && !bytes.Contains(lines, n.hit) {
			l.note(n.needle(), inStoredBytes, n.needles)
		}
		return true
	})
	n.explained = n.explained[:0]
	n.eachHit(l, stored, charset.Binary, func() bool {
		// What the lines hold fails to match there only for its surroundings, as under -x.
		if !readsAsText(n.hit) || bytes.Equal(n.hit, n.explained) {
			return true
		}
		if bytes.Contains(lines, n.hit) {
			n.explained = append(n.explained[:0], n.hit...)
			return true
		}
		l.note(n.needle(), inStoredBytes, n.needles)
		return n.needles > 1
	})
}

// eachHit calls visit with each match in n.hit as UTF-8, while that can be of use.
// In binary data it leaves out those that may be there by chance.
func (n *StoredNet) eachHit(l *Ledger, data []byte, e charset.Encoding, visit func() bool) {
	if len(data) == 0 || l.allShown.Load() {
		return
	}
	n.readings.Forget()
	// A new Head tells the piece from the last one, which may have had the same memory.
	origin := &window.Origin{Head: new(window.Head), Window: data}
	it := n.pattern.Iterate(n.matchers.For(e), origin.Text(0, len(data)), e)
	for hit, err := it.Next(); hit.Start >= 0 && !l.allShown.Load(); hit, err = it.Next() {
		if err != nil || e == charset.Binary && hit.End-hit.Start < beyondChance {
			continue
		}
		if n.hit = hit.Encoding.AppendUTF8(n.hit[:0], data[hit.Start:hit.End]); !visit() {
			return
		}
	}
}

// needle returns what stands in a ledger for the needle that made n.hit.
func (n *StoredNet) needle() []byte {
	switch {
	case n.needles == 1:
		return nil
	case !n.pattern.Fold:
		return n.hit
	}
	n.key = n.key[:0]
	for _, r := range string(n.hit) {
		n.key = utf8.AppendRune(n.key, text.Fold(r))
	}
	return n.key
}

func readsAsText(hit []byte) bool {
	return utf8.Valid(hit) && !bytes.ContainsFunc(hit, func(r rune) bool { return unicode.IsControl(r) && !unicode.IsSpace(r) })
}
