package kernel

import "github.com/u16find/u16find/internal/engine/literal"

// Algorithm names a way to search. All of them give the same answers.
type Algorithm uint8

// The algorithms, for a text of n units and a needle of m.
const (
	Auto  Algorithm = iota // the anchor filter, on vectors if the processor has them: O(n+m)
	SIMD                   // Auto, but an error without a vector unit
	Naive                  // a comparison at every position: O(nm)
	KMP                    // Knuth-Morris-Pratt: O(n+m)
	BMH                    // Boyer-Moore-Horspool: O(nm), often about n/m
)

// String returns auto, simd, naive, kmp or bmh.
func (a Algorithm) String() string { return literal.Algorithm(a).String() }
