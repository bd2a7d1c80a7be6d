package print

// An ink is the escape sequences that turn a colour on and off; none for no colour.
type ink struct{ on, off string }

// A style is the Options' colours and separators, ready to be appended. Its pairs
// are for selected lines and for context.
type style struct {
	name, number, column, offset ink
	paintsMatches                bool
	match, line                  [2]ink
	separator                    [2]string
	group                        []byte
	eol                          byte
	counted                      string // between a name and its count
	ending                       string // of a line that is not the input's own
}

func newStyle(o *Options) style {
	c := &o.Colors
	s := style{
		name: c.ink(c.name), number: c.ink(c.number), column: c.ink(c.number), offset: c.ink(c.offset), eol: '\n', ending: "\n",
		match: [2]ink{c.ink(c.selectedMatch), c.ink(c.contextMatch)},
		line:  [2]ink{c.ink(c.selectedLine), c.ink(c.contextLine)},
	}
	if p := o.Palette; p != nil {
		s.name, s.number, s.column, s.offset = p.path.ink(), p.line.ink(), p.column.ink(), p.column.ink()
		if s.paintsMatches = p.match.isSet(); o.showsMarks() {
			s.match = [2]ink{p.match.ink(), p.match.ink()}
		}
		if p.highlight.isSet() {
			s.line[0] = p.highlight.ink()
		}
	}
	if c.reverse && o.Invert {
		s.line[0], s.line[1] = s.line[1], s.line[0]
	}
	separator := c.ink(c.separator)
	s.separator = [2]string{":", "-"}
	if o.FieldSeparators != nil {
		s.separator = *o.FieldSeparators
	}
	for k, text := range s.separator {
		s.separator[k] = separator.on + text + separator.off
	}
	s.counted = separator.on + ":" + separator.off
	if o.NullData {
		s.eol = 0
	}
	switch {
	case o.Ripgrep && o.NullData:
		s.ending = "\x00"
	case o.Ripgrep && o.CRLF:
		s.ending = "\r\n"
	}
	if o.Groups {
		s.group = append(paint(nil, &separator, o.GroupSeparator), s.ending...)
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
