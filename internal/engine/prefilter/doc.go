// Package prefilter holds what the search engines' filters have in common.
//
// A filter tests a few units near each position, its anchors, and hands the
// positions that pass to something slower. [UnitShare] and its kin estimate how
// much text an anchor passes, [Pick] chooses the anchors, and a [Backoff] says
// when the text has proved a choice wrong. A [Batch] holds candidates found in
// advance. These steer speed only.
// [LongLetters] keeps a filter right where folding changes a letter's length.
package prefilter
