// Package decode says what bytes are. A Splitter divides an input into runs of
// one encoding each, detecting UTF-8, UTF-16, UTF-32 and binary data with or
// without a BOM, and an Encoding converts needles to that form and lines from it.
// Package unpack, below this one, opens compressed input and archives.
package decode
