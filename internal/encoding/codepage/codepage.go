// Package codepage works out in which code page 8-bit text is stored.
//
// It prices the bytes as text of each language in each of its code pages, and
// prefers the cheapest. Only the bytes beyond ASCII and their neighbours tell
// pages apart; the ASCII words add a hint at the language. What is known from
// elsewhere in the input is a Context, which gives each page a handicap.
//
// A Detector gathers that from an input's head and from the text nearby, and divides
// text into runs with the same readings.
package codepage

import (
	_ "embed"
	"sync"

	"github.com/u16find/u16find/internal/encoding/codepage/model"
)

//go:embed model.bin
var modelFile []byte

// models returns all models, those for English first.
var models = sync.OnceValue(func() []model.Model { return model.Unmarshal(modelFile) })

type cost = model.Cost

const (
	bit = model.Bit

	// closeBy is how far a reading may be behind the best and still count.
	closeBy = 9 * bit
	// maxHandicap is the price of changing the code page within an input. A few
	// words in another page outweigh it, and an odd name or symbol does not.
	maxHandicap = 30 * bit

	// excluded is the cost of a page that is not among the choices.
	excluded cost = 1 << 24

	// maxEncodings is above the value of every charset.Encoding.
	maxEncodings = 64
)
