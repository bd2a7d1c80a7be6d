package simd

import "bytes"

// CleanUTF8 returns the length of the longest prefix of p that is valid UTF-8 and
// shows no sign of another encoding: no byte below a tab, no escape, and no
// byte order mark. It takes one pass where it has a kernel.
func CleanUTF8(p []byte) int {
	at := skipCleanBlocks(p)
	return at + cleanPortable(p[at:])
}

const escape = 0x1B

func cleanPortable(p []byte) int {
	var controls ByteSet
	controls.AddRange(0, '\t'-1)
	controls.Add(escape)
	p = p[:ValidPrefix(p)]
	if at := controls.Index(p); at >= 0 {
		p = p[:at]
	}
	if at := bytes.Index(p, []byte("\uFEFF")); at >= 0 {
		return at
	}
	return len(p)
}
