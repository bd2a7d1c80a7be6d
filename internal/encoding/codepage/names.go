package codepage

import (
	"bytes"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/simd"
)

// DetectNames returns the encoding of the member names of one archive: UTF8 if
// all are valid in it, else a code page among the choices, or with none among
// charset.Detected.
func DetectNames(names [][]byte, choices ...charset.Encoding) charset.Encoding {
	var sample []byte
	var last []byte
	for _, name := range names {
		if simd.ValidPrefix(name) == len(name) {
			continue
		}
		// A folder's name would otherwise count once for each of its members.
		shared := 0
		for i := 0; i < min(len(name), len(last)) && name[i] == last[i]; i++ {
			if name[i] == '/' {
				shared = i + 1
			}
		}
		// Separators stand between words, though in prose they seldom do.
		sample = append(append(sample, bytes.ReplaceAll(name[shared:], []byte{'/'}, []byte{' '})...), '\n')
		last = name
		if len(sample) > 16*fullLook {
			break
		}
	}
	c := NewContext(choices)
	// Windows stores names in its DOS page, which in East Asia is its only one.
	for _, page := range c.Choices() {
		if !page.DOS() {
			c.handicaps[page] += dosLead
		}
	}
	if best := c.After(sample).Best(); best != charset.Auto {
		return best
	}
	return charset.UTF8
}

// dosLead makes up for how much rarer the DOS pages are in other text, and a little more.
const dosLead = 6 * bit
