package records

// A recordJoiner takes whole lines that have been searched, and joins the records
// that cross their edges. Without Query.Record it only passes them on.
type recordJoiner struct {
	*scope
	out    *collector
	record openRecord
}

// An openRecord is a record whose end has not come yet.
type openRecord struct {
	unit
	open  bool
	found findings
}

func (j *recordJoiner) take(p *Part) {
	if j.Record != nil && p.Text.Lo < p.first {
		j.extend(p, p.Text.Lo, p.first)
	}
	if j.Record != nil && p.first < p.Text.Hi {
		j.close()
	}
	j.out.takeUnits(p)
	if j.Record != nil {
		j.openRecords(p)
	}
}

// openRecords takes the records that follow p's whole ones, and leaves the last open.
func (j *recordJoiner) openRecords(p *Part) {
	u := j.selector.units(p)
	for start := p.last; start < p.Text.Hi && !j.out.done; {
		j.close()
		if p.offset(start) >= j.within.End {
			j.out.done = true
			return
		}
		end := u.end(start, p.Text.Hi)
		j.extend(p, start, end)
		start = end
	}
}

// extend adds lines of p to the open record, or opens one with them.
func (j *recordJoiner) extend(p *Part, start, end int) {
	r := &j.record
	r.grow(p, p.offset(start), p.offset(end), j.MaxLine)
	found, err := j.selector.examine(p, start, end)
	r.found.add(found)
	if err != nil {
		j.out.fail(p, &failure{start, end, err})
		r.unsearched = true
	}
	switch {
	case j.shows(p.Encoding) == showsNothing:
		r.encoding = p.Encoding
	case r.tooLong:
		r.excerpts = nil
	case j.out.showing:
		j.out.context.show(p, j.batch.single(j.newGroup(p, start, end, selected)))
	default:
		r.excerpts = append(r.excerpts, excerpt{part: p, start: start, end: end})
	}
}

func (r *openRecord) grow(p *Part, start, end int64, limit int) {
	if !r.open {
		r.open, r.start, r.encoding = true, start, p.Encoding
	}
	r.end, r.tooLong = end, end-r.start > int64(limit)
}

// skip adds a line that could not be searched to the open record. Last is its last piece.
func (j *recordJoiner) skip(line unit, last *Part) {
	r := &j.record
	r.grow(last, line.start, line.end, j.MaxLine)
	r.unsearched, r.tooLong, r.excerpts = true, false, nil
}

// close takes the open record, if there is one, as complete.
func (j *recordJoiner) close() {
	r := j.record
	j.record = openRecord{}
	switch {
	case j.out.showing:
		j.out.result.End, j.out.showing = r.end, false
		if r.tooLong {
			j.refuseLong(r.start)
		}
		j.out.checkDone()
	case r.open:
		j.out.offer(r.unit, j.selects(r.found) && !r.unsearched)
	}
}

// stall takes the open record now if nothing that follows can deselect it.
// The rest of it is then shown as it comes.
func (j *recordJoiner) stall() {
	r := &j.record
	if !r.open || j.out.showing || r.tooLong || r.unsearched || j.out.room() == 0 || !j.selectsEarly(r.found) {
		return
	}
	j.out.showing = j.Mode != AnyLine
	j.out.offer(r.unit, true)
	r.excerpts = nil
}

// keep makes the open record outlast the batch.
func (j *recordJoiner) keep() { new(keeper).keep(j.selector, j.record.excerpts) }
