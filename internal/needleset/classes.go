package needleset

// laneBlock is the number of lanes that a kernel translates at once.
const laneBlock = 64

// classes maps lanes so that all the cases of a letter in the needles look alike.
type classes struct {
	opts  Options
	flips [256]byte // the bits to change in each lane
	rows  uint16    // the high nibbles that have any
}

// newClasses joins the lanes that stand at the same place in two cases of a
// letter. Cases of different lengths are left to Set.longLetters.
func newClasses(orbits [][]rune, opts Options) classes {
	c := classes{opts: opts}
	root := func(lane byte) byte {
		for c.flips[lane] != 0 {
			lane ^= c.flips[lane]
		}
		return lane
	}
	var a, b [4]uint16
	for _, orbit := range orbits {
		folded := opts.appendUnits(a[:0], orbit[0])
		for _, member := range orbit[1:] {
			if units := opts.appendUnits(b[:0], member); len(units) == len(folded) {
				for i, u := range units {
					from, to := root(byte(u)), root(byte(folded[i]))
					c.flips[from] = from ^ to
				}
			}
		}
	}
	for lane, flip := range c.flips {
		if flip != 0 {
			c.flips[lane] = byte(lane) ^ root(byte(lane))
			c.rows |= 1 << (lane >> 4)
		}
	}
	return c
}

// translate fills dst with the classes of the first units of text.
func (c *classes) translate(dst, text []byte) {
	if !c.opts.Wide && c.rows == 0 {
		copy(dst, text)
		return
	}
	size, done := c.opts.size(), 0
	if haveVector && len(dst) >= laneBlock {
		done = len(dst) &^ (laneBlock - 1)
		translateVector(&dst[0], &text[0], done, &c.flips, c.rows, c.opts.Wide, c.opts.BigEndian)
	}
	if done < len(dst) {
		c.translatePortable(dst[done:], text[done*size+c.opts.laneOffset():], size)
	}
}

// translatePortable takes every step-th byte of src as a lane.
func (c *classes) translatePortable(dst, src []byte, step int) {
	at := 0
	for i := range dst {
		dst[i] = src[at] ^ c.flips[src[at]]
		at += step
	}
}
