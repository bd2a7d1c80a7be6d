package match

import (
	"cmp"
	"sync"

	"github.com/u16find/u16find/internal/charset"
	"github.com/u16find/u16find/internal/simd"
)

// PageSpec says how to read 8-bit lines that are not UTF-8.
type PageSpec struct {
	Fallback    charset.Encoding // the one code page to try; Raw for none
	NoDetection bool             // under the names of grep
}

// settle checks the spec and fills in its defaults.
func (s *PageSpec) settle() error {
	s.Fallback = cmp.Or(s.Fallback, charset.Windows1252)
	return nil
}

// pageTables is what a Pattern keeps for code pages.
type pageTables struct {
	needed func() bool
}

func (p *Pattern) preparePages() { p.pages.needed = sync.OnceValue(p.needsFallback) }

// readsPages reports whether a match can depend on the code page of a line.
func (p *Pattern) readsPages() bool { return p.pages.needed() }

// A Head is the start of an input, and what has been concluded from it. The
// input's workers share it.
type Head struct {
	Bytes []byte // the first HeadLen bytes, or as many as had arrived when a pipe stalled
}

// HeadLen is the length of a full Head.
const HeadLen = 32 << 10

// newEightBit returns the matcher for 8-bit text, in UTF-8 or a code page.
func (p *Pattern) newEightBit() Matcher {
	e := charset.UTF8
	if !p.readsPages() {
		return p.inPlace(e)
	}
	return newUnion(p.inPlace(e), &invalidLines{inner: p.newConverted(p.spec.Pages.Fallback), framing: p.Framing(e)})
}

// LineEncoding returns the encoding in which to show the 8-bit line t.Data[t.Lo:t.Hi].
func (p *Pattern) LineEncoding(t Text) charset.Encoding {
	if line := t.Data[t.Lo:t.Hi]; simd.ValidPrefix(line) < len(line) {
		return p.spec.Pages.Fallback
	}
	return charset.UTF8
}
