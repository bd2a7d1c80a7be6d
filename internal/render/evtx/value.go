package evtx

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/render"
)

// A value is some bytes of a chunk with their type, or a substitution.
type value struct {
	at, size int32 // for a substitution, at is the index of the value
	kind     kind
	optional bool // if a substitution's value is null, its field is left out
}

func (c *chunk) bytes(v value) []byte { return c.data[v.at : v.at+v.size] }

// A kind is the type of a value.
type kind uint16

const (
	kindNull kind = iota
	kindString
	kindANSI
	kindInt8
	kindUint8
	kindInt16
	kindUint16
	kindInt32
	kindUint32
	kindInt64
	kindUint64
	kindFloat32
	kindFloat64
	kindBool
	kindBinary
	kindGUID
	kindSize
	kindFileTime
	kindSystemTime
	kindSID
	kindHex32
	kindHex64

	kindHandle  kind = 0x20
	kindXML     kind = 0x21
	kindXMLText kind = 0x23
	kindArray   kind = 0x80 // added to the kind of its items

	// These are parts of templates, and no stored type can be one.
	kindSubstitution kind = 0x100
	kindEntity       kind = 0x101 // the bytes are its name
)

func (k kind) isArray() bool { return k&kindArray != 0 }

// isScalar reports whether k is a string of UTF-16, a number, or the like.
func (k kind) isScalar() bool { return k == kindString || k > kindANSI && k <= kindHex64 }

// sizes has the size of each kind that has but one.
var sizes = [kindHex64 + 1]int{
	kindInt8: 1, kindUint8: 1, kindInt16: 2, kindUint16: 2, kindInt32: 4, kindUint32: 4, kindInt64: 8, kindUint64: 8,
	kindFloat32: 4, kindFloat64: 8, kindBool: 4, kindGUID: 16, kindFileTime: 8, kindSystemTime: 16, kindHex32: 4, kindHex64: 8,
}

const sidHeaderLen = 8

// cutItem splits the first item off what is left of an array.
func cutItem(array value, data []byte) (item, rest []byte) {
	size := len(data)
	switch k := array.kind &^ kindArray; {
	case k == kindString:
		for size = 2; size < len(data) && u16(data[size-2:]) != 0; {
			size += 2
		}
	case k == kindANSI && bytes.IndexByte(data, 0) >= 0:
		size = bytes.IndexByte(data, 0) + 1
	case k == kindSID && len(data) >= sidHeaderLen:
		size = sidHeaderLen + 4*int(data[1])
	case k == kindSize: // nothing tells which, and Windows stores these as arrays of hexadecimal numbers
		size = 8 - int(array.size)%8&4
	case int(k) < len(sizes) && sizes[k] > 0:
		size = sizes[k]
	}
	size = min(size, len(data))
	return data[:size], data[size:]
}

func (c *chunk) countItems(array value) (n int) {
	for rest := c.bytes(array); len(rest) > 0; n++ {
		_, rest = cutItem(array, rest)
	}
	return n
}

// appendValue appends a value as Event Viewer shows it. One whose type is unknown, or whose
// size does not suit its type, is shown as binary data.
func appendValue(line []byte, k kind, data []byte) []byte {
	switch n := len(data); {
	case k == kindString || k == kindXMLText:
		return render.AppendWide(line, data)
	case k == kindNull || k == kindXML:
		return line
	case int(k) < len(sizes) && sizes[k] == n && n > 0:
		return appendFixed(line, k, data)
	case k == kindANSI:
		return appendANSI(line, bytes.TrimRight(data, "\x00"))
	case k == kindSID && n >= sidHeaderLen && n == sidHeaderLen+4*int(data[1]):
		return appendSID(line, data)
	case (k == kindSize || k == kindHandle) && (n == 4 || n == 8):
		return appendFixed(line, kindHex64, data)
	case k == kindBool && n == 1:
		return appendFixed(line, k, data)
	case k == kindEntity:
		return appendEntity(line, data)
	}
	return render.AppendHex(line, data)
}

