package match

// ahead remembers a matcher's next answer, so that asking several in turn stays linear.
type ahead struct {
	Matcher
	hit   Hit
	err   error
	known bool
}

func (a *ahead) Reset(t Text) {
	a.known = false
	a.Matcher.Reset(t)
}

// peek returns the first match at or after from, or with lineOnly a place in its line.
func (a *ahead) peek(from int, lineOnly bool) Hit {
	if !a.known || a.hit.Start >= 0 && a.hit.Start < from {
		a.known = true
		if lineOnly {
			a.hit.Start, a.err = a.FindLine(from)
		} else {
			a.hit, a.err = a.Find(from)
		}
	}
	return a.hit
}

// before reports whether h is a match and wins over other: leftmost, then longest.
func (h Hit) before(other Hit) bool {
	return h.Start >= 0 && (other.Start < 0 || h.Start < other.Start || h.Start == other.Start && h.End > other.End)
}

// union matches whatever either of two readings of a text does. Between calls
// of Reset it serves Find or FindLine, not both.
type union struct{ main, other ahead }

func newUnion(main, other Matcher) *union {
	return &union{ahead{Matcher: main}, ahead{Matcher: other}}
}

func (u *union) Reset(t Text) {
	u.main.Reset(t)
	u.other.Reset(t)
}

func (u *union) first(from int, lineOnly bool) *ahead {
	if u.other.peek(from, lineOnly).before(u.main.peek(from, lineOnly)) {
		return &u.other
	}
	return &u.main
}

func (u *union) FindLine(from int) (int, error) {
	a := u.first(from, true)
	return a.hit.Start, a.err
}

func (u *union) Find(from int) (Hit, error) {
	a := u.first(from, false)
	return a.hit, a.err
}

func (u *union) Explain(r *Report) {
	u.main.Explain(r)
	u.other.Explain(r)
}
