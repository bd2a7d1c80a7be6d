// Package scan searches an input, in whatever encodings it is stored, and hands
// the selected lines or the offsets of the matches to a Sink.
//
// An input is taken block by block. Workers split each block into runs of one
// encoding and search them in place, in parallel; the results are then committed
// in order, which is where line numbers, context and limits are applied. What a
// Sink receives never depends on the number of threads or the size of the blocks.
package scan
