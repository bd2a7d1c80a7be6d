package syntax

import (
	"strconv"
	"strings"
	"unicode"
)

// maxRustDepth is the nesting that Rust's regex crate allows.
const maxRustDepth = 250

// rustFlags are the options that (?imsRUux) sets.
type rustFlags struct {
	fold, multiline, dotAll, crlf bool
	ungreedy, unicode, spaced     bool
}

// rustParser reads the syntax of Rust's regex crate. It gives the crate's messages,
// since the programs that run ripgrep show and parse them.
type rustParser struct {
	*cursor
	flags  rustFlags
	names  map[string][]int
	namers map[string]span // where each name was given
	// fault is the first error of syntax. Only without one does unsupported count,
	// which is the first construct that is well formed but has no meaning.
	fault, unsupported *RustError

	hasLiteral, hasCapital bool
}

// stop records an error of syntax and returns a placeholder.
func (p *rustParser) stop(cause string, spans ...span) *Node {
	if p.fault == nil {
		p.fault = &RustError{cause: cause, pattern: p.pattern, spans: spans}
	}
	return p.fail(0, cause)
}

// refuse records a construct that has no meaning. The parse goes on.
func (p *rustParser) refuse(cause string, at span) {
	if p.unsupported == nil {
		p.unsupported = &RustError{cause: cause, pattern: p.pattern, spans: []span{at}}
	}
}

// since returns the span from an offset to the cursor.
func (p *rustParser) since(at int) span { return span{at, p.offset()} }

// here returns the span of the next character.
func (p *rustParser) here() span { return span{p.offset(), p.offset() + min(1, len(p.rest))} }

// peek returns the next character, or -1.
func (p *rustParser) peek() rune {
	if p.done() {
		return -1
	}
	r, _ := p.decode(p.rest)
	return r
}

// skip passes over white space and comments under (?x).
func (p *rustParser) skip() {
	for p.flags.spaced {
		p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
		if !p.take("#") {
			return
		}
		_, p.rest, _ = strings.Cut(p.rest, "\n")
	}
}

// token is next, and then skip.
func (p *rustParser) token() rune {
	r := p.next()
	p.skip()
	return r
}

// branch parses up to the next | or ).
func (p *rustParser) branch() *Node {
	var parts []*Node
	repeatable, stacked := false, 0
	for p.skip(); !p.done() && !p.sees("|") && !p.sees(")"); p.skip() {
		switch {
		case !strings.ContainsRune("?*+{", p.peek()):
			n := p.atom()
			if repeatable, stacked = n != nil, 0; repeatable {
				parts = append(parts, n)
			}
		case !repeatable:
			return p.stop(missingOperand, p.here())
		default:
			stacked++
			p.checkDepth(p.depth + stacked)
			parts[len(parts)-1] = p.repetition(parts[len(parts)-1])
		}
	}
	return Sequence(parts...)
}

const missingOperand = "repetition operator missing expression"

func (p *rustParser) checkDepth(depth int) {
	if depth > maxRustDepth {
		p.stop("exceed the maximum number of nested parentheses/brackets ("+strconv.Itoa(maxRustDepth)+")", p.here())
	}
}

// repetition parses the operator that follows n.
func (p *rustParser) repetition(n *Node) *Node {
	at, least, most := p.offset(), 0, Unbounded
	switch p.next() {
	case '?':
		most = 1
	case '+':
		least = 1
	case '{':
		least, most = p.counts(at)
	}
	lazy := p.take("?") != p.flags.ungreedy
	switch {
	case most != Unbounded && most < least:
		return p.stop("invalid repetition count range, the start must be <= the end", p.since(at))
	case most == 0:
		return Sequence()
	case least == 0 && most == Unbounded && n.Nullable():
		// In an ordered automaton only (x+)? prefers an empty first round to a later branch of x.
		n, most = &Node{Op: Repeat, Min: 1, Max: Unbounded, Lazy: lazy, Sub: []*Node{n}}, 1
	}
	return &Node{Op: Repeat, Min: least, Max: most, Lazy: lazy, Sub: []*Node{n}}
}

// counts parses the rest of a {m,n} that starts at offset at.
func (p *rustParser) counts(at int) (least, most int) {
	const unclosed = "unclosed counted repetition"
	count := func() int {
		if p.skip(); p.done() {
			p.stop(unclosed, p.since(at))
		}
		return p.count()
	}
	least = count()
	most = least
	if p.take(",") {
		if p.skip(); p.sees("}") {
			most = Unbounded
		} else {
			most = count()
		}
	}
	if !p.take("}") {
		p.stop(unclosed, p.since(at))
	}
	p.skip()
	return least, most
}

// count parses a number, which may have white space around it even without (?x).
func (p *rustParser) count() int {
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	at := p.offset()
	var digits []rune
	for isDigit(p.peek()) {
		digits = append(digits, p.token())
	}
	n, err := strconv.ParseUint(string(digits), 10, 32)
	switch {
	case digits == nil:
		p.stop("repetition quantifier expects a valid decimal", p.since(at))
	case err != nil:
		p.stop("decimal literal invalid", p.since(at))
	}
	p.rest = strings.TrimLeftFunc(p.rest, unicode.IsSpace)
	return int(min(n, 1<<24)) // far more than a pattern may grow by
}

// atom returns nil for a group that only sets flags.
func (p *rustParser) atom() *Node {
	at := p.offset()
	switch r := p.next(); r {
	case '(':
		return p.group(at)
	case '[':
		return p.classNode(p.bracket(at, false))
	case '.':
		var except Set
		if !p.flags.dotAll {
			except = lineBreaks(p.flags.crlf)
		}
		return p.classNode(p.complement(except))
	case '^', '$':
		if !p.flags.multiline {
			return p.textEdge(r == '^')
		}
		return p.lineEdge(r == '^', p.flags.crlf)
	case '\\':
		return p.escapeNode(p.escape(at))
	default:
		return p.character(r)
	}
}

// character returns the node for a literal.
func (p *rustParser) character(r rune) *Node {
	p.noteCase(r)
	if p.flags.fold && !p.flags.unicode && r <= unicode.MaxASCII {
		return OneOf(p.cased(Single(r)))
	}
	return p.literal(r, p.flags.fold && p.flags.unicode)
}

// noteCase gathers what smart case goes by.
func (p *rustParser) noteCase(literal rune) {
	p.hasLiteral, p.hasCapital = true, p.hasCapital || isCapital(literal)
}

func isCapital(r rune) bool {
	return unicode.IsUpper(r) || r > unicode.MaxLatin1 && unicode.Is(unicode.Other_Uppercase, r)
}

// rustChoice is Choice. Like the crate, it makes one class of single characters, which
// decides whether a newline among them is an error.
func rustChoice(branches []*Node) *Node {
	n := Choice(branches...)
	if n.Op != Alternate {
		return n
	}
	var all []Range
	for _, branch := range n.Sub {
		if branch.Op != Char || branch.Set.Overlaps(Raw()) {
			return n
		}
		all = append(all, branch.Set...)
	}
	return OneOf(NewSet(all))
}
