package syntax

// Subroutine calls are written out, since regexp2 has none.
const (
	// maxCallNodes bounds what calls may add to one pattern: a group that calls
	// itself twice grows exponentially.
	maxCallNodes = 1 << 15
	// maxCallDepth is deeper than brackets nest in any line written by hand.
	maxCallDepth = 48
)

// reference is a use of a group that may not have been parsed yet.
type reference struct {
	at    int
	name  string
	group int   // counted within the pattern; used if there is no name
	call  bool  // run the group again, in place of matching its text
	node  *Node // filled in by resolve
}

func (p *perlParser) refer(ref reference) *Node {
	ref.node = &Node{Op: Backref, Fold: p.flags.fold}
	p.references = append(p.references, ref)
	return ref.node
}

// target parses a group's name, or if allowed its number, and the text that
// ends it.
func (p *perlParser) target(at int, end string, numbered bool) reference {
	if numbered {
		start := p.offset()
		if group, found := p.groupNumber(); found && p.take(end) {
			return reference{at: at, group: group}
		}
		p.seek(start)
	}
	return reference{at: at, name: p.name(end)}
}

// groupNumber takes an absolute or relative group number. One that can name no
// group comes back negative.
func (p *perlParser) groupNumber() (group int, found bool) {
	at := p.offset()
	back := p.take("-")
	ahead := !back && p.take("+")
	switch group = p.decimal(); {
	case group < 0:
		p.seek(at)
		return 0, false
	case (back || ahead) && group == 0, back && group > p.opened:
		return -1, true
	case back:
		return p.opened + 1 - group, true
	case ahead:
		return p.opened + group, true
	}
	return group, true
}

// name parses a group's name and the text that ends it.
func (p *perlParser) name(end string) string {
	at := p.offset()
	name, found := p.until(end)
	for i, r := range name {
		found = found && IsWord(r) && (i > 0 || !isDigit(r))
	}
	if !found || name == "" {
		p.fail(at, "syntax error in subpattern name")
	}
	return name
}

// resolve ties each reference to its group, and replaces each call with the
// group's body.
func (p *perlParser) resolve(tree *Node) {
	if p.err != nil || p.references == nil {
		return
	}
	calls := map[*Node]*Node{}
	for _, ref := range p.references {
		groups := []int{ref.group}
		if ref.name != "" {
			groups = p.names[ref.name]
		}
		switch {
		case ref.call && ref.name == "" && ref.group == 0:
			calls[ref.node] = tree
		case groups == nil || p.captures[groups[0]] == nil:
			p.fail(ref.at, "reference to non-existent subpattern")
			return
		case ref.call:
			calls[ref.node] = p.captures[groups[0]][0].Sub[0]
		case len(groups) > 1:
			p.fail(ref.at, "a reference to a name that several groups share is not supported")
			return
		default:
			ref.node.Group = p.base + groups[0]
			if same := p.captures[groups[0]]; len(same) == 1 {
				ref.node.Source = same[0].Sub[0]
			}
		}
	}
	p.writeOut(calls)
}

// writeOut replaces the calls, nested as deeply as there is room for.
func (p *perlParser) writeOut(calls map[*Node]*Node) {
	if len(calls) == 0 {
		return
	}
	for levels := maxCallDepth; levels > 0; levels = levels * 3 / 4 {
		e := expander{calls: calls, room: maxCallNodes}
		copies := map[*Node]*Node{}
		for _, ref := range p.references {
			if ref.call {
				copies[ref.node] = e.expand(ref.node, levels, maxDepth)
			}
			if e.sawBackref {
				p.fail(ref.at, "calling a group that holds a back reference is not supported")
				return
			}
		}
		if e.room >= 0 {
			for call, body := range copies {
				*call = *body
			}
			return
		}
	}
	p.fail(0, "subroutine calls make the pattern too large")
}

type expander struct {
	calls      map[*Node]*Node // the body that each call runs
	room       int             // in nodes; negative once it has run out
	sawBackref bool
}

// expand copies n with its calls written out, to the given number of levels and
// height of tree. The copy captures nothing, since PCRE forgets what a call
// captured when it returns.
func (e *expander) expand(n *Node, levels, height int) *Node {
	if e.room--; height == 0 {
		e.room = -1
	}
	switch body := e.calls[n]; {
	case e.room < 0 || body != nil && levels == 0:
		return &Node{Op: TooDeep}
	case body != nil:
		return e.expand(body, levels-1, height)
	case n.Op == Capture:
		return e.expand(n.Sub[0], levels, height)
	}
	e.sawBackref = e.sawBackref || n.Op == Backref
	copied := *n
	copied.Sub = make([]*Node, len(n.Sub))
	for i, sub := range n.Sub {
		copied.Sub[i] = e.expand(sub, levels, height-1)
	}
	return &copied
}
