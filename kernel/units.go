package kernel

import (
	"github.com/u16find/u16find/internal/simd"
	"github.com/u16find/u16find/internal/text"
)

// Count returns how many code units of data equal unit.
func Count(data []byte, form Form, unit uint16) int { return text.Form(form).Count(data, unit) }

// IndexUnit returns the byte offset of the first code unit of data that equals
// unit, or -1.
func IndexUnit(data []byte, form Form, unit uint16) int { return text.Form(form).Index(data, unit) }

// LastIndexUnit returns the byte offset of the last code unit of data that
// equals unit, or -1.
func LastIndexUnit(data []byte, form Form, unit uint16) int {
	return text.Form(form).LastIndex(data, unit)
}

// UTF16Len returns how many UTF-16 code units the UTF-8 data takes. Each byte
// that is not part of a valid sequence counts as one.
func UTF16Len(data []byte) int { return simd.UTF16Len(data) }
