package syntax

import (
	"slices"
	"strings"
)

// takeSetting takes one of the settings that may open a pattern, if it asks for
// what is already so or only tunes PCRE2's own engine.
func (p *perlParser) takeSetting() bool {
	name, rest, found := strings.Cut(p.rest, ")")
	name, _, _ = strings.Cut(name, "=")
	switch name {
	case "(*UTF", "(*UTF8", "(*UCP":
		found = found && !p.Bytes
	case "(*LF", "(*BSR_UNICODE", "(*NO_JIT", "(*NO_AUTO_POSSESS", "(*NO_DOTSTAR_ANCHOR", "(*NO_START_OPT",
		"(*LIMIT_DEPTH", "(*LIMIT_HEAP", "(*LIMIT_MATCH", "(*LIMIT_RECURSION":
	default:
		return false
	}
	if found {
		p.rest = rest
	}
	return found
}

// verb parses a construct that starts with "(*", whose '(' has been taken.
func (p *perlParser) verb(at int) (n *Node, repeatable bool) {
	switch {
	case p.take("*F)"), p.take("*FAIL)"):
		return OneOf(nil), false
	case p.take("*SKIP)"):
		return p.skipAndFail(at), false
	case p.take("*atomic:"):
		return p.atomic(at), true
	case p.take("*pla:"), p.take("*positive_lookahead:"):
		return p.peek(p.lookBody(at, false, false)), true
	case p.take("*nla:"), p.take("*negative_lookahead:"):
		return p.peek(p.lookBody(at, false, true)), true
	case p.take("*plb:"), p.take("*positive_lookbehind:"):
		return p.peek(p.lookBody(at, true, false)), true
	case p.take("*nlb:"), p.take("*negative_lookbehind:"):
		return p.peek(p.lookBody(at, true, true)), true
	}
	return p.fail(at, "this (*VERB) is not supported"), false
}

const misplacedSkip = "(*SKIP) is not supported except as (*SKIP)(*F) at the end of one of the pattern's alternatives"

// skipAndFail parses what follows (*SKIP).
func (p *perlParser) skipAndFail(at int) *Node {
	p.skip()
	if p.quoting || !p.take("(*F)") && !p.take("(*FAIL)") && !p.take("(?!)") {
		return p.fail(at, misplacedSkip)
	}
	n := MarkOf(SkipMark)
	if p.skips == nil {
		p.skips = map[*Node]int{}
	}
	p.skips[n] = at
	return n
}

// checkSkips refuses a SkipMark after which the pattern would go on, or that a
// call could reach.
func (p *perlParser) checkSkips(tree *Node) {
	if !slices.ContainsFunc(p.references, func(ref reference) bool { return ref.callsPattern() }) {
		for _, branch := range tree.Parts(Alternate) {
			if parts := branch.Parts(Concat); len(parts) > 0 {
				delete(p.skips, parts[len(parts)-1])
			}
		}
	}
	first := len(p.pattern)
	for _, at := range p.skips {
		first = min(first, at)
	}
	if len(p.skips) > 0 {
		p.fail(first, misplacedSkip)
	}
}

// callout parses a numbered callout, which does nothing where no function is
// there to call.
func (p *perlParser) callout(at int) *Node {
	if p.decimal() > maxByte || !p.take(")") {
		return p.fail(at, "a callout with a string, or a number above 255, is not supported")
	}
	return Sequence()
}
