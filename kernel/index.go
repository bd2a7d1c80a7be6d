package kernel

import "github.com/u16find/u16find/internal/engine/literal"

// Index returns the index of the first instance of needle in haystack, or -1.
// Units are compared as numbers, and the empty needle is found at 0.
//
// It takes time linear in the lengths of both. It prepares the needle only once
// the haystack proves long or hard, and allocates only when that defeats the
// filter. To search long texts for one needle many times, use [Compile].
func Index[T byte | uint16](haystack, needle []T) int { return literal.Index(haystack, needle) }
