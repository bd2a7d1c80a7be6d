// Package scan searches an input, in whatever encodings it is stored, for lines
// or for matches.
//
// Compile the patterns with [New]. Then range over [Searcher.Lines] or
// [Searcher.Matches], which give values to keep. [Searcher.Search] is the faster
// way: it takes memory as well as readers, and lends each result to a [Sink].
//
// The text is searched as it is stored, block by block and in parallel. Results
// never depend on the number of threads or the size of the blocks, except where
// Options.OnlyMatches cuts a long line.
package scan
