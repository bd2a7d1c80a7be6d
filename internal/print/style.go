package print

// An ink is the escape sequences that turn a colour on and off; none for no colour.
type ink struct{ on, off string }

// A style is the Options' colours and separators, ready to be appended. Its pairs
// are for selected lines and for context.
type style struct {
	name, number, offset ink
	match, line          [2]ink
	separator            [2]string
	group                []byte
	eol                  byte
}

func newStyle(o *Options) style {
	c := &o.Colors
	s := style{
		name: c.ink(c.name), number: c.ink(c.number), offset: c.ink(c.offset), eol: '\n',
		match: [2]ink{c.ink(c.selectedMatch), c.ink(c.contextMatch)},
		line:  [2]ink{c.ink(c.selectedLine), c.ink(c.contextLine)},
	}
	if c.reverse && o.Invert {
		s.line[0], s.line[1] = s.line[1], s.line[0]
	}
	separator := c.ink(c.separator)
	s.separator = [2]string{separator.on + ":" + separator.off, separator.on + "-" + separator.off}
	if o.Groups {
		s.group = append(paint(nil, &separator, o.GroupSeparator), '\n')
	}
	if o.NullData {
		s.eol = 0
	}
	return s
}

func (c *Colors) ink(parameters string) ink {
	erase := "\x1b[K"
	if c.noErase {
		erase = ""
	}
	if parameters == "" {
		return ink{}
	}
	return ink{"\x1b[" + parameters + "m" + erase, "\x1b[m" + erase}
}

// paint appends text in an ink.
func paint[T string | []byte](dst []byte, color *ink, text T) []byte {
	if color.on == "" {
		return append(dst, text...)
	}
	return append(append(append(dst, color.on...), text...), color.off...)
}

// kind returns the index of a line in a style's pairs.
func kind(context bool) int {
	if context {
		return 1
	}
	return 0
}
