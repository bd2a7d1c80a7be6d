package syntax

import (
	"strings"
)

// maxPOSIXCount is glibc's RE_DUP_MAX.
const maxPOSIXCount = 32767

const unmatchedOpen = `Unmatched ( or \(`

// posixParser parses basic and extended syntax, which differ mostly in whether
// an operator takes a backslash.
type posixParser struct {
	*cursor
	extended bool
	open     int       // groups not yet closed
	base     int       // groups in earlier patterns
	bodies   [10]*Node // the groups that \1 to \9 may name from here
}

func parsePOSIX(c *cursor) *Node {
	p := posixParser{cursor: c, extended: c.Dialect == Extended, base: c.Groups}
	return p.alternation()
}

// operator returns this dialect's spelling of a basic operator such as `\(`.
func (p *posixParser) operator(basic string) string {
	if p.extended {
		return basic[1:]
	}
	return basic
}

func (p *posixParser) alternation() *Node {
	var branches []*Node
	// A branch cannot refer to its siblings' groups, but what follows can.
	before, after := p.bodies, p.bodies
	for more := true; more; more = p.take(p.operator(`\|`)) {
		p.bodies = before
		branches = append(branches, p.branch())
		for i, body := range p.bodies {
			if body != nil {
				after[i] = body
			}
		}
	}
	p.bodies = after
	return Choice(branches...)
}

func (p *posixParser) atBranchEnd() bool {
	return p.done() || p.sees(p.operator(`\|`)) || p.open > 0 && p.sees(p.operator(`\)`))
}

func (p *posixParser) branch() *Node {
	var parts []*Node
	leading := true // nothing but anchors so far
	if p.extended {
		p.repeatNothing(Sequence(), leading)
	}
	for !p.atBranchEnd() {
		n := p.anchor(len(parts) == 0)
		switch {
		case n == nil:
			n, leading = p.repetitions(p.atom()), false
		case p.extended:
			n = p.repeatNothing(n, leading)
		}
		parts = append(parts, n)
	}
	return Sequence(parts...)
}

// anchor takes an assertion, or returns nil.
func (p *posixParser) anchor(first bool) *Node {
	at := p.offset()
	switch r := p.next(); {
	case r == '^' && (p.extended || first):
		return Where(LineStart)
	case r == '$' && (p.extended || p.atBranchEnd()):
		return Where(LineEnd)
	case r == '\\':
		if i := strings.IndexRune("`'bB<>", p.next()); i >= 0 {
			return Where([...]Condition{LineStart, LineEnd, Boundary, NoBoundary, WordStart, WordEnd}[i])
		}
	}
	p.seek(at)
	return nil
}

// repeatNothing takes the extended repetition operators that follow an anchor
// or open a branch. In basic syntax they are literals there.
func (p *posixParser) repeatNothing(n *Node, leading bool) *Node {
	for {
		at := p.offset()
		least, _, found := p.repetition(false)
		if !found {
			return n
		}
		name := p.pattern[at : at+1]
		if name == "{" {
			name = "{...}"
		} else if p.open > 0 && p.sees(")") {
			// GNU takes this parenthesis for the missing operand.
			return p.fail(at, unmatchedOpen)
		}
		if leading {
			p.Warnings = append(p.Warnings, name+" at start of expression")
		}
		// GNU lets ^ and $ be optional, but not the word anchors.
		if least == 0 && n.Op == Assert && n.When <= LineEnd {
			n = Sequence()
		}
	}
}

func (p *posixParser) repetitions(n *Node) *Node {
	depth := p.depth
	for {
		at := p.offset()
		least, most, found := p.repetition(true)
		if !found {
			p.depth = depth
			return n
		}
		p.descend(at)
		n = Times(n, least, most)
	}
}

// repetition takes one repetition operator.
func (p *posixParser) repetition(hasOperand bool) (least, most int, found bool) {
	at := p.offset()
	switch {
	case p.take("*"):
		return 0, Unbounded, true
	case p.take(p.operator(`\+`)):
		return 1, Unbounded, true
	case p.take(p.operator(`\?`)):
		return 0, 1, true
	case !p.take(p.operator(`\{`)):
		return 0, 0, false
	}
	least = p.decimal()
	most = least
	if p.take(",") {
		least, most = max(least, 0), p.decimal()
	}
	closed := p.take(p.operator(`\}`))
	switch valid := closed && least >= 0 && (most == Unbounded || least <= most); {
	case valid && max(least, most) > maxPOSIXCount:
		p.fail(at, "Regular expression too big")
	case valid:
		return least, most, true
	case p.extended && (!hasOperand || !closed && !p.sees(",")):
		p.seek(at) // the brace is a literal
	case !closed && !strings.Contains(p.rest, `\}`) && !p.sees(","):
		p.fail(at, `Unmatched \{`)
	default:
		p.fail(at, `Invalid content of \{\}`)
	}
	return 0, 0, false
}

func (p *posixParser) atom() *Node {
	at := p.offset()
	if r, found := p.lineEndEscape(); found {
		return p.literal(r, false)
	}
	switch {
	case p.take(p.operator(`\(`)):
		return p.group(at)
	case !p.extended && p.take(`\)`):
		return p.fail(at, `Unmatched ) or \)`)
	case p.take("["):
		return p.bracket(at)
	case p.take("."):
		return p.dot(nil)
	case p.take(`\`):
		return p.escape(at)
	}
	return p.literal(p.next(), p.Fold)
}

// lineEndEscape takes \n or \r, which POSIX lacks, where a match may span lines.
func (p *posixParser) lineEndEscape() (r rune, found bool) {
	switch {
	case p.Multiline && p.take(`\n`):
		return '\n', true
	case p.Multiline && p.take(`\r`):
		return '\r', true
	}
	return 0, false
}

func (p *posixParser) group(at int) *Node {
	p.Groups++
	group := p.Groups
	p.descend(at)
	p.open++
	body := p.alternation()
	p.open--
	p.depth--
	if !p.take(p.operator(`\)`)) {
		return p.fail(at, unmatchedOpen)
	}
	if group-p.base < len(p.bodies) {
		p.bodies[group-p.base] = body
	}
	return &Node{Op: Capture, Group: GroupNumber(group), Sub: []*Node{body}}
}

func (p *posixParser) escape(at int) *Node {
	r := p.next()
	switch {
	case r < 0:
		return p.fail(at, "Trailing backslash")
	case '1' <= r && r <= '9':
		body := p.bodies[r-'0']
		if body == nil {
			return p.fail(at, "Invalid back reference")
		}
		return &Node{Op: Backref, Group: GroupNumber(p.base + int(r-'0')), Fold: p.Fold, Source: body}
	case r == 't' && p.PerlEscapes:
		return p.literal('\t', false)
	case r == 'w' || r == 'W', (r == 'd' || r == 'D') && p.PerlEscapes:
		return OneOf(p.escapeClass(r))
	case r == 's':
		return OneOf(p.localised(spaces()))
	case r == 'S':
		return OneOf(p.localised(spaces()).negate())
	}
	// A stray backslash passes in silence, as in Debian's grep: scripts are full of them.
	return p.literal(r, p.Fold)
}
