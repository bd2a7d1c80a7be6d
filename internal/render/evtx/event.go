package evtx

import (
	"github.com/u16find/u16find/internal/render"
)

// An event is a record that has been read, and has yet to be made text. Reading finds all
// the damage that there is to find, so that can be told without the cost of the text.
type event struct {
	values  []value // of its template instances
	entries []entry
	leading [roleComputer + 1]int32 // for each of these roles, the entry that has it; from 1

	// rewritten says that it has text which is neither stored in one piece nor a number.
	rewritten bool
}

// An entry is a field of the line, and the values that its substitutions stand for.
type entry struct {
	field  int32
	values span
	leads  bool
}

func (c *chunk) readEvent(start, end int) error {
	e := &c.event
	*e = event{values: e.values[:0], entries: e.entries[:0]}
	return c.readFragment(start, end, -1, 0)
}

// readFragment adds the entries of some XML, which is the text of the given field, if any.
func (c *chunk) readFragment(start, end int, within int32, depth int) error {
	r := cursor{data: c.data, at: start, end: end}
	r.skipProlog()
	var t template
	var values span
	switch {
	case depth >= maxDepth:
		return errDepth
	case c.work > maxWork:
		return errWork
	case r.peek() == tokenEnd:
		return r.err
	case r.peek() == tokenTemplate:
		t = c.readTemplate(&r)
		values = c.readValues(&r)
	default: // as in a forwarded event
		t = c.compile(&r)
	}
	if c.spend(r.at - start); r.err != nil {
		return r.err
	}
	if within >= 0 && c.fields[within].role == roleUserData {
		c.event.entries = append(c.event.entries, entry{field: int32(len(c.fields))})
		c.addField(field{name: c.fields[within].name, text: c.single(t.root)})
		c.spend(int(c.fields[len(c.fields)-1].work))
	}
	for i := t.fields.lo; i < t.fields.hi; i++ {
		// Most fields are one value that needs no thought.
		if f := &c.fields[i]; f.ordinary {
			if v := c.resolve(c.parts[f.text.lo], values); v.size > 0 && v.kind.isScalar() {
				c.work += int64(f.work + v.size)
				c.event.entries = append(c.event.entries, entry{field: i, values: values})
				continue
			}
		}
		if err := c.readField(i, values, depth); err != nil {
			return err
		}
	}
	if c.work > maxWork {
		return errWork
	}
	return nil
}

// readTemplate reads the reference to a template, and passes the template if this is where it is stored.
func (c *chunk) readTemplate(r *cursor) template {
	const tokenAndID, linkAndGUID = 6, 20
	r.skip(tokenAndID)
	offset := r.u32()
	stored := cursor{data: c.data, at: min(offset, len(c.data)), end: len(c.data)}
	stored.skip(linkAndGUID)
	size := stored.u32()
	switch {
	case stored.err != nil || size > stored.end-stored.at:
		r.fail(errOffset)
		return template{}
	case offset == r.at:
		r.skip(stored.at + size - offset)
	}
	t, compiled := c.templates[offset]
	if !compiled {
		stored.end = stored.at + size
		stored.skipProlog()
		t = c.compile(&stored)
		if c.spend(size); stored.err != nil {
			r.fail(stored.err)
			return template{}
		}
		c.templates[offset] = t
	}
	return t
}

// readValues reads the values of a template instance.
func (c *chunk) readValues(r *cursor) span {
	const descriptorLen = 4
	count := r.u32()
	if !r.skip(count * descriptorLen) {
		return span{}
	}
	values, at := c.event.values, r.at
	for list := c.data[at-count*descriptorLen : at]; len(list) >= descriptorLen && at <= r.end; list = list[descriptorLen:] {
		size := int(u16(list))
		values = append(values, value{at: int32(at), size: int32(size), kind: kind(list[2])})
		at += size
	}
	read := span{int32(len(c.event.values)), int32(len(values))}
	c.event.values = values
	r.skip(at - r.at)
	return read
}

// resolve returns what a part stands for. A value that an instance does not give is null.
func (c *chunk) resolve(part value, values span) value {
	switch {
	case part.kind != kindSubstitution:
		return part
	case part.at >= values.hi-values.lo:
		return value{}
	}
	return c.event.values[values.lo+part.at]
}

