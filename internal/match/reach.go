package match

import (
	"slices"
	"strings"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
)

// Reach says how much text a matcher must see at once to judge a match.
type Reach uint8

// The reaches.
const (
	Short     Reach = iota // Pattern.Margin bytes, so text can be cut anywhere
	OneLine                // its whole line
	ManyLines              // several lines; Matchers.Decided says which
)

// Reach returns how far the pattern's matches reach.
func (p *Pattern) Reach() Reach {
	switch {
	case p.spec.width > 0, p.Literal() && (p.narrow == nil || p.narrow.regexp == nil):
		return Short
	case p.regexp != nil && p.spec.Multiline:
		return ManyLines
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

// NamesNUL reports whether the patterns may spell out a NUL.
func (p *Pattern) NamesNUL() bool {
	return slices.ContainsFunc(p.spec.Patterns, func(pattern string) bool {
		return strings.Contains(pattern, "\x00") || (p.spec.Syntax == Perl || p.spec.Syntax == Rust) && slices.ContainsFunc(nulEscapes[:], func(escape string) bool {
			return strings.Contains(pattern, escape)
		})
	})
}

var nulEscapes = [...]string{`\0`, `\x0`, `\x{0`, `\o{0`, `\c@`, `\u00`, `\u{0`, `\U00`, `\U{0`}

// LeastMargin is how far the text reaches beyond a cut inside a line, at least.
const LeastMargin = 256

// History returns how many bytes before a stretch of input its matchers may look at.
func (p *Pattern) History() int { return p.Margin(charset.Binary, false) }

// Margin returns how many bytes a matcher needs to see on either side of a cut
// in text of encoding e: at a newline, or anywhere else.
func (p *Pattern) Margin(e charset.Encoding, atNewline bool) int {
	if atNewline && !p.spec.Multiline && e != charset.Binary {
		return 0
	}
	// A byte of a needle takes a unit of text, or under folding or in a code
	// page up to four bytes. Two more characters decide -w and -x.
	size := e.UnitSize()
	if p.Fold || p.spec.Forced != charset.Auto || e == charset.Binary {
		size = 4
	}
	reach := max(p.Longest*size+8, LeastMargin)
	if (e == charset.UTF8 || e == charset.Binary) && !p.spec.Pages.None() && (!atNewline || p.dependence == onCharacters) {
		reach = codepage.CellMargin + p.rim()
	}
	switch {
	case e == charset.Binary && p.seeksWide():
		return reach + wideReach
	case !atNewline:
		return reach
	case !p.spec.Multiline || p.Reach() != Short:
		return 0
	case p.spec.Word || p.spec.Line || e == charset.UTF8 && p.dependence == onCharacters:
		return reach
	}
	return max(p.Longest-1, 0) * size
}

// StraddlesNewline reports whether a match in binary data can hold a byte 0x0A.
func (p *Pattern) StraddlesNewline() bool { return p.NonASCII || p.spec.Multiline }
