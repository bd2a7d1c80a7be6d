package lzx

import (
	"bytes"
	"encoding/binary"
)

// callFilter turns the operands of x86 calls back from absolute to relative.
// The writer converts whatever follows the opcode's byte, in text as in code.
type callFilter struct {
	fileSize int32 // zero if the filter is off
	scratch  []byte
}

// undo returns frame, which starts at offset, as it was before compression. It
// leaves frame alone, since later matches refer to it. A damaged frame is
// shorter than size, and loses an operand that is not all there.
func (f *callFilter) undo(frame []byte, size int, offset int64) []byte {
	const opcode, maxOffset, untouchedTail = 0xe8, 1 << 30, 10
	end := min(size-untouchedTail, len(frame))
	if f.fileSize == 0 || offset >= maxOffset || end <= 0 {
		return frame
	}
	f.scratch = append(f.scratch[:0], frame...)
	for i := 0; i < end; i += 5 {
		skip := bytes.IndexByte(frame[i:end], opcode)
		if skip < 0 {
			break
		}
		i += skip
		if i+5 > len(frame) {
			return f.scratch[:i+1]
		}
		here, target := int32(offset)+int32(i), int32(binary.LittleEndian.Uint32(frame[i+1:]))
		switch {
		case target < -here || target >= f.fileSize:
		case target >= 0:
			binary.LittleEndian.PutUint32(f.scratch[i+1:], uint32(target-here))
		default:
			binary.LittleEndian.PutUint32(f.scratch[i+1:], uint32(target+f.fileSize))
		}
	}
	return f.scratch
}
