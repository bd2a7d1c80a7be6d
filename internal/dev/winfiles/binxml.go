package winfiles

import "unicode/utf16"

// XML is a template with its values or, if Plain, just an element.
type XML struct {
	Root   *Element
	Values []Value
	Plain  bool
}

// A Value fills a substitution: with Data of the given Type, or with XML.
type Value struct {
	Type byte
	Data []byte
	XML  *XML
}

// A Node is a part of an element's content, or the text of an attribute.
type Node interface{ writeTo(c *chunk) }

// An Element is a Node.
type Element struct {
	Name       string
	Attributes []Attribute
	Content    []Node
}

// An Attribute is one of an Element.
type Attribute struct {
	Name string
	Text Node
}

// The other kinds of Node.
type (
	// Text is plain text.
	Text string
	// CDATA is a CDATA section.
	CDATA string
	// Character is a reference to one.
	Character uint16
	// Entity is a reference to the entity of that name.
	Entity string
	// Instruction is a processing instruction with that target.
	Instruction string
	// Substitution stands for the value with that index.
	Substitution uint16
	// Optional is a Substitution whose element is left out if the value is null.
	Optional uint16
)

// Tag returns an element.
func Tag(name string, content ...Node) *Element { return &Element{Name: name, Content: content} }

// With adds an attribute to e, and returns e.
func (e *Element) With(name string, text Node) *Element {
	e.Attributes = append(e.Attributes, Attribute{name, text})
	return e
}

// A chunk stores each name and template where it is first used.
type chunk struct {
	data      []byte
	names     map[string]int
	templates map[*Element]int
	nested    int  // how many values enclose what is being written
	bare      bool // elements have no dependency
}

func newChunk() chunk {
	return chunk{data: make([]byte, chunkHeaderLen), names: map[string]int{}, templates: map[*Element]int{}}
}

func (c *chunk) add(bytes ...byte) { c.data = append(c.data, bytes...) }
func (c *chunk) u16(n int)         { c.data = le.AppendUint16(c.data, uint16(n)) }
func (c *chunk) u32(n int)         { c.data = le.AppendUint32(c.data, uint32(n)) }

func (c *chunk) counted(s string) {
	c.u16(len(Wide(s)) / 2)
	c.add(Wide(s)...)
}

// sized writes what write does, after its size.
func (c *chunk) sized(write func()) {
	c.u32(0)
	start := len(c.data)
	write()
	le.PutUint32(c.data[start-4:], uint32(len(c.data)-start))
}

func (c *chunk) name(s string) {
	if offset, stored := c.names[s]; stored {
		c.u32(offset)
		return
	}
	c.names[s] = len(c.data) + 4
	c.u32(c.names[s])
	c.u32(0)
	var hash uint32
	for _, unit := range utf16.Encode([]rune(s)) {
		hash = hash*65599 + uint32(unit)
	}
	c.u16(int(hash & 0xFFFF))
	c.counted(s)
	c.u16(0)
}

func (c *chunk) fragment(x XML) {
	c.add(0x0F, 1, 1, 0)
	if c.bare = x.Plain && c.nested > 0; x.Plain {
		x.Root.writeTo(c)
	} else {
		c.template(x.Root)
		c.values(x.Values)
	}
	c.add(0)
}

func (c *chunk) template(root *Element) {
	c.add(0x0C, 1)
	offset, stored := c.templates[root]
	if !stored {
		offset = len(c.data) + 8
		c.templates[root] = offset
	}
	c.u32(offset) // which serves as its ID too
	if c.u32(offset); stored {
		return
	}
	c.u32(0)
	c.u32(offset)
	c.add(make([]byte, 12)...)
	c.sized(func() {
		c.add(0x0F, 1, 1, 0)
		root.writeTo(c)
		c.add(0)
	})
}

func (c *chunk) values(values []Value) {
	c.u32(len(values))
	list := len(c.data)
	c.add(make([]byte, 4*len(values))...)
	for i, v := range values {
		start := len(c.data)
		if c.add(v.Data...); v.XML != nil {
			c.nested++
			c.fragment(*v.XML)
			c.nested--
			v.Type = 0x21
		}
		le.PutUint32(c.data[list+4*i:], uint32(len(c.data)-start)&0xFFFF|uint32(v.Type)<<16)
	}
}

// more marks a token after which another of its kind follows.
func more(token byte, follows bool) byte {
	if follows {
		return token | 0x40
	}
	return token
}

func (e *Element) writeTo(c *chunk) {
	if c.add(more(1, len(e.Attributes) > 0)); !c.bare {
		c.u16(0xFFFF)
	}
	c.sized(func() {
		if c.name(e.Name); len(e.Attributes) > 0 {
			c.sized(func() { e.writeAttributes(c) })
		}
		if len(e.Content) == 0 {
			c.add(3)
			return
		}
		c.add(2)
		for _, node := range e.Content {
			node.writeTo(c)
		}
		c.add(4)
	})
}

func (e *Element) writeAttributes(c *chunk) {
	for i, a := range e.Attributes {
		c.add(more(6, i+1 < len(e.Attributes)))
		c.name(a.Name)
		a.Text.writeTo(c)
	}
}

func (t Text) writeTo(c *chunk)      { c.add(5, 1); c.counted(string(t)) }
func (t CDATA) writeTo(c *chunk)     { c.add(7); c.counted(string(t)) }
func (r Character) writeTo(c *chunk) { c.add(8); c.u16(int(r)) }
func (e Entity) writeTo(c *chunk)    { c.add(9); c.name(string(e)) }

func (i Instruction) writeTo(c *chunk) {
	c.add(0x0A)
	c.name(string(i))
	c.add(0x0B)
	c.counted("data")
}

// The type in a substitution is always that of a string here, since the value's own counts.
func (s Substitution) writeTo(c *chunk) { c.add(0x0D); c.u16(int(s)); c.add(1) }
func (s Optional) writeTo(c *chunk)     { c.add(0x0E); c.u16(int(s)); c.add(1) }
