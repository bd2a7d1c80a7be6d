// Package decode says what bytes are. A Splitter divides an input into runs of
// one encoding each, detecting UTF-8, UTF-16, UTF-32 and binary data with or
// without a BOM, and an Encoding converts needles to that form and lines from it.
// Package unpack, below this one, opens compressed input and archives.
//
// Detection works in two tiers. A vector watch clears text that holds nothing
// suspect: a NUL in 8-bit text, a stray byte 0x0A in wide text. Only a line near
// something suspect is examined, by pricing every reading of what follows it
// with a small model of text.
package decode
