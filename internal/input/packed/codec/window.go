package codec

const (
	// A window starts small and grows in a few large steps, so that a short
	// stream does not pay for the dictionary that it declares.
	firstWindow, windowGrowth = 128 << 10, 8
	// keptWindow covers xz's default level. Larger windows are not kept for
	// reuse, where no budget would count them.
	keptWindow = 8<<20 + windowSpare
	// windowSpare lets a byte be written and taken back without harm to the
	// furthest one that a match can reach.
	windowSpare = 1
	// decodeStep is how much is decoded at a time: it is still in L2 when it
	// is summed and delivered.
	decodeStep = 64 << 10
)

// A window is a ring of decoded bytes: those that matches may copy, and among
// them those that are yet to be delivered.
type window struct {
	ring      []byte
	size      int   // what the ring may grow to
	reach     int   // the longest distance allowed
	delivered int   // ring[delivered:pos] is waiting
	pos       int   // where the next byte goes
	origin    int64 // origin+pos bytes have been decoded since forget
}

// open empties the window and sets its reach. It keeps its memory if it can.
func (w *window) open(reach int) {
	*w = window{ring: w.ring[:0], reach: reach, size: reach + windowSpare}
}

// hold makes an empty window take n bytes before any must be delivered.
func (w *window) hold(n int) {
	w.size = max(w.size, n+windowSpare)
	w.grow(w.size)
}

func (w *window) grow(n int) {
	if n > cap(w.ring) {
		w.ring = append(make([]byte, 0, n), w.ring...)
	}
	w.ring = w.ring[:n]
}

// forget puts the bytes so far out of the reach of matches.
func (w *window) forget() { w.origin = -int64(w.pos) }

// history returns the number of bytes decoded since forget.
func (w *window) history() int64 { return w.origin + int64(w.pos) }

// room returns where the next step must stop, at most n bytes on. The ring
// must not be both at its end and holding bytes to deliver.
func (w *window) room(n int64) (limit int) {
	switch {
	case w.pos < len(w.ring):
	case w.pos == 0:
		w.grow(min(w.size, firstWindow))
	case w.pos < w.size/windowGrowth/2:
		w.grow(w.pos * windowGrowth)
	case w.pos < w.size:
		w.grow(w.size)
	default:
		w.origin += int64(w.pos)
		w.pos, w.delivered = 0, 0
	}
	return w.pos + int(min(n, decodeStep, int64(len(w.ring)-w.pos)))
}

// back returns the index of the byte that is distance behind.
func (w *window) back(distance int) int {
	i := w.pos - distance
	if i < 0 {
		i += len(w.ring)
	}
	return i
}

// repeat appends n bytes, which must fit, from distance behind.
func (w *window) repeat(distance, n int) {
	from, to, end := w.back(distance), w.pos, w.pos+n
	w.pos = end
	if from > to { // the match starts before the ring came round
		to += copy(w.ring[to:end], w.ring[from:])
		from = 0
	}
	for to < end { // where a match overlaps itself, each turn doubles it
		to += copy(w.ring[to:end], w.ring[from:to])
	}
}

func (w *window) waiting() bool { return w.delivered < w.pos }

func (w *window) deliver(p []byte) int {
	n := copy(p, w.ring[w.delivered:w.pos])
	w.delivered += n
	return n
}
