package records

type stringList struct{}

func (s *Sequencer) takeBinary(p *Part) { s.takeText(p) }

func (s *Sequencer) endStrings() {}
