package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"
)

// RustOptions are the options of ripgrep that change how its patterns are read.
type RustOptions struct {
	Fixed     bool // -F
	NoUnicode bool // --no-unicode
	DotAll    bool // --multiline-dotall, which counts only under Multiline
	CRLF      bool // --crlf, which for Perl is set only under Multiline
	BanNUL    bool // a pattern that needs a NUL is an error, as it is without --text
	// AlsoPerl gives Perl's patterns ripgrep's settings: \d and \s know Unicode, (?m) is on,
	// and under Multiline the subject is the whole input.
	AlsoPerl bool
}

// ParseRust returns a tree for each pattern. Like ripgrep it reads them as the one
// expression (?:a)|(?:b), so their groups are numbered and named together.
func (p *Parser) ParseRust(patterns []string) ([]*Node, error) {
	_, trees, err := p.parseRust(patterns)
	if err != nil {
		return nil, err
	}
	return trees, nil
}

// AllLowerCase reports whether smart case makes Rust patterns ignore case: they spell
// out some character, and no capital.
func (p *Parser) AllLowerCase(patterns []string) bool {
	if !p.Rust.Fixed && slices.ContainsFunc(patterns, func(s string) bool { return strings.ContainsAny(s, `\.+*?()|[{^$`) }) {
		parsed, _, _ := p.parseRust(patterns)
		return parsed.hasLiteral && !parsed.hasCapital
	}
	all := strings.Join(patterns, "")
	return all != "" && !strings.ContainsFunc(all, isCapital)
}

func (p *Parser) parseRust(patterns []string) (*rustParser, []*Node, *RustError) {
	joined, starts := p.joinForRust(patterns)
	r := &rustParser{
		cursor: &cursor{Parser: p, pattern: joined, rest: joined}, names: map[string][]int{}, namers: map[string]span{},
		flags: rustFlags{fold: p.Fold, multiline: true, dotAll: p.Rust.DotAll && p.Multiline, crlf: p.Rust.CRLF, unicode: !p.Rust.NoUnicode},
	}
	if !utf8.ValidString(joined) {
		return r, nil, &RustError{cause: "pattern given is not valid UTF-8"}
	}
	// A pattern may close its group, and so add a branch or swallow the next pattern's.
	branches, latest := map[int][]*Node{}, 0
	for more := joined != ""; more; more = r.take("|") {
		if _, found := slices.BinarySearch(starts.distinct, r.offset()); found {
			latest = r.offset()
		}
		branches[latest] = append(branches[latest], r.branch())
	}
	if !r.done() {
		r.stop("unopened group", r.here())
	}
	switch {
	case r.fault != nil:
		return r, nil, r.fault
	case r.unsupported != nil:
		return r, nil, r.unsupported
	}
	trees := make([]*Node, len(patterns))
	for i, start := range starts.each {
		trees[i] = Choice(branches[start]...)
	}
	p.Names, p.HasCR = r.names, false
	return r, trees, p.keepWithinLines(trees)
}

// offsets says where patterns start in their joined form.
type offsets struct{ each, distinct []int }

// joinForRust writes the patterns as one, in which a repeated one stands once.
func (p *Parser) joinForRust(patterns []string) (string, offsets) {
	var joined strings.Builder
	var starts offsets
	seen := make(map[string]int, len(patterns))
	for _, pattern := range patterns {
		if _, repeated := seen[pattern]; !repeated {
			if joined.Len() > 0 {
				joined.WriteByte('|')
			}
			seen[pattern], starts.distinct = joined.Len(), append(starts.distinct, joined.Len())
			joined.WriteString("(?:")
			for _, b := range []byte(pattern) {
				if p.Rust.Fixed && strings.IndexByte(`\.+*?()|[]{}^$#&-~`, b) >= 0 {
					joined.WriteByte('\\')
				}
				joined.WriteByte(b)
			}
			joined.WriteByte(')')
		}
		starts.each = append(starts.each, seen[pattern])
	}
	return joined.String(), starts
}

// keepWithinLines takes what ends a line out of each class, and refuses a pattern
// that spells out a character that no match can hold.
func (p *Parser) keepWithinLines(trees []*Node) *RustError {
	whole := rustChoice(trees)
	needs := func(r rune) bool {
		return whole.Any(func(n *Node) bool { return n.Op == Char && slices.Equal(n.Set, Single(r)) })
	}
	banned := func(spelling string) *RustError {
		return &RustError{cause: `the literal "` + spelling + `" is not allowed in a regex` + multilineHint}
	}
	switch {
	case p.Rust.BanNUL && needs(0):
		return &RustError{cause: `pattern contains "\0" but it is impossible to match` + textHint}
	case p.Multiline:
		return nil
	case p.NullData && needs(0):
		return banned(`\0`)
	case p.NullData:
		return nil
	case p.Rust.CRLF && needs('\r'):
		return banned(`\r`)
	case p.Rust.CRLF:
		dropCR(whole)
		dropCR(Sequence(trees...))
	}
	if needs('\n') {
		return banned(`\n`)
	}
	return nil
}

// dropCR takes CR out of the classes of a tree, which must not be in use yet.
func dropCR(tree *Node) {
	tree.Any(func(n *Node) bool {
		if n.Op == Char && n.Set.Contains('\r') {
			n.Set = n.Set.without('\r')
		}
		return false
	})
}

func lineBreaks(crlf bool) Set {
	if crlf {
		return Set{{'\n', '\n'}, {'\r', '\r'}}
	}
	return Single('\n')
}

// RustEdges returns what -x, or else -w, asks for before and after a match.
func (p *Parser) RustEdges(line bool) (before, after *Node) {
	if line {
		return p.lineEdge(true, p.Rust.CRLF), p.lineEdge(false, p.Rust.CRLF)
	}
	return wordEdge(NoWordBefore, !p.Rust.NoUnicode), wordEdge(NoWordAfter, !p.Rust.NoUnicode)
}

func wordEdge(when Condition, inUnicode bool) *Node {
	return &Node{Op: Assert, When: when, Set: rustPerlClass('w', inUnicode)}
}

// textEdge returns \A or \z. Unless matches span lines, each line is a text of its own.
func (p *Parser) textEdge(start bool) *Node {
	switch {
	case p.Multiline:
		return &Node{Op: Peek, Set: Everything(), Behind: start, Negated: true}
	case start:
		return Where(LineStart)
	}
	return Where(LineEnd)
}

// lineEdge returns ^ or $ under (?m). Under (?R) a CR breaks a line too, but there is
// no edge inside a CRLF.
func (p *Parser) lineEdge(start, crlf bool) *Node {
	edge := Where(LineEnd)
	if start {
		edge = Where(LineStart)
	}
	if p.NullData {
		edge = Choice(p.textEdge(start), &Node{Op: Peek, Set: Single('\n'), Behind: start})
	}
	if !crlf {
		return edge
	}
	cr := &Node{Op: Peek, Set: Single('\r'), Behind: start}
	if !p.Multiline && !p.NullData && p.Rust.CRLF {
		return Choice(edge, cr) // the engine takes a CRLF for one character
	}
	noCR := &Node{Op: Peek, Set: Single('\r'), Behind: true, Negated: true}
	noLF := &Node{Op: Peek, Set: Single('\n'), Negated: true}
	return Sequence(Choice(edge, cr), Choice(noCR, noLF))
}
