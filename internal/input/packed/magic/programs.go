package magic

import "bytes"

// Prefix recognises what an archive may be appended to: a script, a program,
// the header of a Chrome extension, or padding.
func Prefix(head []byte) Verdict {
	return max(starts(head, "#!", 0), Elf(head), Pe(head), MachO(head), FatMachO(head),
		starts(head, "Cr24", 0), starts(head, "\x00\x00\x00\x00", 0))
}

// Elf recognises a program or an object file for Linux or another Unix.
func Elf(head []byte) Verdict { return starts(head, "\x7fELF", 0) }

// Pe recognises the DOS header that starts a program for Windows.
func Pe(head []byte) Verdict { return starts(head, "MZ", 0) }

// MachO recognises a little-endian program for macOS, of 64 or 32 bits.
func MachO(head []byte) Verdict {
	return max(starts(head, "\xcf\xfa\xed\xfe", 0), starts(head, "\xce\xfa\xed\xfe", 0))
}

// FatMachO recognises a program for several processors. Java's classes have the
// same signature, and a version of 45 or more in place of the count.
func FatMachO(head []byte) Verdict {
	if v := starts(head, "\xca\xfe\xba\xbe\x00\x00\x00", 8); v != Yes {
		return v
	}
	return yesIf(head[7] < 45)
}

// Squashfs recognises that file system, which is also what an AppImage carries.
func Squashfs(head []byte) bool {
	return (starts(head, "hsqs", 0) == Yes || starts(head, "sqsh", 0) == Yes) && bytes.IndexByte(head, 0) >= 0
}

// Nsis recognises the data that follows the program of an NSIS installer.
func Nsis(head []byte) bool {
	const flagsLen = 4
	return len(head) > flagsLen && starts(head[flagsLen:], "\xef\xbe\xad\xdeNullsoftInst", 0) == Yes
}
