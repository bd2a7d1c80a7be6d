package archive

import (
	"fmt"
	"io"

	"github.com/u16find/u16find/internal/input/packed/codec"
	"github.com/u16find/u16find/internal/input/packed/deflate64"
)

// maxSevenCoders is twice what 7-Zip's most elaborate method needs.
const maxSevenCoders = 10

// A sevenFolder is a tree of coders that turns packs of stored bytes into
// the data of one or more files.
type sevenFolder struct {
	at     io.ReaderAt
	coders []sevenCoder
	inputs []sevenInput
	root   *sevenCoder
	crc    sevenCRC
}

type sevenCoder struct {
	method             string
	props              []byte
	firstInput, inputs int
	size               int64 // of its output
}

// A sevenInput is another coder's output or else a pack.
type sevenInput struct {
	coder *sevenCoder
	pack  sevenPack
}

type sevenPack struct{ offset, size int64 }

func (f *sevenFolder) decode(d *Decoder) (io.Reader, error) {
	for _, c := range f.coders {
		if c.method == "\x06\xf1\x07\x01" { // AES
			return nil, ErrEncrypted
		}
	}
	return f.output(d, f.root)
}

func (f *sevenFolder) output(d *Decoder, c *sevenCoder) (r io.Reader, err error) {
	inputs := make([]io.Reader, c.inputs)
	for i, input := range f.inputs[c.firstInput:][:c.inputs] {
		if input.coder == nil {
			inputs[i] = io.NewSectionReader(f.at, input.pack.offset, input.pack.size)
		} else if inputs[i], err = f.output(d, input.coder); err != nil {
			return nil, err
		}
	}
	kit := d.kit()
	switch {
	case c.method == "\x03\x03\x01\x1b" && len(inputs) == 4:
		r = codec.BCJ2(inputs[0], inputs[1], inputs[2], inputs[3])
	case len(inputs) == 1:
		r, err = c.decode(kit, inputs[0])
	default:
		err = c.unsupported()
	}
	if err != nil {
		return nil, err
	}
	return &exact{codec.Metered(r, kit.Limits), c.size}, nil
}

func (c *sevenCoder) decode(kit *codec.Kit, in io.Reader) (io.Reader, error) {
	var filter codec.Filter
	switch c.method {
	case "\x00", "": // the ID is a number, whose leading zeros may be left out
		return in, nil
	case "\x21":
		return kit.LZMA2(kit.Buffer(in), c.props, c.size)
	case "\x03\x01\x01":
		return kit.LZMA(kit.Buffer(in), c.props, c.size)
	case "\x03\x04\x01":
		return kit.PPMd(kit.Buffer(in), c.props, c.size)
	case "\x04\x01\x08":
		return kit.Deflate(kit.Buffer(in))
	case "\x04\x01\x09":
		return deflate64.NewReader(in), nil
	case "\x04\x02\x02", "\x04\xf7\x11\x01", "\x04\xf7\x11\x04": // bzip2, zstd, lz4
		return kit.Streams(in, kit.Threads), nil
	case "\x03":
		filter = codec.Delta
	case "\x04", "\x03\x03\x01\x03":
		filter = codec.X86
	case "\x03\x03\x02\x05":
		filter = codec.PowerPC
	case "\x03\x03\x05\x01":
		filter = codec.ARM
	case "\x03\x03\x07\x01":
		filter = codec.Thumb
	case "\x03\x03\x08\x05":
		filter = codec.SPARC
	case "\x0a":
		filter = codec.ARM64
	default:
		return nil, c.unsupported()
	}
	return codec.Unfilter(in, filter, c.props)
}

func (c *sevenCoder) unsupported() error {
	names := map[string]string{
		"\x02\x03\x02": "Swap2", "\x02\x03\x04": "Swap4", "\x03\x03\x04\x01": "IA-64", "\x0b": "RISC-V",
		"\x04\xf7\x11\x02": "Brotli", "\x04\xf7\x11\x05": "LZ5", "\x04\xf7\x11\x06": "Lizard",
	}
	if name, ok := names[c.method]; ok {
		return unsupported(fmt.Sprintf("%x (%s)", c.method, name))
	}
	return unsupported(fmt.Sprintf("%x", c.method))
}
