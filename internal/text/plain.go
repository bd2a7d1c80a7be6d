package text

// Plain text proves its own encoding: it holds no NUL, no BOM and, in UTF-16, no
// unit that 8-bit or shifted text would make. Detection need not look at it, so
// whatever passes over it unread must take its limits from here.
const (
	MaxPlainByte = 0xEE  // 8-bit text is plain if each byte is from 1 to this
	MaxPlainUnit = 0x8FF // UTF-16 is plain if each unit is from 1 to this
)
