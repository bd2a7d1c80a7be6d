package walk

// A trail is the path of a directory, with a final separator. It shares all but its
// end with the trails above it: whole paths would take memory by the square of a tree's depth.
type trail struct {
	start *trail // nil for a path of ordinary length
	end   string
	skip  int // the length of start
}

// maxTrailEnd is the length at which a trail's end becomes the start of others.
const maxTrailEnd = 256

// child returns the trail of a directory in t.
func (t *trail) child(name string) trail {
	if len(t.end) >= maxTrailEnd {
		return trail{start: t, end: name + separator, skip: t.len()}
	}
	return trail{start: t.start, end: t.end + name + separator, skip: t.skip}
}

func (t *trail) len() int { return t.skip + len(t.end) }

func (t *trail) String() string {
	if t.start == nil {
		return t.end
	}
	path := make([]byte, t.len())
	for ; t != nil; t = t.start {
		copy(path[t.skip:], t.end)
	}
	return string(path)
}
