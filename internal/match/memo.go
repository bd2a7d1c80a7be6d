package match

import "sync"

// A memo holds values that are built on first use. It is safe for concurrent use.
type memo[K comparable, V any] struct {
	mu    sync.Mutex
	built map[K]V
}

// get returns the value for a key. Build is called once for each, and must not use m.
func (m *memo[K, V]) get(key K, build func() V) V {
	m.mu.Lock()
	defer m.mu.Unlock()
	value, ok := m.built[key]
	if !ok {
		if m.built == nil {
			m.built = map[K]V{}
		}
		value = build()
		m.built[key] = value
	}
	return value
}
