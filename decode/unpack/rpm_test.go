package unpack

import (
	"encoding/binary"
	"errors"
	"fmt"
	"strings"
	"testing"
)

type rpmTag struct {
	tag    uint32
	count  int
	values string
}

func rpmHeader(tags ...rpmTag) string {
	be := binary.BigEndian
	var index, values []byte
	for _, t := range tags {
		for _, field := range []uint32{t.tag, 0, uint32(len(values)), uint32(t.count)} {
			index = be.AppendUint32(index, field)
		}
		values = append(values, t.values...)
	}
	intro := be.AppendUint32(be.AppendUint32([]byte("\x8e\xad\xe8\x01\x00\x00\x00\x00"), uint32(len(tags))), uint32(len(values)))
	return string(intro) + string(index) + string(values)
}

func rpmNumbers[T uint16 | uint32 | uint64](tag uint32, values ...T) rpmTag {
	return rpmTag{tag, len(values), string(must(binary.Append(nil, binary.BigEndian, values)))}
}

func TestRpm6(t *testing.T) {
	const regularMode, dirMode, linkMode = 0o100644, 0o40755, 0o120777
	second := tree[1].data
	headers := "\xed\xab\xee\xdb\x04" + strings.Repeat("\x00", 91) + rpmHeader() + rpmHeader(
		rpmNumbers[uint16](1030, regularMode, dirMode, regularMode, regularMode, linkMode),
		rpmNumbers[uint32](1096, 1, 2, 3, 3, 5),
		rpmNumbers[uint32](1116, 0, 0, 1, 1, 0),
		rpmTag{1117, 5, "a.log\x00d\x00b.log\x00hard\x00link\x00"},
		rpmTag{1118, 2, "/\x00/d/\x00"},
		rpmNumbers(5008, uint64(len(aLog)), 4096, uint64(len(second)), uint64(len(second)), 5))
	var payload string
	// Names of one file come last, and only the last of them has the data.
	for _, f := range []struct {
		number int
		data   string
	}{{0, aLog}, {1, ""}, {4, "a.log"}, {2, ""}, {3, second}} {
		payload += fmt.Sprintf("07070X%08x\x00\x00", f.number) + f.data + "\x00\x00\x00"[:-len(f.data)&3]
	}
	payload += "070701" + strings.Repeat("0", 88) + "0000000b00000000TRAILER!!!\x00\x00\x00\x00"

	u := newUnpacker(t, Options{})
	for _, arrive := range arrivals {
		expect(t, readAll(u, arrive(headers+zstdStream(payload))), file{name: "{}", data: headers},
			file{name: "{}{./a.log}", data: aLog}, file{name: "{}{./d/hard}", data: second}, file{name: "{}{./d/b.log}", err: ErrHardLink})
	}
	got := readAll(u, regular(payload))
	expect(t, got[len(got)-1:], file{err: errors.New("rpm header with its names and sizes is missing")})
}
