package codec

import (
	"bytes"
	"errors"
	"io"

	"github.com/klauspost/compress/flate"
)

// mszipWindow is how much of the earlier blocks a block may refer to.
const mszipWindow = 32 << 10

var errMSZIP = errors.New("corrupt MSZIP data")

// MSZIP decodes the blocks of a cabinet's folder. Each is a deflate stream
// whose dictionary is the data before it.
type MSZIP struct {
	stored bytes.Reader
	flate  io.ReadCloser
	data   []byte // the dictionary, then the latest block
}

// Block decodes size bytes from stored. The result lasts until the next call.
// With an error, it is the part before the damage.
func (m *MSZIP) Block(stored []byte, size int) ([]byte, error) {
	stored, signed := bytes.CutPrefix(stored, []byte("CK"))
	if !signed {
		return nil, errMSZIP
	}
	m.stored.Reset(stored)
	m.data = append(m.data[:0], m.data[max(len(m.data)-mszipWindow, 0):]...)
	if reusable, ok := m.flate.(flate.Resetter); !ok {
		m.flate = flate.NewReader(&m.stored)
	} else if err := reusable.Reset(&m.stored, m.data); err != nil {
		return nil, err
	}
	start := len(m.data)
	m.data = append(m.data, make([]byte, size)...)
	if n, err := io.ReadFull(m.flate, m.data[start:]); err != nil {
		return m.data[start : start+n], errMSZIP
	}
	return m.data[start:], nil
}
