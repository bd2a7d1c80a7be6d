// Package kernel finds needles in text as it is stored, in 8-bit or 16-bit
// code units, without decoding it.
//
// [Index] finds one needle once. [Compile] prepares any number of needles for a
// [Form], with or without case folding, and returns a [Finder] that goroutines
// may share.
//
// # The anchor filter
//
// A search for one needle picks a few of its units as anchors and compares each,
// a vector at a time, with the text at that unit's distance from the start of
// the needle. Only positions that pass every anchor are compared in full.
//
// The first anchors are the needle's rarest units or, if the needle repeats
// itself and then stops, the units on either side of that break. When false
// candidates pile up, a unit that one of them failed on becomes an anchor too, up
// to four. When even that does not help, Knuth-Morris-Pratt takes over for a
// stretch, so the time is linear in text and needle on every input.
//
// Under folding an anchor ignores the bits in which a letter's cases differ,
// which works alike for every script.
//
// # Several needles
//
// A vector filter for the whole set, or a hashed one for a large set, proposes
// where a match may start. Where those fire too often, an automaton that takes one
// table look-up for each code unit reads the text alone.
//
// # Processors
//
// The filter uses AVX2 on amd64 and NEON on arm64. Elsewhere, and under the build
// tag purego, it runs on 64-bit words. [Vector] tells which. No kernel reads
// outside the slice that it is given, so a text may end at the edge of a mapping.
package kernel
