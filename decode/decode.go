package decode

import (
	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/detect"
)

type (
	Encoding = charset.Encoding
	Set      = detect.Set
	End      = detect.End
	Run      = detect.Run
	State    = detect.State
	Splitter = detect.Splitter
)

const (
	Auto        = charset.Auto
	UTF8        = charset.UTF8
	UTF16LE     = charset.UTF16LE
	UTF16BE     = charset.UTF16BE
	UTF32LE     = charset.UTF32LE
	UTF32BE     = charset.UTF32BE
	Binary      = charset.Binary
	Raw         = charset.Raw
	Windows1252 = charset.Windows1252

	More    = detect.More
	Stalled = detect.Stalled
	EOF     = detect.EOF
)

func Lookup(label string) (Encoding, error) { return charset.Lookup(label) }