// readField adds the entry of a field, unless it is left out, and those of any XML in it.
func (c *chunk) readField(index int32, values span, depth int) error {
	e, f := &c.event, &c.fields[index]
	role, name, text, work, leftOut := f.role, f.name, f.text, int(f.work), f.quiet
	if !f.fixedName {
		e.rewritten = true
		for _, part := range c.partsOf(name) {
			work += int(c.resolve(part, values).size)
		}
	}
	texts, perItem := 0, work
	for i := text.lo; i < text.hi; i++ {
		part := c.parts[i]
		v := c.resolve(part, values)
		switch work += int(v.size); {
		case v.kind == kindNull:
			leftOut = leftOut || part.optional
			continue
		case v.kind == kindXML:
			if err := c.readFragment(int(v.at), int(v.at+v.size), index, depth+1); err != nil {
				return err
			}
			leftOut = true
			continue
		case v.size == 0:
			continue
		case v.kind == kindEntity || v.kind&^kindArray == kindANSI && !isASCII(c.bytes(v)):
			e.rewritten = true
		}
		if texts++; v.kind.isArray() {
			work += int(min(int64(perItem)*int64(c.countItems(v)), maxWork))
		}
		if work > maxWork {
			return errWork
		}
	}
	if !c.spend(work) {
		return errWork
	}
	if texts == 0 && leftOut {
		return nil
	}
	leads := role != roleOther && role <= roleComputer && e.leading[role] == 0
	e.entries, e.rewritten = append(e.entries, entry{index, values, leads}), e.rewritten || texts > 1
	if leads {
		e.leading[role] = int32(len(e.entries))
	}
	return nil
}

// appendEvent appends the line of the event that has been read. Its time is that at which
// its record was written only if it has none of its own.
func (c *chunk) appendEvent(line []byte, written uint64) []byte {
	e := &c.event
	if i := e.leading[roleTime]; i > 0 {
		line = c.appendText(line, c.fields[e.entries[i-1].field].text, e.entries[i-1].values)
	} else {
		line = render.AppendFileTime(line, written)
	}
	for _, i := range e.leading[roleEventID:] {
		if i > 0 {
			line = c.appendEntry(line, e.entries[i-1])
		}
	}
	for _, one := range e.entries {
		if !one.leads {
			line = c.appendEntry(line, one)
		}
	}
	return line
}

// appendEntry appends a field, and as Windows does repeats it for each item of an array.
func (c *chunk) appendEntry(line []byte, e entry) []byte {
	f := &c.fields[e.field]
	if f.text.len() != 1 {
		return c.appendText(c.appendLabel(line, f, e.values), f.text, e.values)
	}
	v := c.resolve(c.parts[f.text.lo], e.values)
	if !v.kind.isArray() || v.size == 0 {
		return appendValue(c.appendLabel(line, f, e.values), v.kind, c.bytes(v))
	}
	for rest := c.bytes(v); len(rest) > 0; {
		var item []byte
		item, rest = cutItem(v, rest)
		line = appendValue(c.appendLabel(line, f, e.values), v.kind&^kindArray, item)
	}
	return line
}

func (c *chunk) appendLabel(line []byte, f *field, values span) []byte {
	if !f.fixedName {
		return append(c.appendText(append(line, '\t'), f.name, values), '=')
	}
	if f.label.len() == 0 {
		f.label.lo = int32(len(c.labels))
		c.labels = append(c.appendText(append(c.labels, '\t'), f.name, values), '=')
		f.label.hi = int32(len(c.labels))
	}
	return append(line, c.labels[f.label.lo:f.label.hi]...)
}

// appendText appends some parts, with spaces between the items of any array among them.
func (c *chunk) appendText(line []byte, text, values span) []byte {
	for _, part := range c.partsOf(text) {
		v := c.resolve(part, values)
		if !v.kind.isArray() {
			line = appendValue(line, v.kind, c.bytes(v))
			continue
		}
		for rest := c.bytes(v); len(rest) > 0; {
			var item []byte
			item, rest = cutItem(v, rest)
			if line = appendValue(line, v.kind&^kindArray, item); len(rest) > 0 {
				line = append(line, ' ')
			}
		}
	}
	return line
}
