package disguise

import (
	"cmp"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/u16find/u16find/internal/encoding/charset"
	engine "github.com/u16find/u16find/internal/engine/literal"
	"github.com/u16find/u16find/internal/engine/regex"
	"github.com/u16find/u16find/internal/text"
)

// NewList returns the patterns that [Spell] gives, each needle's in the order of
// [Kinds], as a list whose size does not depend on the spellings. Its locator
// undoes each disguise in the text, and seeks the needles themselves in the result.
// No needle may be empty or hold a line ending.
func NewList(needles []string, how Options) *regex.List {
	x := &index{set: how.Set, needles: map[string][]int{}, shortest: len(needles[0])}
	var named []string
	for i, needle := range needles {
		if signs := asInJIS(needle); signs != needle {
			x.add(signs, i)
			named = append(named, signs)
		}
		for _, form := range how.hiddenForms(needle) {
			x.add(form, i)
			named = append(named, form)
			x.shortest, x.longest = min(x.shortest, len(form), 2*len([]rune(form))), max(x.longest, len(form))
			if how.Set&Escapes != 0 {
				x.addForEscapes(form, i)
			}
		}
	}
	for form := range x.finders {
		x.finders[form] = sync.OnceValue(func() *engine.Finder {
			finder, _ := engine.Compile(x.strings, engine.Options{Form: text.Form(form), Fold: how.Fold}) // the default algorithm never fails
			return finder
		})
	}
	list := &regex.List{
		Pattern:    func(i int) string { return how.pattern(needles[i/len(Kinds)], kind(i%len(Kinds))) },
		Named:      named,
		NewLocator: func(form text.Form) regex.Locator { return &locator{index: x, form: form} },
	}
	if how.Set.Wraps() {
		list.Newlines = 2 * x.longest // one between any two bytes of UTF-16
	}
	return list
}

// An index leads from text without its disguise to needles.
type index struct {
	set               Set
	strings           []string
	needles           map[string][]int   // by the key of each string
	shortest, longest int                // the bytes that a needle hides as, and has
	nested            bool               // a needle holds what may look like an escape
	pages             []charset.Encoding // the single-byte ones in which escaped bytes are read
	finders           [text.UTF16LE + 1]func() *engine.Finder
}

func key(s string) string { return strings.Map(text.Fold, s) }

func (x *index) add(s string, needle int) {
	k := key(s)
	if known := x.needles[k]; len(known) == 0 || known[len(known)-1] != needle {
		x.needles[k] = append(known, needle)
	}
	x.strings = append(x.strings, s)
}

// addForEscapes adds what a form of a needle may look like once escapes are undone.
func (x *index) addForEscapes(form string, needle int) {
	forms := []string{form}
	if at := strings.IndexFunc(form, func(r rune) bool { return r >= utf8.RuneSelf }); at >= 0 {
		first, _ := utf8.DecodeRuneInString(form[at:])
		for _, page := range escapedPages() {
			if !page.MultiByte() {
				if !slices.Contains(x.pages, page) && slices.ContainsFunc(text.Orbit(nil, first), func(r rune) bool { return page.Codes(r) != nil }) {
					x.pages = append(x.pages, page)
				}
			} else if stored, ok := page.Encode(form); ok {
				// Two-byte codes cannot be read from the middle, so they are sought as bytes.
				forms = append(forms, string(charset.Windows1252.AppendUTF8(nil, stored)))
				if !slices.Contains(x.pages, charset.Windows1252) {
					x.pages = append(x.pages, charset.Windows1252)
				}
			}
		}
	}
	// An encoder may leave alone what only looks like an escape, as in a URL inside a URL.
	for _, form := range forms {
		for _, u := range unescapers {
			if undone := u.applyTo(form); undone != form {
				forms, x.nested = append(forms, undone), true
			}
		}
		forms = append(forms, strings.ReplaceAll(form, "+", " "), strings.ReplaceAll(form, "_", " "))
	}
	slices.Sort(forms)
	for _, other := range slices.Compact(forms) {
		if other != form && other != "" {
			x.add(other, needle)
		}
	}
}

// A locator implements [regex.Locator].
type locator struct {
	*index
	form                         text.Form
	scanners                     [text.UTF16LE + 1]*engine.Scanner
	plain, digits, hidden, paged view
	found                        []regex.Candidate
	from, to                     int
	match                        []byte
}

