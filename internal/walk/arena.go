package walk

import "strings"

// An arena makes many short strings in one allocation.
type arena struct{ text strings.Builder }

// arenaSize is small, since one string keeps all of its allocation alive.
const arenaSize = 4 << 10

func (a *arena) join(first, second string) string {
	if need := len(first) + len(second); a.text.Cap()-a.text.Len() < need {
		a.text.Reset()
		a.text.Grow(max(need, arenaSize))
	}
	start := a.text.Len()
	a.text.WriteString(first)
	a.text.WriteString(second)
	return a.text.String()[start:]
}
