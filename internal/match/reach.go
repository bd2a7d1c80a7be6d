package match

import (
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/charset"
)

// Reach says how much text a matcher must see at once to judge a match.
type Reach uint8

// The reaches.
const (
	Short     Reach = iota // Pattern.Margin bytes, so text can be cut anywhere
	OneLine                // its whole line
	ManyLines              // several lines; Matchers.Settle says which
)

// Reach returns how far the pattern's matches reach.
func (p *Pattern) Reach() Reach {
	if p.regexp == nil {
		return Short
	}
	return OneLine
}

// MayFail reports whether a matcher can give up on a line, as one that backtracks may.
func (p *Pattern) MayFail() bool { return p.mayFail }

func mayBacktrack(spec *Spec) bool {
	return spec.Syntax == Perl || slices.ContainsFunc(spec.Patterns, func(pattern string) bool {
		return slices.ContainsFunc(strings.Split(pattern, `\`)[1:], func(escaped string) bool {
			return escaped != "" && escaped[0] >= '1' && escaped[0] <= '9'
		})
	})
}

// Overlaps reports whether matches may overlap.
func (p *Pattern) Overlaps() bool { return p.spec.Overlap }

// HasEmptyNeedle reports whether one of the patterns is empty.
func (p *Pattern) HasEmptyNeedle() bool { return slices.Contains(p.spec.Patterns, "") }

// A Failure is a place at which a matcher gave up.
type Failure struct {
	At  int
	Err error
}

// Settle is not written yet.
func (ms *Matchers) Settle(t Text, _ charset.Encoding, _ bool) (hits []Hit, pending int, failure *Failure) {
	return nil, t.Hi, nil
}

type Template struct{}
type Inspector struct{}
type Census struct{}

func (p *Pattern) CompileTemplate(string) (*Template, error)           { return nil, nil }
func (p *Pattern) NewInspector() *Inspector                            { return nil }
func (p *Pattern) NewCensus() *Census                                  { return nil }
func (*Inspector) Reset([]byte, charset.Encoding)                      {}
func (*Inspector) Needle(_, _ int) (int, string)                       { return 0, "" }
func (*Inspector) Replace(dst []byte, _ *Template, _, _ int) []byte    { return dst }
func (*Census) Each(Text, charset.Encoding, func(int, Hit) bool) error { return nil }
func (p *Pattern) FirstPage(Text) charset.Encoding                     { return charset.UTF8 }