func appendFixed(line []byte, k kind, data []byte) []byte {
	var n uint64
	switch len(data) {
	case 1:
		n = uint64(data[0])
	case 2:
		n = uint64(u16(data))
	case 4:
		n = uint64(u32(data))
	default:
		n = u64(data)
	}
	switch k {
	case kindInt8, kindInt16, kindInt32, kindInt64:
		unused := 64 - 8*len(data)
		return strconv.AppendInt(line, int64(n<<unused)>>unused, 10)
	case kindHex32, kindHex64:
		return strconv.AppendUint(append(line, "0x"...), n, 16)
	case kindFloat32:
		return appendFloat(line, float64(math.Float32frombits(uint32(n))), 32)
	case kindFloat64:
		return appendFloat(line, math.Float64frombits(n), 64)
	case kindBool:
		return strconv.AppendBool(line, n != 0)
	case kindFileTime:
		return render.AppendFileTime(line, n)
	case kindSystemTime:
		return fmt.Appendf(line, "%04d-%02d-%02dT%02d:%02d:%02d.%03d0000Z",
			u16(data), u16(data[2:]), u16(data[6:]), u16(data[8:]), u16(data[10:]), u16(data[12:]), u16(data[14:]))
	case kindGUID:
		return appendGUID(line, data)
	}
	return strconv.AppendUint(line, n, 10)
}

// appendFloat appends the shortest digits that give f, with an exponent only where it is extreme.
func appendFloat(line []byte, f float64, bits int) []byte {
	if size := math.Abs(f); size != 0 && (size < 1e-6 || size >= 1e21) {
		return strconv.AppendFloat(line, f, 'e', -1, bits)
	}
	return strconv.AppendFloat(line, f, 'f', -1, bits)
}

func appendGUID(line, g []byte) []byte {
	line = render.AppendHex(append(line, '{'), []byte{g[3], g[2], g[1], g[0]})
	line = render.AppendHex(append(line, '-'), []byte{g[5], g[4]})
	line = render.AppendHex(append(line, '-'), []byte{g[7], g[6]})
	line = render.AppendHex(append(line, '-'), g[8:10])
	return append(render.AppendHex(append(line, '-'), g[10:]), '}')
}

func appendSID(line, sid []byte) []byte {
	line = append(strconv.AppendUint(append(line, "S-"...), uint64(sid[0]), 10), '-')
	if authority := binary.BigEndian.Uint64(sid) & (1<<48 - 1); authority <= math.MaxUint32 {
		line = strconv.AppendUint(line, authority, 10)
	} else {
		line = render.AppendHex(append(line, "0x"...), sid[2:sidHeaderLen])
	}
	for rest := sid[sidHeaderLen:]; len(rest) > 0; rest = rest[4:] {
		line = strconv.AppendUint(append(line, '-'), uint64(u32(rest)), 10)
	}
	return line
}

// appendANSI has to guess, since a log does not name its code page. The net tries the others.
func appendANSI(line, data []byte) []byte {
	if utf8.Valid(data) {
		return render.Flatten(append(line, data...), len(line))
	}
	return render.Flatten(charset.Windows1252.AppendUTF8(line, data), len(line))
}

func appendEntity(line, name []byte) []byte {
	written := append(render.AppendWide(append(line, '&'), name), ';')
	if i := slices.Index([]string{"&amp;", "&lt;", "&gt;", "&quot;", "&apos;"}, string(written[len(line):])); i >= 0 {
		return append(written[:len(line)], `&<>"'`[i])
	}
	return written
}

func isASCII(data []byte) bool {
	return !slices.ContainsFunc(data, func(b byte) bool { return b >= utf8.RuneSelf })
}

// verbatim returns the longest part of a needle that lies within one name or value, and that
// appendValue cannot make of anything but a string.
func verbatim(needle string) (longest string) {
	isInserted := func(r rune) bool { return r <= ' ' || r == '=' || r == utf8.RuneError }
	for part := range strings.FieldsFuncSeq(needle, isInserted) {
		if len(part) > len(longest) && !mayBeNumber(strings.ToUpper(part)) {
			longest = part
		}
	}
	return longest
}

// mayBeNumber reports whether s, which is in capitals, may be part of a value that is no string.
func mayBeNumber(s string) bool {
	return strings.Contains("TRUE FALSE +INF -INF NAN", s) ||
		strings.Trim(s, "0123456789ABCDEF+-.:{}STXZ") == "" && strings.Count(s, ".") <= 1
}
