package syntax

import "slices"

const missingClose = "missing closing parenthesis"

// group parses a construct whose '(', at offset at, has been taken.
func (p *perlParser) group(at int) (n *Node, repeatable bool) {
	switch {
	case len(p.rest) > 1 && p.rest[0] == '*' && (isLetter(rune(p.rest[1])) || p.rest[1] == ':'):
		return p.verb(at)
	case !p.take("?"):
		if p.flags.noCapture {
			return Choice(p.body(at, false)...), true
		}
		return p.capture(at, ""), true
	}
	n = p.lookAround(at)
	if n != nil {
		return p.peek(n), true
	}
	switch {
	case p.take("|"):
		return Choice(p.body(at, true)...), true
	case p.take(">"):
		return p.atomic(at), true
	case p.take("C"):
		return p.callout(at), false
	case p.take("("):
		return p.conditional(at), true
	case p.take("P<"), p.take("<"):
		return p.capture(at, p.name(">")), true
	case p.take("'"):
		return p.capture(at, p.name("'")), true
	case p.take("P="):
		return p.refer(p.target(at, ")", false)), true
	case p.take("P>"), p.take("&"):
		return p.refer(reference{at: at, name: p.name(")"), use: call}), true
	case p.take("R)"):
		return p.refer(reference{at: at, use: call}), true
	}
	if group, found := p.groupNumber(); found {
		if !p.take(")") {
			return p.fail(at, missingClose), false
		}
		return p.refer(reference{at: at, group: group, use: call}), true
	}
	outer := p.flags
	if p.setFlags(at) == ')' {
		return Sequence(), false
	}
	n = Choice(p.body(at, false)...)
	p.flags = outer
	return n, true
}

// body parses a group's alternatives and its closing parenthesis.
func (p *perlParser) body(at int, reset bool) []*Node {
	outer := p.flags
	p.descend(at)
	branches := p.branches(reset)
	p.depth--
	p.flags = outer
	if !p.take(")") {
		p.fail(at, missingClose)
	}
	return branches
}

func (p *perlParser) capture(at int, name string) *Node {
	p.opened++
	group := p.opened
	p.Groups = max(p.Groups, p.base+group)
	if others := p.names[name]; name != "" && !slices.Contains(others, group) {
		if others != nil && !p.flags.duplicateNames {
			return p.fail(at, "two named subpatterns have the same name")
		}
		p.names[name] = append(others, group)
	}
	n := &Node{Op: Capture, Group: GroupNumber(p.base + group)}
	p.captures[group] = append(p.captures[group], n)
	n.Sub = []*Node{Choice(p.body(at, false)...)}
	return n
}

// lookAround parses a look-around whose "(?" has been taken, or returns nil.
func (p *perlParser) lookAround(at int) *Node {
	for i, opener := range [...]string{"=", "!", "<=", "<!"} {
		if p.take(opener) {
			return p.lookBody(at, i >= 2, i%2 == 1)
		}
	}
	return nil
}

func (p *perlParser) lookBody(at int, behind, negated bool) *Node {
	p.looking++
	body := Choice(p.body(at, false)...)
	p.looking--
	return look(body, behind, negated)
}

func (p *perlParser) atomic(at int) *Node {
	return &Node{Op: Atomic, Sub: []*Node{Choice(p.body(at, false)...)}}
}

// conditional parses a conditional group whose "(?(" has been taken.
func (p *perlParser) conditional(at int) *Node {
	var test *Node
	switch {
	case p.take("DEFINE)"):
		return Times(Choice(p.body(at, false)...), 0, 0)
	case p.take("?"):
		test = p.lookAround(at)
		if test == nil {
			return p.fail(at, "assertion expected after (?(")
		}
	case p.take("R)"):
		test = p.refer(reference{at: at, use: inAnyCall})
	case p.take("R&"):
		test = p.refer(reference{at: at, name: p.name(")"), use: inCall})
	case len(p.rest) > 1 && isDigit(rune(p.rest[1])) && p.take("R"):
		ref := p.target(at, ")", true)
		ref.use = inCall
		test = p.refer(ref)
	case p.take("<"):
		test = p.refer(p.target(at, ">)", false))
	case p.take("'"):
		test = p.refer(p.target(at, "')", false))
	default:
		test = p.refer(p.target(at, ")", true))
	}
	branches := append(p.body(at, false), Sequence())
	if len(branches) > 3 {
		return p.fail(at, "conditional subpattern contains more than two branches")
	}
	return &Node{Op: Conditional, Sub: []*Node{test, branches[0], branches[1]}}
}

// setFlags parses option letters and returns the ':' or ')' that ends them.
func (p *perlParser) setFlags(at int) rune {
	f := &p.flags
	if p.take("^") {
		*f = perlFlags{duplicateNames: f.duplicateNames, ungreedy: f.ungreedy}
	}
	for on := true; ; {
		switch r := p.next(); {
		case r == ':' || r == ')':
			return r
		case r == '-' && on:
			on = false
		case r == 'i':
			f.fold = on
		case r == 'm':
			f.multiline = on
		case r == 'n':
			f.noCapture = on
		case r == 's':
			f.dotAll = on
		case r == 'x':
			f.spaced, f.spacedBrackets = on, p.take("x") && on
		case r == 'J':
			f.duplicateNames = on
		case r == 'U':
			f.ungreedy = on
		case r < 0:
			p.fail(at, missingClose)
			return ')'
		default:
			p.fail(at, "unrecognized character after (? or (?-")
			return ')'
		}
	}
}
