package codec

import (
	"bufio"
	"encoding/binary"
	"errors"
	"io"
	"math"

	"github.com/stangelandcl/ppmd"
)

// PPMd decodes 7z's variant of PPMd, whose model counts as a window.
func (k *Kit) PPMd(in *bufio.Reader, props []byte, size int64) (io.Reader, error) {
	if len(props) < 5 {
		return nil, errors.New("bad PPMd properties")
	}
	memory := binary.LittleEndian.Uint32(props[1:])
	if err := k.reserve(uint64(memory)); err != nil {
		return nil, err
	}
	r, err := ppmd.NewH7zReader(in, int(props[0]), int(memory), int(min(size, math.MaxInt)))
	return &r, Unexpected(err)
}
