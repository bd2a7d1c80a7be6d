package match

import (
	"slices"
	"strconv"
	"strings"

	"github.com/u16find/u16find/internal/engine/regex"
)

// RustOptions are those of ripgrep's options that grep lacks. Its --crlf is the
// absence of Spec.KeepCR.
type RustOptions struct {
	Fixed     bool // -F
	NoUnicode bool // --no-unicode
	DotAll    bool // --multiline-dotall
	BanNUL    bool // a pattern that needs a NUL is an error, as it is without --text
	AlsoPerl  bool // Perl's patterns and their templates are read as ripgrep reads them too
}

func (s *Spec) rustOptions() regex.RustOptions {
	if s.Syntax != Rust {
		perl := s.Syntax == Perl && s.Rust.AlsoPerl
		return regex.RustOptions{AlsoPerl: perl, CRLF: perl && s.Multiline && !s.KeepCR}
	}
	o := s.Rust
	return regex.RustOptions{Fixed: o.Fixed, NoUnicode: o.NoUnicode, DotAll: o.DotAll, BanNUL: o.BanNUL, CRLF: !s.KeepCR}
}

// AllLowerCase reports whether ripgrep's smart case would ignore case in Rust patterns.
func (s *Spec) AllLowerCase() bool { return regex.AllLowerCase(s.Patterns, s.rustOptions()) }

// isWord reports whether r is a word character for -w.
func (s *Spec) isWord(r rune) bool {
	if s.Syntax == Rust {
		return regex.IsRustWord(r)
	}
	return regex.IsWord(r)
}

// splitsCharacters reports whether p matches the bytes of UTF-8, as (?-u:.) does.
// Like ripgrep it then takes 8-bit text as it is stored, and converts wide text.
func (p *Pattern) splitsCharacters() bool { return p.regexp != nil && p.regexp.SplitsCharacters() }

// compileRustTemplate is CompileTemplate by ripgrep's rules: a group that no pattern has
// is empty, and a dollar sign that starts no reference stands for itself.
func (p *Pattern) compileRustTemplate(template string) *Template {
	t := &Template{}
	for template != "" {
		before, after, found := strings.Cut(template, "$")
		next := piece{text: before, group: -1}
		inner, braced := strings.CutPrefix(after, "{")
		rest := strings.TrimLeft(inner, nameChars)
		name, closed := inner[:len(inner)-len(rest)], true
		if braced {
			rest, closed = strings.CutPrefix(rest, "}")
		}
		switch group, err := strconv.ParseUint(name, 10, 30); {
		case !found:
		case name == "" || !closed:
			next.text, rest = before+"$", strings.TrimPrefix(after, "$")
		case err == nil && group == 0:
			next.group = 0
		case p.parsed == nil:
		case err == nil:
			next.group, t.usesGroups = int(group), true
		default:
			next.name, t.usesGroups = name, true
		}
		t.pieces, template = append(t.pieces, next), rest
	}
	return t
}

// SeesLineEnds reports whether ripgrep's --multiline would search for p across lines:
// a match may hold a line ending or is anchored to one, or p is Perl's and so may be anything.
func (p *Pattern) SeesLineEnds() bool {
	holdsNewline := func(needle string) bool { return strings.Contains(needle, "\n") }
	return p.spec.Syntax == Perl || p.spec.Line || p.Reach() == ManyLines || slices.ContainsFunc(p.List, holdsNewline) ||
		p.parsed != nil && p.parsed.HasLineAnchor()
}
