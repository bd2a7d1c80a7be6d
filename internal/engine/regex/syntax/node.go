// Package syntax parses POSIX basic and extended regular expressions, with
// GNU's extensions, PCRE patterns and those of Rust's regex crate into one kind of tree.
//
// Flags and case folding are resolved while parsing, so a tree means the same
// whichever syntax it came from.
package syntax

// Op is the kind of a Node.
type Op uint8

// The operators up to Mark are regular; those after it need backtracking.
const (
	Char        Op = iota // one character of Set
	Concat                // each of Sub in turn; with none, the empty string
	Alternate             // one of Sub, the earliest preferred
	Repeat                // Sub[0], from Min to Max times
	Assert                // the empty string, where When holds; the word characters are Set, unless that is nil
	Peek                  // the empty string, where the character ahead or Behind is in Set
	Capture               // Sub[0], remembered as Group
	Mark                  // the empty string, remembered as Group, which is one of the marks
	Backref               // the text that Group remembers
	Look                  // the empty string, where Sub[0] matches ahead or Behind
	Atomic                // Sub[0], never re-entered
	Conditional           // Sub[1] if Sub[0], a Look or a Backref's group, is met; else Sub[2]
	Resume                // \G
	TooDeep               // a recursive call past the depth that was written out; reaching it is an error
)

// The marks change what is reported of a match that passes them. They take the
// lowest group numbers, and the patterns' own groups follow.
const (
	KeepMark = iota // the match starts here, as at \K
	StopMark        // the match ends here, and the rest is look-ahead
	SkipMark        // the match is dropped and the search resumes here, as at (*SKIP)(*F)
	Marks
)

// Unbounded is the Max of a repetition with no upper limit.
const Unbounded = -1

// Node is one operator of a pattern. It is immutable once parsed, and may
// appear in a tree more than once.
type Node struct {
	Op       Op
	When     Condition
	Lazy     bool // Repeat: prefer fewer
	Behind   bool // Look and Peek
	Negated  bool // Look and Peek
	Fold     bool // Backref: ignore case
	Min, Max int
	Group    int
	Set      Set
	Sub      []*Node
	// Source is the body of the group that a Backref repeats, or nil if
	// several groups share its number.
	Source *Node
}

// Side is what lies on one side of a position in a line.
type Side uint8

// The sides that assertions tell apart.
const (
	Edge Side = iota // the start or end of the line
	WordChar
	OtherChar
)

// Condition is a test on the two sides of a position.
type Condition uint8

// The conditions.
const (
	LineStart Condition = iota
	LineEnd
	Boundary
	NoBoundary
	WordStart
	WordEnd
	NoWordBefore
	NoWordAfter
)

// Holds reports whether c is true between the given sides.
func (c Condition) Holds(before, after Side) bool {
	left, right := before == WordChar, after == WordChar
	switch c {
	case LineStart:
		return before == Edge
	case LineEnd:
		return after == Edge
	case Boundary:
		return left != right
	case NoBoundary:
		return left == right
	case WordStart:
		return !left && right
	case WordEnd:
		return left && !right
	case NoWordBefore:
		return !left
	default:
		return !right
	}
}

// Words returns the word characters of an Assert.
func (n *Node) Words() Set {
	if n.Set != nil {
		return n.Set
	}
	return Word()
}

// SideOf returns how an Assert sees the character r, which is by default of the given side.
func (n *Node) SideOf(r rune, usual Side) Side {
	switch {
	case n.Set == nil || usual == Edge:
		return usual
	case n.Set.Contains(r):
		return WordChar
	}
	return OtherChar
}

// Sequence returns a node that matches each of parts in turn.
func Sequence(parts ...*Node) *Node { return join(Concat, parts) }

// Choice returns a node that matches any of parts.
func Choice(parts ...*Node) *Node {
	if len(parts) == 0 {
		return OneOf(nil)
	}
	return join(Alternate, parts)
}

// join flattens parts that have the same operator.
func join(op Op, parts []*Node) *Node {
	flat := make([]*Node, 0, len(parts))
	for _, part := range parts {
		if part.Op == op {
			flat = append(flat, part.Sub...)
		} else {
			flat = append(flat, part)
		}
	}
	if len(flat) == 1 {
		return flat[0]
	}
	return &Node{Op: op, Sub: flat}
}

// OneOf returns a node that matches one character of set.
func OneOf(set Set) *Node { return &Node{Op: Char, Set: set} }

// Where returns a node that asserts c.
func Where(c Condition) *Node { return &Node{Op: Assert, When: c} }

// MarkOf returns a node that sets one of the marks.
func MarkOf(mark int) *Node { return &Node{Op: Mark, Group: mark} }

// Parts returns the operands of n if its operator is op, or else n alone.
func (n *Node) Parts(op Op) []*Node {
	if n.Op == op {
		return n.Sub
	}
	return []*Node{n}
}

// IsMark reports whether n sets the given mark.
func (n *Node) IsMark(mark int) bool { return n.Op == Mark && n.Group == mark }

// Takes reports whether a Char node in n holds r.
func (n *Node) Takes(r rune) bool {
	return n.Any(func(n *Node) bool { return n.Op == Char && n.Set.Contains(r) })
}

// Times returns a greedy repetition of n.
func Times(n *Node, least, most int) *Node {
	return &Node{Op: Repeat, Min: least, Max: most, Sub: []*Node{n}}
}

// Any reports whether test is true of n or of a node below it.
func (n *Node) Any(test func(*Node) bool) bool {
	if test(n) {
		return true
	}
	for _, sub := range n.Sub {
		if sub.Any(test) {
			return true
		}
	}
	return false
}

// Nullable reports whether n might match the empty string.
func (n *Node) Nullable() bool {
	switch n.Op {
	case Char:
		return false
	case Repeat:
		return n.Min == 0 || n.Sub[0].Nullable()
	case Alternate:
		for _, sub := range n.Sub {
			if sub.Nullable() {
				return true
			}
		}
		return false
	case Concat, Capture, Atomic:
		for _, sub := range n.Sub {
			if !sub.Nullable() {
				return false
			}
		}
	}
	return true
}

// Size returns the number of nodes in n once counted repetitions are written
// out, or limit if that is smaller.
func (n *Node) Size(limit int) int {
	size := int64(0)
	for _, sub := range n.Sub {
		size += int64(sub.Size(limit))
	}
	if n.Op == Repeat {
		size *= int64(max(n.Min, n.Max, 1))
	}
	return int(min(size+1, int64(limit)))
}
