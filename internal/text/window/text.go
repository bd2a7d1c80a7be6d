// Package window places a slice of text in its input, so that a stage can look at what
// comes before it, and at how the input starts.
package window

import "github.com/u16find/u16find/internal/text"

// An Origin is the input around a Text.
type Origin struct {
	Head *Head // nil if nothing is known of the input's start
	// Window holds the Text's Data, and before it as much of the input as the query asks
	// for, or all of it.
	Window []byte
	Base   int64 // the input offset of Window[0]
}

// Text returns Window[lo:hi] as a Text with no margins.
func (o *Origin) Text(lo, hi int) Text {
	return Text{Data: o.Window[lo:hi], Hi: hi - lo, Origin: o, At: lo}
}

// Text is what is searched. Matches start in Data[Lo:Hi]; the margins on either side
// let a match be judged, and end, beyond that.
type Text struct {
	Data   []byte
	Lo, Hi int
	Origin *Origin // nil if nothing is known of the input
	At     int     // where Data starts in the Origin's Window
	Plain  Plain
}

// Plain is a stretch of a window that is known to be plain, as simd.PlainBytes defines that.
type Plain struct {
	Lo, Hi int
	ASCII  bool
}

// IsPlain reports whether all of Data is known to be plain.
func (t *Text) IsPlain() bool { return t.Plain.Lo <= t.At && t.At+len(t.Data) <= t.Plain.Hi }

// Whole returns data as a Text with no margins and no Origin.
func Whole(data []byte) Text { return Text{Data: data, Hi: len(data)} }

// Slice returns Data[lo:hi] as a Text with no margins.
func (t Text) Slice(lo, hi int) Text {
	return Text{Data: t.Data[lo:hi], Hi: hi - lo, Origin: t.Origin, At: t.At + lo, Plain: t.Plain}
}

// Owning returns t with all but Data[lo:hi] as its margins.
func (t Text) Owning(lo, hi int) Text {
	t.Lo, t.Hi = lo, hi
	return t
}

// Owns reports whether a match may start at offset at. An empty match may also
// start at the very end of a last line that has no terminator.
func (t *Text) Owns(at int, f text.Framing) bool {
	return at < t.Hi || at == len(t.Data) && at == t.Hi && !f.Terminated(t.Data)
}

// Before returns the input before Data[at], as far as it is at hand.
func (t *Text) Before(at int) []byte {
	if t.Origin == nil {
		return t.Data[:at]
	}
	return t.Origin.Window[:t.At+at]
}

// Offset returns where in the input Data[at] is.
func (t *Text) Offset(at int) int64 {
	if t.Origin == nil {
		return int64(at)
	}
	return t.Origin.Base + int64(t.At+at)
}

// A Place tells windows apart: in equal places, equal offsets hold equal bytes.
type Place struct {
	Head  *Head
	first *byte
	base  int64
}

// Place returns that of t's window. It is the zero Place if nothing is known of that.
func (t *Text) Place() Place {
	if t.Origin == nil || len(t.Origin.Window) == 0 {
		return Place{}
	}
	return Place{t.Origin.Head, &t.Origin.Window[0], t.Origin.Base}
}
