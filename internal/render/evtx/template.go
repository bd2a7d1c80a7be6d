package evtx

// maxDepth bounds both the nesting of elements and that of values which are XML.
const maxDepth = 64

// A span is some of a chunk's fields, parts or bytes of labels.
type span struct{ lo, hi int32 }

func (s span) len() int { return int(s.hi - s.lo) }

// A template is XML compiled to the fields that it gives a line.
type template struct {
	fields span
	root   value // the name of its outermost element
}

// A field is a Name=value of a line, in parts that are text or substitutions.
type field struct {
	name, text span
	label      span // the tab, the name and the equals sign, once they have been needed
	role       role
	quiet      bool  // it is left out if it is empty
	fixedName  bool  // its name is one stored string
	ordinary   bool  // so it is, it has no role, and its text is one part
	work       int32 // what it costs each time, apart from substitutions
}

// A role is a field's place in the line. The first five lead it, in this order.
type role uint8

const (
	roleOther role = iota
	roleTime
	roleEventID
	roleProvider
	roleChannel
	roleComputer
	roleUserData // if it holds XML, the name of that is shown
)

// An element is what the fields need to know of one that is being compiled.
type element struct {
	name     value
	inSystem bool // it is a child of System
}

// compile compiles the element at r.
func (c *chunk) compile(r *cursor) template {
	t := template{fields: span{lo: int32(len(c.fields))}}
	if r.peek() != tokenOpenStart {
		r.fail(errToken)
		return t
	}
	t.root = c.compileElement(r, value{}, 0)
	t.fields.hi = int32(len(c.fields))
	return t
}

// compileElement adds the fields of the element at r, and returns its name.
func (c *chunk) compileElement(r *cursor, parent value, depth int) value {
	e := element{name: r.openElement(), inSystem: c.is(parent, "System")}
	switch {
	case depth >= maxDepth:
		r.fail(errDepth)
	case c.is(parent, "UserData"):
		c.addField(field{name: c.single(parent), text: c.single(e.name)})
	}
	first := len(c.fields)
	own := field{name: c.compileAttributes(r, &e), role: c.roleOf(&e)}
	own.quiet = len(c.fields) > first || e.inSystem || c.isSection(e.name)
	switch r.u8() {
	case tokenCloseEmpty:
		if !own.quiet {
			c.addField(own)
		}
	case tokenCloseStart:
		c.compileContent(r, e.name, own, depth)
	default:
		r.fail(errToken)
	}
	return e.name
}

// compileAttributes adds a field for each attribute, and returns the name for the element's own.
func (c *chunk) compileAttributes(r *cursor, e *element) (own span) {
	own = c.single(e.name)
	for r.peek() == tokenAttribute {
		r.skip(1)
		name := r.name()
		f := field{text: c.compileText(r), quiet: true}
		switch isName := c.is(name, "Name"); {
		case isName && (c.is(e.name, "Data") || c.is(e.name, "ComplexData")):
			if f.text.len() > 0 {
				own = f.text
			}
			continue
		case c.is(name, "xmlns") || c.startsWith(name, "xmlns:"):
			continue
		case isName && e.inSystem && c.is(e.name, "Provider"):
			name, f.role = e.name, roleProvider
		case isName && c.is(e.name, "EventData"):
			name = e.name
		case e.inSystem && c.is(name, "SystemTime"):
			f.role = roleTime
		}
		f.name = c.single(name)
		c.addField(f)
	}
	return own
}

// compileContent adds an element's text as fields like own, and the fields of its children.
func (c *chunk) compileContent(r *cursor, name value, own field, depth int) {
	for hasChildren := false; ; hasChildren = true {
		own.text = c.compileText(r)
		r.skipProlog()
		next := r.peek()
		if hasChildren || next != tokenEndElement {
			if own.quiet = true; !c.isBlank(own.text) {
				c.addField(own)
			}
		} else {
			c.addField(own)
		}
		switch {
		case next == tokenEndElement:
			r.skip(1)
			return
		case next == tokenOpenStart:
			c.compileElement(r, name, depth+1)
		case next >= tokenText && next <= tokenOptional && next != tokenAttribute && next != tokenTemplate:
			// More text, after a processing instruction.
		default:
			r.fail(errToken)
			return
		}
	}
}

func (c *chunk) compileText(r *cursor) span {
	lo := len(c.parts)
	for part, ok := r.text(); ok; part, ok = r.text() {
		c.parts = append(c.parts, part)
	}
	return span{int32(lo), int32(len(c.parts))}
}

func (c *chunk) single(part value) span {
	c.parts = append(c.parts, part)
	return span{int32(len(c.parts) - 1), int32(len(c.parts))}
}

func (c *chunk) partsOf(s span) []value { return c.parts[s.lo:s.hi] }

func (c *chunk) addField(f field) {
	const perPart = 8
	for _, s := range [...]span{f.name, f.text} {
		for _, part := range c.partsOf(s) {
			f.work = min(f.work+perPart+part.size, maxWork)
		}
	}
	f.fixedName = f.name.len() == 1 && c.parts[f.name.lo].kind == kindString
	f.ordinary = f.fixedName && f.role == roleOther && f.text.len() == 1
	c.fields = append(c.fields, f)
}

func (c *chunk) roleOf(e *element) role {
	switch {
	case c.is(e.name, "UserData"):
		return roleUserData
	case !e.inSystem:
		return roleOther
	case c.is(e.name, "EventID"):
		return roleEventID
	case c.is(e.name, "Channel"):
		return roleChannel
	case c.is(e.name, "Computer"):
		return roleComputer
	}
	return roleOther
}

// isSection reports whether an element only groups others.
func (c *chunk) isSection(name value) bool {
	return c.is(name, "Event") || c.is(name, "System") || c.is(name, "EventData") || c.is(name, "UserData") ||
		c.is(name, "RenderingInfo") || c.is(name, "Keywords")
}

// isBlank reports whether some text is no more than the layout between elements.
func (c *chunk) isBlank(text span) bool {
	for _, part := range c.partsOf(text) {
		if part.kind != kindString {
			return false
		}
		for units := c.bytes(part); len(units) > 0; units = units[2:] {
			if u16(units) > ' ' {
				return false
			}
		}
	}
	return true
}

// is reports whether a stored name is the given one, which is ASCII.
func (c *chunk) is(name value, ascii string) bool {
	return int(name.size) == 2*len(ascii) && c.startsWith(name, ascii)
}

func (c *chunk) startsWith(name value, ascii string) bool {
	stored := c.bytes(name)
	if len(stored) < 2*len(ascii) {
		return false
	}
	for i := range len(ascii) {
		if u16(stored[2*i:]) != uint16(ascii[i]) {
			return false
		}
	}
	return true
}
