//go:build (amd64 || arm64) && !purego

package simd

//go:generate go -C ../dev/asmgen run . -out ../../simd/lines_amd64.s lines

// copyLines does AppendLines for the lines that are terminated before end. Dst, text
// and head must each go on for lineOverrun bytes beyond what that can take.
//
//go:noescape
func copyLines(dst, text *byte, end int, head []byte, counter, most int, terminator byte) (read, written, lines int)
