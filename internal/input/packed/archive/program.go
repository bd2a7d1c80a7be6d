package archive

import (
	"encoding/binary"
	"io"

	"github.com/u16find/u16find/internal/input/packed/magic"
)

// maxProgramTable bounds a table of segments or sections.
const maxProgramTable = 1 << 20

// ImageSize returns where an ELF, PE or Mach-O program's own data ends, as far as
// its tables can be read, and zero for anything else. Signatures before that are
// constants in its code.
func ImageSize(at io.ReaderAt, head []byte) int64 {
	switch {
	case len(head) < 64:
		return 0
	case magic.Elf(head) == magic.Yes:
		return elfSize(at, head)
	case magic.Pe(head) == magic.Yes:
		return peSize(at, u32(head[60:]))
	case magic.MachO(head) == magic.Yes:
		return machOSize(at, head)
	case magic.FatMachO(head) == magic.Yes:
		return fatMachOSize(head)
	}
	return 0
}

func elfSize(at io.ReaderAt, head []byte) (size int64) {
	var order binary.ByteOrder = binary.LittleEndian
	if head[5] == 2 {
		order = binary.BigEndian
	}
	// The layouts of the two classes differ only in the width of an address.
	width := 4
	address := func(b []byte) int64 { return int64(order.Uint32(b)) }
	if head[4] == 2 {
		width = 8
		address = func(b []byte) int64 { return int64(min(order.Uint64(b), 1<<60)) }
	}
	const noBits = 8 // a section that takes no room in the file
	for _, table := range [...]struct{ at, shape, offset, size int }{
		{24 + width, 30 + 3*width, width, 4 * width},           // segments
		{24 + 2*width, 34 + 3*width, 8 + 2*width, 8 + 3*width}, // sections
	} {
		start, length, count := address(head[table.at:]), int(order.Uint16(head[table.shape:])), int(order.Uint16(head[table.shape+2:]))
		if length < table.size+width || length*count > maxProgramTable {
			continue
		}
		size = max(size, start+int64(length*count))
		for records := readSome(at, start, start+int64(length*count)); len(records) >= length; records = records[length:] {
			if order.Uint32(records[4:]) != noBits {
				size = max(size, address(records[table.offset:])+address(records[table.size:]))
			}
		}
	}
	return size
}

func peSize(at io.ReaderAt, headerAt int64) (size int64) {
	const headerLen, sectionLen = 24, 40
	h := readSome(at, headerAt, headerAt+headerLen)
	if len(h) < headerLen || string(h[:4]) != "PE\x00\x00" {
		return 0
	}
	start := headerAt + headerLen + int64(u16(h[20:]))
	for records := readSome(at, start, start+int64(u16(h[6:]))*sectionLen); len(records) >= sectionLen; records = records[sectionLen:] {
		size = max(size, u32(records[20:])+u32(records[16:]))
	}
	return size
}

func machOSize(at io.ReaderAt, head []byte) (size int64) {
	const segment32, segment64, segment64Len = 0x01, 0x19, 56
	start := int64(28)
	if head[0] == 0xcf {
		start = 32
	}
	for commands := readSome(at, start, start+min(u32(head[20:]), maxProgramTable)); len(commands) >= segment64Len; {
		switch u32(commands) {
		case segment32:
			size = max(size, u32(commands[32:])+u32(commands[36:]))
		case segment64:
			size = max(size, u64(commands[40:])+u64(commands[48:]))
		}
		commands = commands[min(max(u32(commands[4:]), 8), int64(len(commands))):]
	}
	return size
}

func fatMachOSize(head []byte) (size int64) {
	const recordLen = 20
	be := binary.BigEndian
	for records := head[8:min(len(head), 8+recordLen*int(head[7]))]; len(records) >= recordLen; records = records[recordLen:] {
		size = max(size, int64(be.Uint32(records[8:]))+int64(be.Uint32(records[12:])))
	}
	return size
}

// IsCoreDump reports whether head starts an ELF core file, which is no program.
func IsCoreDump(head []byte) bool {
	const typeAt, core = 16, 4
	return magic.Elf(head) == magic.Yes && len(head) > typeAt+1 && head[typeAt]+head[typeAt+1] == core
}