const (
	// stretch is how many bytes are decoded at a time, which keeps the views in the cache.
	stretch = 32 << 10
	// maxGrowth is the most bytes that hide one of a needle: in a UTF-16 .reg file
	// it is two bytes, each with a comma and perhaps a continuation.
	maxGrowth = 48
)

func (l *locator) Locate(dst []regex.Candidate, data []byte, from int) (found []regex.Candidate, to int) {
	overlap := maxGrowth*l.longest + stretch/32
	l.found, l.from, l.to = dst, from, min(from+max(stretch, 4*overlap), len(data))
	l.plain.read(data[from:min(l.to+overlap, len(data))], l.form)
	l.seek(&l.plain, text.UTF8, 0, plain)
	for _, c := range l.found[len(dst):] {
		for _, k := range [...]kind{nfd, defanged} {
			if l.set&askedBy[k] != 0 {
				l.found = append(l.found, regex.Candidate{Start: c.Start, Pattern: c.Pattern + int(k-plain)})
			}
		}
	}
	if l.set&Defanged != 0 && l.hidden.unescape(&l.plain, refanging) {
		l.seek(&l.hidden, text.UTF8, 0, defanged)
	}
	for _, u := range unescapers {
		if l.set&Escapes != 0 && l.plain.holdsAny(u.marks) && l.hidden.unescape(&l.plain, u) {
			l.seekEscaped(&l.hidden)
			if l.nested && l.digits.unescape(&l.hidden, u) { // some of those may have been escaped, and some not
				l.seekEscaped(&l.digits)
			}
		}
	}
	if l.set&Hex != 0 {
		l.digits.gather(&l.plain, hexValues(), 2*l.shortest, 0)
		for skipped := range 2 {
			l.hidden.fromHex(&l.digits, skipped)
			l.seekBytes(hexadecimal)
		}
	}
	if l.set&Base64 != 0 {
		l.digits.gather(&l.plain, base64Values(), l.shortest*4/3, wrappedRun)
		for phase := range 4 {
			l.hidden.fromBase64(&l.digits, phase)
			l.seekBytes(radix64)
		}
	}
	slices.SortFunc(l.found[len(dst):], func(a, b regex.Candidate) int { return cmp.Or(a.Start-b.Start, a.Pattern-b.Pattern) })
	return slices.Compact(l.found), l.to
}

// seekEscaped finds the needles in text whose escapes are undone.
func (l *locator) seekEscaped(v *view) {
	l.seek(v, text.UTF8, 0, escapes)
	for i := 0; v.hasCodes && i < len(l.pages); i++ {
		l.paged.convert(v, l.pages[i])
		l.seek(&l.paged, text.UTF8, 0, escapes)
	}
}

// seekBytes finds the needles in decoded bytes: as UTF-8, and as UTF-16 at either alignment.
func (l *locator) seekBytes(k kind) {
	l.seek(&l.hidden, text.UTF8, 0, k)
	l.seek(&l.hidden, text.UTF16LE, 0, k)
	l.seek(&l.hidden, text.UTF16LE, 1, k)
}

// seek adds a candidate for each needle in a view, after its first skipped bytes.
func (l *locator) seek(v *view, form text.Form, skipped int, k kind) {
	if len(v.text) <= skipped {
		return
	}
	if l.scanners[form] == nil {
		l.scanners[form] = l.finders[form]().NewScanner(false)
	}
	scanner, data := l.scanners[form], v.text[skipped:]
	scanner.Reset(data)
	for start, end := scanner.Find(0); start >= 0; start, end = scanner.Find(start + form.Size()) {
		at := l.from + int(v.at[skipped+start])
		if at >= l.to {
			return
		}
		for ; end > start; end = scanner.Shorter(start, end) {
			match := data[start:end]
			if form == text.UTF16LE {
				l.match = charset.UTF16LE.AppendUTF8(l.match[:0], match)
				match = l.match
			}
			for _, needle := range l.needles[key(string(match))] {
				l.found = append(l.found, regex.Candidate{Start: at, Pattern: needle*len(Kinds) + int(k)})
			}
		}
	}
}

func (l *locator) Continues(line []byte) bool { return l.set.Continues(line, l.form) }
