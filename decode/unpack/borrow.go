package unpack

func (l *lease) Borrow(size int64) bool {
	granted := l.scope.unpacker.budget.lend(l.scope, size-l.extra)
	if granted {
		l.extra = size
	}
	return granted
}

// lend changes what a scope has for decoding ahead. It keeps half the budget
// for windows. What is lent never counts towards refusing one, so the errors
// of an input do not depend on how many threads decode it.
func (b *budget) lend(s *scope, change int64) bool {
	b.mu.Lock()
	defer b.mu.Unlock()
	if change > 0 && (s.closed.Load() || change > b.limit/2-b.used) {
		return false
	}
	change = max(change, -s.borrowed)
	s.borrowed += change
	b.used += change
	if change < 0 && b.changed != nil {
		close(b.changed)
		b.changed = nil
	}
	return true
}
