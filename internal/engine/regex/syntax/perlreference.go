package syntax

// Subroutine calls are written out, so that an automaton can lead the search.
const (
	// maxCallNodes bounds what calls may add to one pattern: a group that calls
	// itself twice grows exponentially.
	maxCallNodes = 1 << 15
	// maxCallDepth is deeper than brackets nest in any line written by hand.
	maxCallDepth = 48
)

// use is what a reference does with its group.
type use uint8

const (
	recall    use = iota // match its text again, or ask whether it has any
	call                 // run it again
	inCall               // ask whether the innermost call is to it
	inAnyCall            // ask whether any call is under way
)

// reference is a use of a group that may not have been parsed yet.
type reference struct {
	at    int
	name  string
	group int // counted within the pattern; used if there is no name
	use   use
	node  *Node // filled in by resolve
}

func (ref reference) callsPattern() bool { return ref.use == call && ref.name == "" && ref.group == 0 }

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
	group = p.decimal()
	switch {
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
	targets := map[*Node]target{}
	for _, ref := range p.references {
		groups := []int{ref.group}
		if ref.name != "" {
			groups = p.names[ref.name]
		}
		switch {
		case ref.use != recall && ref.name == "" && ref.group == 0:
			targets[ref.node] = target{ref.use, tree}
		case groups == nil || p.captures[groups[0]] == nil:
			p.fail(ref.at, "reference to non-existent subpattern")
			return
		case ref.use != recall:
			targets[ref.node] = target{ref.use, p.captures[groups[0]][0]}
		case len(groups) > 1:
			p.fail(ref.at, "a reference to a name that several groups share is not supported")
			return
		default:
			ref.node.Group = GroupNumber(p.base + groups[0])
			if same := p.captures[groups[0]]; len(same) == 1 {
				ref.node.Source = same[0].Sub[0]
			}
		}
	}
	if len(targets) > 0 {
		p.writeOut(targets)
		settleOutsideCalls(tree, targets)
	}
}

// target is the group, or whole pattern, that a call runs or a test asks about.
type target struct {
	use   use
	group *Node
}

// writeOut replaces the calls, nested as deeply as there is room for.
func (p *perlParser) writeOut(targets map[*Node]target) {
	for levels := maxCallDepth; levels > 0; levels = levels * 3 / 4 {
		e := expander{targets: targets, room: maxCallNodes}
		copies := map[*Node]*Node{}
		for _, ref := range p.references {
			if ref.use == call {
				copies[ref.node] = e.expand(ref.node, nesting{levels: levels, height: maxDepth, copies: 1})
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

// settleOutsideCalls replaces each test for a call that is left, and so lies in
// none, with its second branch.
func settleOutsideCalls(n *Node, targets map[*Node]target) {
	for _, sub := range n.Sub {
		settleOutsideCalls(sub, targets)
	}
	if n.Op == Conditional && targets[n.Sub[0]].use != recall {
		*n = *n.Sub[2]
	}
}

type expander struct {
	targets    map[*Node]target
	room       int // in nodes; negative once it has run out
	sawBackref bool
}

// nesting is where in the written-out tree a node lies.
type nesting struct {
	levels, height int   // the calls and the nodes that may still lie below
	copies         int   // how often counted repetitions multiply it
	called         *Node // the group of the innermost call
}

// expand copies n with its calls written out. The copy captures nothing, since
// PCRE forgets what a call captured when it returns.
func (e *expander) expand(n *Node, in nesting) *Node {
	e.room -= in.copies
	if in.height == 0 {
		e.room = -1
	}
	switch called := e.targets[n]; {
	case e.room < 0 || called.use == call && in.levels == 0:
		e.room = max(e.room, -1)
		return &Node{Op: TooDeep}
	case called.use == call:
		in.levels, in.called = in.levels-1, called.group
		return e.expand(called.group, in)
	case n.Op == Capture:
		return e.expand(n.Sub[0], in)
	case n.Op == Conditional && e.targets[n.Sub[0]].use != recall:
		if test := e.targets[n.Sub[0]]; test.use == inAnyCall || test.group == in.called {
			return e.expand(n.Sub[1], in)
		}
		return e.expand(n.Sub[2], in)
	case n.Op == Repeat:
		in.copies = int(min(int64(in.copies)*int64(max(n.Min, n.Max, 1)), maxCallNodes+1))
	}
	e.sawBackref = e.sawBackref || n.Op == Backref
	in.height--
	copied := *n
	copied.Sub = make([]*Node, len(n.Sub))
	for i, sub := range n.Sub {
		copied.Sub[i] = e.expand(sub, in)
	}
	return &copied
}
