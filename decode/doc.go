// Package decode says what bytes are, and turns them into UTF-8.
//
// [NewReader] converts a whole input, whatever it is stored in: UTF-8, UTF-16 or
// UTF-32 in either byte order, with or without a byte order mark (BOM), a code
// page, or several of these in turn. [Detect] names the encoding that some bytes
// start in. An [Encoding] converts text to and from one known form.
//
// Package unpack, below this one, opens compressed input and archives.
package decode
