package codepage

import (
	"cmp"
	"fmt"

	"github.com/u16find/u16find/internal/encoding/charset"
)

// A Policy says how to read 8-bit lines that are not UTF-8. The zero value detects
// their code page among charset.Detected.
type Policy struct {
	Fallback charset.Encoding   // the one code page to read them in; Raw for none
	Choices  []charset.Encoding // without Fallback, the pages to choose among
	// NoDetection makes Windows1252 the default of Fallback, leaves binary data alone,
	// and puts a line's stored bytes first. Choices overrule it.
	NoDetection bool
}

// Checked returns p with its defaults filled in, or what is wrong with it.
func (p Policy) Checked() (Policy, error) {
	p.NoDetection = p.NoDetection && len(p.Choices) == 0
	if p.NoDetection {
		p.Fallback = cmp.Or(p.Fallback, charset.Windows1252)
	}
	switch {
	case p.Fallback == charset.Raw || p.Fallback == charset.UTF8:
		p.Choices = nil
	case p.Fallback != charset.Auto:
		p.Choices = []charset.Encoding{p.Fallback}
	}
	for _, page := range p.Choices {
		if !page.ExtendsASCII() {
			return p, fmt.Errorf("the fallback encoding must be a code page that extends ASCII, not %v", page)
		}
	}
	return p, nil
}

// None reports whether lines are read only as they are stored.
func (p *Policy) None() bool { return p.Fallback != charset.Auto && !p.Fallback.IsCodePage() }

// Pages returns the code pages that a line may be in, unless its input declares another.
func (p *Policy) Pages() []charset.Encoding {
	if p.None() || len(p.Choices) > 0 {
		return p.Choices
	}
	return charset.Detected()
}
