package archive

import (
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	"github.com/u16find/u16find/internal/encoding/codepage"
)

// maxNameSample bounds the bytes of names that a code page is detected from.
const maxNameSample = 64 << 10

// legacyNames decodes the names that an archive does not mark as Unicode. They
// share one code page, which is detected from all of them together.
type legacyNames struct {
	choices []charset.Encoding
	page    charset.Encoding
	sample  [][]byte
	size    int
}

// isLegacy reports whether an unmarked name needs decoding. Many tools write
// UTF-8 without saying so, and other code pages are rarely valid as it.
func isLegacy(name string) bool { return !utf8.ValidString(name) }

// add shows the detector a name, and reports whether it wants more.
func (n *legacyNames) add(name string) bool {
	if isLegacy(name) && n.size < maxNameSample {
		n.sample, n.size = append(n.sample, []byte(name)), n.size+len(name)
	}
	return n.size < maxNameSample
}

// decode returns an unmarked name in UTF-8. The first call chooses the code page.
func (n *legacyNames) decode(name string) string {
	if !isLegacy(name) {
		return name
	}
	if n.page == charset.Auto {
		n.page = codepage.DetectNames(n.sample, n.choices...)
	}
	return string(n.page.AppendUTF8(nil, []byte(name)))
}
