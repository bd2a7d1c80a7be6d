package text

// MaxPlainUnit bounds plain UTF-16, whose units are from 1 to this. Such text proves its
// own encoding: it holds no NUL, no BOM and no unit that 8-bit or shifted text would make.
const MaxPlainUnit = 0x8FF
