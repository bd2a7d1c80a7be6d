package records

// An openRecord is a record whose end has not come yet.
type openRecord struct {
	unit
	open  bool
	shown bool // it was selected at a stall, and the rest of it is shown as it comes
	found findings
}

// findWholeRecords finds the first and the last start of a record in p. Nothing
// between them is looked at unless it is near a match.
func (s *Selector) findWholeRecords(p *Part) {
	u := s.units(p)
	p.first = u.nextRecord(p.Text.Lo, p.Text.Hi)
	p.last = p.first
	// Only the Sequencer measures records, so it gets those that could be too long.
	if p.first < p.Text.Hi && len(p.body()) <= s.MaxLine {
		p.last = u.start(p.first, p.Text.Hi-p.framing.Size())
	}
}

// continueRecord takes the lines before the first record that starts in p.
func (s *Sequencer) continueRecord(p *Part) {
	if p.Text.Lo < p.first {
		s.extendRecord(p, p.Text.Lo, p.first)
	}
	if p.first < p.Text.Hi {
		s.closeRecord()
	}
}

// openRecords takes the records that follow p's whole ones, and leaves the last open.
func (s *Sequencer) openRecords(p *Part) {
	u := s.selector.units(p)
	for start := p.last; start < p.Text.Hi && !s.done; {
		s.closeRecord()
		if p.offset(start) >= s.within.End {
			s.done = true
			return
		}
		end := u.end(start, p.Text.Hi)
		s.extendRecord(p, start, end)
		start = end
	}
}

// extendRecord adds lines of p to the open record, or opens one with them.
func (s *Sequencer) extendRecord(p *Part, start, end int) {
	r := &s.record
	r.grow(p, p.offset(start), p.offset(end), s.MaxLine)
	found, err := s.selector.examine(p, start, end)
	r.found.add(found)
	if err != nil {
		s.fail(p, &failure{start, end, err})
		r.unsearched = true
	}
	switch {
	case s.shows(p.Encoding) == showsNothing:
		r.encoding = p.Encoding
	case r.tooLong:
		r.excerpts = nil
	case r.shown:
		s.show(p, s.batch.single(s.newGroup(p, start, end, selected)))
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

// closeRecord takes the open record, if there is one, as complete.
func (s *Sequencer) closeRecord() {
	r := s.record
	s.record = openRecord{}
	switch {
	case r.shown:
		s.result.End = r.end
		if r.tooLong {
			s.skipLong(r.start)
		}
		s.checkDone()
	case r.open:
		s.offer(r.unit, s.selects(r.found) && !r.unsearched)
	}
}

// stallRecord takes the open record now if nothing that follows can deselect it.
func (s *Sequencer) stallRecord() {
	r := &s.record
	if !r.open || r.shown || r.tooLong || r.unsearched || s.room() == 0 || !s.selectsEarly(r.found) {
		return
	}
	r.shown = s.Mode != AnyLine
	s.offer(r.unit, true)
	r.excerpts = nil
}

// keepRecord makes the open record outlast the batch.
func (s *Sequencer) keepRecord() { new(keeper).keep(s.Query, s.record.excerpts) }
