package literal

import "strconv"

// Algorithm names a way to search.
type Algorithm uint8

// The algorithms have the values of package kernel's, which describes them.
const (
	Auto Algorithm = iota
	SIMD
	Naive
	KMP
	BMH
)

// String returns auto, simd, naive, kmp or bmh.
func (a Algorithm) String() string {
	if a > BMH {
		return "Algorithm(" + strconv.Itoa(int(a)) + ")"
	}
	return [...]string{"auto", "simd", "naive", "kmp", "bmh"}[a]
}

// filters reports whether a is built on the anchor filter.
func (a Algorithm) filters() bool { return a <= SIMD }
