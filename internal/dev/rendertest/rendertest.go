// Package rendertest runs a Format by itself, for its tests.
package rendertest

import (
	"bytes"
	"io"
	"math"
	"reflect"
	"strings"
	"testing"
	"testing/iotest"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/legible"
	"github.com/u16find/u16find/internal/render"
)

// A Result is all that a Document yields.
type Result struct {
	Lines   []string
	Offsets []int // of the lines
	Errors  []string
	Stored  []byte // what the net gets
	Stale   bool
}

// Render renders data, and checks what every Format promises: its lines are sound text, and
// the same from memory and from a reader.
func Render(t *testing.T, format *render.Format, data []byte) Result {
	t.Helper()
	held := Run(format, &render.Source{Data: data}, false)
	if read := Run(format, &render.Source{Reader: iotest.HalfReader(bytes.NewReader(data))}, false); !reflect.DeepEqual(held, read) {
		t.Errorf("a reader gives %d lines and %q, not %d and %q", len(read.Lines), read.Errors, len(held.Lines), held.Errors)
	}
	for _, line := range held.Lines {
		if !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return r < ' ' && r != '\t' }) {
			t.Errorf("a line is not text: %q", line)
		}
	}
	return held
}

// Run renders all of source, with each piece marked as unwanted or not.
func Run(format *render.Format, source *render.Source, unwanted bool) (r Result) {
	source.End, source.Alphabet = math.MaxInt64, legible.NewAlphabet
	document := format.Open(source)
	var p render.Piece
	var err error
	for err == nil {
		p.Reset('\n')
		err = document.Next(&p)
		p.Unwanted = unwanted
		document.Render(&p)
		at := 0
		for line := range strings.Lines(string(p.Text)) {
			r.Lines = append(r.Lines, strings.TrimSuffix(line, "\n"))
			if origins := p.From(0); origins != nil {
				r.Offsets = append(r.Offsets, int(origins.Of(at)))
			}
			at += len(line)
		}
		for _, damage := range p.Damage {
			r.Errors = append(r.Errors, damage.Err.Error())
		}
		r.Stored, r.Stale = append(r.Stored, p.Stored...), r.Stale || p.Stale
	}
	if err != io.EOF { //nolint:errorlint // an error that wraps it is damage
		r.Errors = append(r.Errors, err.Error())
	}
	return r
}
