package detect

// Damage says what has been done to the text of a run. Zero is nothing.
type Damage uint8

// Mended is the text that a damaged run had, in the run's encoding, with LF
// ending its lines.
type Mended struct {
	Text []byte
}

// Mend makes m the text of run, whose bytes are stored. It reuses m's memory.
func (m *Mended) Mend(_ Run, stored []byte) { m.Text = append(m.Text[:0], stored...) }

// Stored returns the offset in the stored bytes of an offset in m.Text, or of its end.
func (m *Mended) Stored(at int) int { return at }
